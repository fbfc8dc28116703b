package io.mullion.checkpoint.internal.folder;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.internal.checkpoint.Attachment;
import io.mullion.internal.checkpoint.CheckpointDraft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OfferedFileTest {
    @TempDir
    Path folder;

    private Attachment attach(OpenFolder open, Attachment earlier, boolean commits) throws IOException {
        Path file = Files.writeString(folder.resolve("table"), "rows");
        CheckpointDraft draft = open.draft();
        Attachment attachment = draft.attach(file, earlier);
        Files.delete(file);
        draft.open();
        draft.noteClasses();
        if (commits) {
            draft.commit();
        }
        draft.close();
        return attachment;
    }

    @Test
    void aFileThatIsDeletedBeforeItsCopyIsStoredAndThenShared() throws IOException {
        Path checkpoints = folder.resolve("checkpoints");
        try (OpenFolder open = OpenFolder.open(checkpoints, 1)) {
            Attachment attachment = null;
            for (boolean commits : new boolean[] {false, true, true, false, true}) {
                attachment = attach(open, attachment, commits);
            }
        }
        assertThat(checkpoints.resolve("attachments").toFile().list()).containsExactly("1-0");
        assertThat(checkpoints.resolve("attachments/1-0")).hasContent("rows");
        assertThat(CheckpointFile.verify(checkpoints.resolve("checkpoint-3")).attachments())
                .extracting(AttachedFile::name)
                .containsExactly("1-0");
    }
}
