package io.mullion.cli.run;

import io.mullion.table.error.Text;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.function.DoubleSupplier;

/**
 * One line on a terminal's standard error, once a run has taken a while. All other output passes through here, so that
 * the line makes way for it. It stays away once results go to the terminal, since they may stop in the middle of a line.
 */
final class ProgressBar implements AutoCloseable {
    private static final long FIRST_NANOS = 1_000_000_000;
    private static final long EVERY_NANOS = 200_000_000;
    private static final int WIDTH = 24;

    private final Environment plain;
    private boolean wanted;
    private int shown;
    private long due = System.nanoTime() + FIRST_NANOS;

    ProgressBar(Environment plain) {
        this.plain = plain;
        this.wanted = plain.errTerminal();
    }

    /** The environment that the run must write to. */
    Environment environment() {
        if (!wanted) {
            return plain;
        }
        return plain.withStreams(
                plain.terminal() ? new Erasing(plain.out(), false) : plain.out(),
                new PrintStream(new Erasing(plain.err(), true), true, StandardCharsets.UTF_8));
    }

    /** @param share of the work, or NaN */
    void show(DoubleSupplier share, long count, String noun) {
        if (!wanted || System.nanoTime() - due < 0) {
            return;
        }
        due = System.nanoTime() + EVERY_NANOS;
        double done = Math.min(1, share.getAsDouble());
        int filled = (int) (done * WIDTH);
        String bar = "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + (int) (done * 100) + "%  ";
        draw((Double.isNaN(done) ? "" : bar) + Text.count(count, noun));
    }

    private void draw(String line) {
        plain.err().print(line + " ".repeat(Math.max(0, shown - line.length())) + "\r");
        plain.err().flush();
        shown = line.length();
    }

    @Override
    public void close() {
        if (shown > 0) {
            draw("");
        }
    }

    private final class Erasing extends FilterOutputStream {
        private final boolean wholeLines;

        Erasing(OutputStream out, boolean wholeLines) {
            super(out);
            this.wholeLines = wholeLines;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            ProgressBar.this.close();
            wanted &= wholeLines;
            out.write(bytes, offset, length);
        }
    }
}
