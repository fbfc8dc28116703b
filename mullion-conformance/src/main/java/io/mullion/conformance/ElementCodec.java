package io.mullion.conformance;

import io.mullion.codec.Codec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Lets the engine copy elements, without which a reduce function cannot run on slices. */
final class ElementCodec implements Codec<Element> {
    @Override
    public void write(Element element, DataOutput out) throws IOException {
        out.writeUTF(element.key());
        out.writeLong(element.value());
    }

    @Override
    public Element read(DataInput in) throws IOException {
        return new Element(in.readUTF(), in.readLong());
    }

    @Override
    public Element copy(Element element) {
        return new Element(element.key(), element.value());
    }
}
