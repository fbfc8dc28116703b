package io.mullion.table.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.table.row.Key;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RulesVersion;
import java.nio.charset.Charset;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads that scan chunks and decode row groups, and what they share. A text that fits in one chunk starts no
 * thread.
 */
public final class WorkerPool implements AutoCloseable {
    /** Leaves every row to the general parsers. */
    public static final int NONE = 0;

    final int threads;

    private final InputSpec spec;
    private final ValueParser values;

    private @Nullable ExecutorService pool;
    private @Nullable Scanners last;

    public WorkerPool(InputSpec spec, ValueParser values, int threads) {
        this.spec = spec;
        this.values = values;
        this.threads = allowsPlainRows(spec) ? threads : NONE;
    }

    /**
     * The rules of release 0.1.0 live in the general parsers alone, and so does the time of the rows that a filter
     * leaves out, which depends on their order.
     */
    private static boolean allowsPlainRows(InputSpec spec) {
        return spec.rules() != RulesVersion.V1
                && (spec.fill() == null || !spec.filters())
                && extendsAscii(spec.dialect().encoding());
    }

    /** Whether a byte below 128 is always that ASCII character. */
    private static boolean extendsAscii(Charset charset) {
        if (charset.equals(UTF_8)) {
            return true;
        }
        byte[] ascii = new byte[128];
        for (int i = 0; i < ascii.length; i++) {
            ascii[i] = (byte) i;
        }
        return charset.canEncode()
                && charset.newEncoder().maxBytesPerChar() == 1
                && new String(ascii, charset).equals(new String(ascii, UTF_8));
    }

    /** Returns the scanners of an input. Those of the last are kept, since they know its keys. */
    public Scanners scannersOf(String source, boolean semicolons) {
        if (last == null || !last.source.equals(source) || last.semicolons != semicolons) {
            last = new Scanners(source, semicolons);
        }
        return last;
    }

    /** As many scanners for one input as threads ask for at once. */
    public final class Scanners {
        private final String source;
        private final boolean semicolons;

        /** The last one used comes first, so that only as many fill their dictionaries as the windows keep busy. */
        private final Deque<ChunkScanner> idle = new ConcurrentLinkedDeque<>();

        private Scanners(String source, boolean semicolons) {
            this.source = source;
            this.semicolons = semicolons;
        }

        List<PlainRun> scan(byte[] bytes, int from, int end, RowScanner.RowShape shape) {
            ChunkScanner scanner = idle.poll();
            if (scanner == null) {
                scanner = new ChunkScanner(spec, new PlainConverter(spec, source, semicolons, values.forWorker(spec)));
            }
            List<PlainRun> runs = scanner.scan(bytes, from, end, shape);
            idle.push(scanner);
            return runs;
        }
    }

    SliceConverter newConverter(TypedSlice slice) {
        return new SliceConverter(spec, slice, values.forWorker(spec), this::share);
    }

    /** Returns the instance of a key that other workers have, if they have met it. */
    public Key share(Key key) {
        return values.keys.share(key);
    }

    /** With one thread, that is the caller's. */
    public <V> Future<V> submit(Supplier<V> task) {
        if (threads <= 1) {
            return CompletableFuture.completedFuture(task.get());
        }
        if (pool == null) {
            pool = Executors.newFixedThreadPool(threads, work -> {
                var thread = new Thread(work, "mullion-worker");
                thread.setDaemon(true);
                // A failure of a task reaches its future. The pool's own can only be a full heap, which others report.
                thread.setUncaughtExceptionHandler((failed, e) -> {});
                return thread;
            });
        }
        return pool.submit(task::get);
    }

    /** Waits for a task that reports bad input in its result. */
    static <V> V await(Future<V> task) {
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The input is closed");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IllegalStateException(e.getCause());
        }
    }

    @Override
    public void close() {
        if (pool != null) {
            pool.shutdownNow();
        }
    }
}
