package io.mullion.testkit;

import io.mullion.checkpoint.internal.codec.ClassGeneration;
import io.mullion.checkpoint.internal.codec.KryoCodecs;
import io.mullion.internal.checkpoint.Attachment;
import io.mullion.internal.checkpoint.CheckpointDraft;
import io.mullion.internal.checkpoint.CheckpointStore;
import io.mullion.internal.checkpoint.StoredJob;
import io.mullion.internal.codec.Codecs;
import io.mullion.state.CheckpointException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps the newest checkpoint of a job on the heap as bytes, written by the codecs that a folder uses. */
final class MemoryCheckpoints implements CheckpointStore {
    private static final String NO_FILES = "State on the heap has no files.";

    private byte @Nullable [] bytes;
    private List<ClassGeneration> classes = List.of();

    @Override
    public Checkpoints open() {
        return new Opened();
    }

    private final class Opened implements Checkpoints {
        private final KryoCodecs codecs = new KryoCodecs();

        @Override
        public Codecs codecs() {
            return codecs;
        }

        @Override
        public void restore(CheckpointStore.Reader reader) {
            codecs.endDeclarations();
            if (bytes == null) {
                return;
            }
            byte[] stored = bytes;
            try {
                codecs.adopt(classes);
                reader.read(new StoredJob() {
                    @Override
                    public int version() {
                        return VERSION;
                    }

                    @Override
                    public long size() {
                        return stored.length;
                    }

                    @Override
                    public DataInputStream open(long offset) {
                        return new DataInputStream(new ByteArrayInputStream(stored, (int) offset, stored.length));
                    }

                    @Override
                    public Attachment fetch(int index, Path target) {
                        throw new UnsupportedOperationException(NO_FILES);
                    }
                });
            } catch (IOException | RuntimeException e) {
                throw new CheckpointException("Cannot restore the checkpoint: " + reason(e) + ".", e);
            }
        }

        @Override
        public CheckpointDraft draft() {
            return new Draft(codecs);
        }

        private static String reason(Exception e) {
            return e.getMessage() == null ? e.toString() : e.getMessage();
        }

        @Override
        public void close() {}
    }

    private final class Draft implements CheckpointDraft {
        private final KryoCodecs codecs;
        private final ByteArrayOutputStream written = new ByteArrayOutputStream();
        private final Map<Integer, ByteArrayOutputStream> aside = new HashMap<>();
        private List<ClassGeneration> noted = List.of();

        Draft(KryoCodecs codecs) {
            this.codecs = codecs;
        }

        @Override
        public void open() {}

        @Override
        public void append(byte[] more, int length) {
            written.write(more, 0, length);
        }

        @Override
        public void setAside(int part, byte[] more, int length) {
            aside.computeIfAbsent(part, unused -> new ByteArrayOutputStream()).write(more, 0, length);
        }

        @Override
        public void appendAside(int part) throws IOException {
            Objects.requireNonNull(aside.remove(part)).writeTo(written);
        }

        @Override
        public Attachment attach(Path file, @Nullable Attachment earlier) {
            throw new UnsupportedOperationException(NO_FILES);
        }

        @Override
        public void noteClasses() {
            noted = codecs.stored();
        }

        @Override
        public void commit() {
            bytes = written.toByteArray();
            classes = noted;
        }

        @Override
        public void close() {}

        @Override
        public CheckpointException failure(Exception cause) {
            return new CheckpointException("Cannot take a checkpoint: " + Opened.reason(cause) + ".", cause);
        }
    }
}
