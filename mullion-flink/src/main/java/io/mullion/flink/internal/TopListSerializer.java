package io.mullion.flink.internal;

import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.CompositeTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * Writes {@code top}'s results as Flink's list serializer does, but can also take over from Kryo. Mullion 0.1.0 gave
 * those lists to Kryo, and the operators that follow may have stored them.
 *
 * @param <T> the type of the elements
 */
public final class TopListSerializer<T> extends TypeSerializer<List<T>> {
    private static final long serialVersionUID = 1;

    private final ListSerializer<T> lists;

    TopListSerializer(TypeSerializer<T> elements) {
        this.lists = new ListSerializer<>(elements);
    }

    /**
     * Savepoints hold the name of this class, so it cannot move.
     *
     * @param <T> the type of the elements
     */
    public static final class Snapshot<T> extends CompositeTypeSerializerSnapshot<List<T>, TopListSerializer<T>> {
        /** Flink calls this, and then reads the snapshot. */
        public Snapshot() {}

        Snapshot(TopListSerializer<T> serializer) {
            super(serializer);
        }

        @Override
        public TypeSerializerSchemaCompatibility<List<T>> resolveSchemaCompatibility(
                TypeSerializerSnapshot<List<T>> earlier) {
            TypeSerializer<?> kryo =
                    Types.GENERIC(List.class).createSerializer(new ExecutionConfig().getSerializerConfig());
            return SerializerMigration.canMigrate(kryo, earlier)
                    ? TypeSerializerSchemaCompatibility.compatibleAfterMigration()
                    : super.resolveSchemaCompatibility(earlier);
        }

        @Override
        protected int getCurrentOuterSnapshotVersion() {
            return 1;
        }

        @Override
        protected TypeSerializer<?>[] getNestedSerializers(TopListSerializer<T> serializer) {
            return new TypeSerializer<?>[] {serializer.lists.getElementSerializer()};
        }

        @Override
        @SuppressWarnings("unchecked") // It is the one that getNestedSerializers gave.
        protected TopListSerializer<T> createOuterSerializerWithNestedSerializers(TypeSerializer<?>[] nested) {
            return new TopListSerializer<>((TypeSerializer<T>) nested[0]);
        }
    }

    @Override
    public TypeSerializerSnapshot<List<T>> snapshotConfiguration() {
        return new Snapshot<>(this);
    }

    @Override
    public TypeSerializer<List<T>> duplicate() {
        return new TopListSerializer<>(lists.getElementSerializer().duplicate());
    }

    @Override
    public boolean isImmutableType() {
        return false;
    }

    @Override
    public int getLength() {
        return lists.getLength();
    }

    @Override
    public List<T> createInstance() {
        return lists.createInstance();
    }

    @Override
    public List<T> copy(List<T> list) {
        return lists.copy(list);
    }

    @Override
    public List<T> copy(List<T> list, List<T> reuse) {
        return lists.copy(list, reuse);
    }

    @Override
    public void copy(DataInputView in, DataOutputView out) throws IOException {
        lists.copy(in, out);
    }

    @Override
    public void serialize(List<T> list, DataOutputView out) throws IOException {
        lists.serialize(list, out);
    }

    @Override
    public List<T> deserialize(DataInputView in) throws IOException {
        return lists.deserialize(in);
    }

    @Override
    public List<T> deserialize(List<T> reuse, DataInputView in) throws IOException {
        return lists.deserialize(reuse, in);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof TopListSerializer<?> serializer && lists.equals(serializer.lists);
    }

    @Override
    public int hashCode() {
        return lists.hashCode();
    }
}
