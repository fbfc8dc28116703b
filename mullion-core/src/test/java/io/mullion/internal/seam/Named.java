package io.mullion.internal.seam;

final class Named extends KeyState {
    Named(Object key) {
        bind(key);
    }
}
