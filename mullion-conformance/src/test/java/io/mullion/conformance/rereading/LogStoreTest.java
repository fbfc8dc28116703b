package io.mullion.conformance.rereading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.mullion.codec.StoredType;
import io.mullion.internal.seam.Log;
import io.mullion.internal.util.BinaryIo;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The store is only a proof of the seam if it notices an algorithm that misuses its logs. */
class LogStoreTest {
    private final LogStore<StringBuilder> store = new LogStore<>(StoredType.unknown());
    private final Log<StringBuilder> log = store.create();

    @Test
    void aLogKeepsBytesAndNotObjects() throws IOException {
        var element = new StringBuilder("as added");
        log.append(element, 7);
        element.append(" and changed");
        Log<StringBuilder> reread = nextCall(log);
        assertThat(reread.read().element(0)).hasToString("as added");
        assertThat(reread.read().tag(0)).isEqualTo(7);
    }

    @Test
    void aNewLogThatIsForgottenHasLeaked() {
        assertThatIllegalStateException().isThrownBy(store::endCall).withMessageContaining("leaked");
    }

    @Test
    void aRereadLogThatIsForgottenHasLeaked() throws IOException {
        nextCall(log);
        assertThatIllegalStateException().isThrownBy(store::endCall).withMessageContaining("leaked");
    }

    @Test
    void aLogCannotBeKeptFromOneCallToTheNext() throws IOException {
        nextCall(log);
        assertThatIllegalStateException().isThrownBy(log::read);
    }

    @Test
    void aJoinedLogIsGone() {
        store.create().join(log);
        assertThatIllegalStateException().isThrownBy(log::drop);
    }

    private Log<StringBuilder> nextCall(Log<StringBuilder> kept) throws IOException {
        byte[] key = BinaryIo.bytesOf(out -> store.writeLog(kept, out));
        store.endCall();
        store.beginCall();
        return Bytes.read(key, store::readLog);
    }
}
