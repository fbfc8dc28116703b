package io.mullion.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@link TwoLives} in a process whose file system, locale or platform is unusual. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class PlatformsTest {
    /** The shell spells these, since this JVM's own locale may lack them. */
    private static final String EMOJI = "$(printf '\\360\\237\\230\\200')";

    private static final String LATIN_1_ACCENT = "$(printf '\\351')";
    private static final String UTF_8_ACCENT = "$(printf '\\303\\251')";

    @TempDir
    Path folder;

    /** Runs a script, in which {@code lives} stands for the program, and returns what it prints. */
    private String shell(String script) throws IOException, InterruptedException {
        String lives =
                "lives() { \"$JAVA\" -XX:TieredStopAtLevel=1 $OPTIONS " + TwoLives.class.getName() + " \"$@\"; }";
        var builder = new ProcessBuilder("sh", "-c", lives + "; " + script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("LC_ALL", "C.UTF-8");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private String withFault(String fault, String script) throws Exception {
        assumeTrue(!shell("command -v gcc || true").isEmpty(), "gcc is absent");
        try (var source = Objects.requireNonNull(getClass().getResourceAsStream("/faults.c"))) {
            Files.copy(source, folder.resolve("faults.c"));
        }
        shell("gcc -shared -fPIC -o faults.so faults.c -ldl");
        return shell("export LD_PRELOAD=$PWD/faults.so FAULT=" + fault + "; " + script);
    }

    @Test
    void checkpointsNeedNoSyncOfAFolder() throws Exception {
        assertThat(withFault("folder-sync-EINVAL", "lives")).endsWith(TwoLives.RESULTS);
    }

    @Test
    void aSyncThatFailsIsNotTakenForOneThatIsUnsupported() throws Exception {
        assertThat(withFault("folder-sync-EIO", "mkdir checkpoints; lives"))
                .contains("Cannot take a checkpoint in checkpoints: cannot sync the folder", "Input/output error");
    }

    @Test
    void aStateFolderThatCannotBeSyncedIsRefusedAtTheStart() throws Exception {
        assertThat(withFault("folder-sync-EINVAL", "lives state"))
                .contains("Cannot keep state in state: its file system cannot sync a folder", "another file system");
    }

    @ParameterizedTest
    @ValueSource(strings = {"link-EPERM", "link-ENOTSUP", "link-EXDEV"})
    void nothingNeedsHardLinks(String fault) throws Exception {
        assertThat(withFault(fault, "lives state")).endsWith(TwoLives.RESULTS);
    }

    @Test
    void aFullDiskNeedsRoom() throws Exception {
        assertThat(withFault("table-write-ENOSPC", "lives state")).contains("No space left on device. Make room");
    }

    @Test
    void aFailingDiskNeedsNoRoom() throws Exception {
        assertThat(withFault("table-write-EIO", "lives state"))
                .contains("Input/output error. Remove that cause or choose another folder");
    }

    @Test
    void anEmojiInTheStateFolderIsRefusedBeforeThatIsMade() throws Exception {
        assertThat(shell("lives state" + EMOJI + "; test ! -e state" + EMOJI))
                .contains("Cannot keep state in state", "a path that has an emoji", "symbolic link");
    }

    @Test
    void aSymbolicLinkAvoidsTheEmoji() throws Exception {
        assertThat(shell("mkdir " + EMOJI + "; ln -s " + EMOJI + " state; lives state"))
                .endsWith(TwoLives.RESULTS);
    }

    @Test
    void theWorkingFolderAndTheCheckpointsMayHaveAnEmoji() throws Exception {
        assertThat(shell("mkdir " + EMOJI + "; cd " + EMOJI + "; lives state")).endsWith(TwoLives.RESULTS);
    }

    @Test
    void aWorkingFolderThatTheLocaleCannotSpellGetsNoMisspeltTwin() throws Exception {
        assertThat(shell("mkdir " + EMOJI + "; cd " + EMOJI + "; LC_ALL=C; lives state; echo; ls .. | wc -l"))
                .contains("the working folder's path has characters", "LC_ALL=C.UTF-8")
                .endsWith("\n1\n");
    }

    @Test
    void absolutePathsWorkFromAFolderThatTheLocaleCannotSpell() throws Exception {
        assertThat(shell("top=$PWD; mkdir " + EMOJI + "; cd " + EMOJI
                        + "; LC_ALL=C; OPTIONS=-Dcheckpoints=$top/checkpoints; lives $top/state"))
                .endsWith(TwoLives.RESULTS);
    }

    @Test
    void anAccentWorksInUtf8() throws Exception {
        assertThat(shell("lives state" + UTF_8_ACCENT)).endsWith(TwoLives.RESULTS);
    }

    @Test
    void anAccentInAnotherEncodingIsRefused() throws Exception {
        shell("localedef -i en_US -f ISO-8859-1 ./latin || true");
        assumeTrue(Files.exists(folder.resolve("latin/LC_CTYPE")), "the sources of locales are absent");
        assertThat(shell("export LOCPATH=$PWD LC_ALL=latin; lives state" + LATIN_1_ACCENT))
                .contains("Cannot keep state in state", "beyond ASCII", "UTF-8");
    }

    /** RocksDB knows the name of the first, and not of the second. */
    @ParameterizedTest
    @ValueSource(strings = {"FreeBSD", "Haiku"})
    void aSystemWithoutALibraryIsNamed(String system) throws Exception {
        assertThat(shell("OPTIONS=-Dos.name=" + system + "; lives state"))
                .contains("RocksDB's jar has no library for " + system, "Keep state on the heap");
    }

    @Test
    void aLibraryForAnotherProcessorIsReported() throws Exception {
        assertThat(shell("OPTIONS=-Dos.arch=s390x; lives state"))
                .contains("Cannot load RocksDB's library on Linux (s390x)", "does not fit this platform");
    }

    @Test
    void aCheckpointOfStateOnDiskNeedsTheLibraryOnTheHeapToo() throws Exception {
        assertThat(shell("lives state; OPTIONS=-Dos.name=FreeBSD; lives"))
                .contains(TwoLives.RESULTS, "no library for FreeBSD", "only on a platform where RocksDB runs");
    }
}
