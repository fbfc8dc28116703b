package io.mullion.checkpoint.internal.codec;

import com.esotericsoftware.kryo.KryoException;

/** Says why a value cannot be stored or read. Kryo lets it through, and adds the fields that lead to the value. */
class Unstorable extends KryoException {
    Unstorable(String message) {
        super(message);
    }

    static Unstorable because(Class<?> type, String cause, String cure) {
        return new Unstorable("A " + type.getTypeName() + " cannot be stored, because " + cause + ". " + cure
                + ", or give it or the class that holds it a codec with Pipeline.registerType");
    }
}
