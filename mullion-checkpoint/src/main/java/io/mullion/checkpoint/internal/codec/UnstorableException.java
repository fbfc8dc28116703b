package io.mullion.checkpoint.internal.codec;

import com.esotericsoftware.kryo.KryoException;

/** Says why a value cannot be stored or read. Kryo lets it through, and adds the fields that lead to the value. */
class UnstorableException extends KryoException {
    UnstorableException(String message) {
        super(message);
    }

    static UnstorableException because(Class<?> type, String cause, String cure) {
        return new UnstorableException("A " + type.getTypeName() + " cannot be stored, because " + cause + ". " + cure
                + ", or give it or the class that holds it a codec with Pipeline.registerType");
    }
}
