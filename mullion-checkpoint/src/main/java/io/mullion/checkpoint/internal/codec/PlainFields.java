package io.mullion.checkpoint.internal.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import java.lang.reflect.Field;

/**
 * Writes a class's fields as the same bytes, whether or not Kryo uses {@code Unsafe}. Left to itself, Kryo puts one more
 * byte before a string that it reaches by reflection.
 */
final class PlainFields<T> extends FieldSerializer<T> {
    PlainFields(Kryo kryo, Class<T> type) {
        super(kryo, type);
        CachedField[] own = getFields();
        for (int i = 0; i < own.length; i++) {
            if (own[i].getValueClass() == String.class) {
                own[i] = new Text(own[i].getField());
            }
        }
    }

    private static final class Text extends CachedField {
        Text(Field field) {
            super(field);
        }

        @Override
        public void write(Output out, Object object) {
            try {
                out.writeString((String) getField().get(object));
            } catch (IllegalAccessException e) {
                throw new KryoException(e);
            }
        }

        @Override
        public void read(Input in, Object object) {
            try {
                getField().set(object, in.readString());
            } catch (IllegalAccessException e) {
                throw new KryoException(e);
            }
        }

        @Override
        public void copy(Object original, Object copy) {
            throw new UnsupportedOperationException("A value is copied through its bytes.");
        }
    }
}
