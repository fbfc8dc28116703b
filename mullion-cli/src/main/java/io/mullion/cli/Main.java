package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.cli.run.Environment;
import io.mullion.state.CheckpointException;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.output.ClosedPipeException;
import io.mullion.table.resume.StoppedException;
import io.mullion.table.sort.SpillSpace;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import picocli.CommandLine.ParameterException;

/** The {@code mullion} command: runs a subcommand, and turns its failure into a message and an exit status. */
public final class Main {
    private static final int DONE = 0;
    private static final int BAD_DATA = 1;
    private static final int BAD_USAGE = 2;

    /** A real process ends with its signal's own status, which the JVM supplies. */
    private static final int STOPPED = 130;

    private Main() {}

    public static void main(String[] args) {
        var signals = new Signals();
        // Java cannot ask whether one stream alone is a terminal, so the launcher says.
        var environment = new Environment(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Boolean.getBoolean("mullion.terminal"),
                SpillSpace.standard(),
                signals,
                Boolean.getBoolean("mullion.errTerminal"));
        int status = BAD_DATA;
        try {
            status = execute(args, environment);
        } finally {
            signals.release(status == BAD_DATA);
        }
        System.exit(status);
    }

    static int execute(String[] args, Environment environment) {
        if (args.length == 0) {
            environment.err().print(Help.of("mullion"));
            return BAD_USAGE;
        }
        try {
            requireDecoded(args, System.getProperty("sun.jnu.encoding", "UTF-8"));
            new Commands(environment).execute(args[0], Arrays.copyOfRange(args, 1, args.length));
            return DONE;
        } catch (ClosedPipeException e) {
            return DONE;
        } catch (ParameterException e) {
            return fail(BAD_USAGE, ArgumentErrors.describe(e) + " See mullion " + args[0] + " --help.", environment);
        } catch (UsageException e) {
            fail(BAD_USAGE, String.valueOf(e.getMessage()), environment);
            e.excerpt().forEach(line -> environment.err().println("  " + line));
            return BAD_USAGE;
        } catch (StoppedException e) {
            return fail(STOPPED, String.valueOf(e.getMessage()), environment);
        } catch (DataException | CheckpointException e) {
            return fail(BAD_DATA, String.valueOf(e.getMessage()), environment);
        }
    }

    /** In the C locale, usual under cron and in containers, the JVM replaces each non-ASCII byte of an argument. */
    static void requireDecoded(String[] args, String encoding) {
        for (String arg : args) {
            if (arg.indexOf(0xFFFD) >= 0 && !encoding.equals("UTF-8")) {
                throw new UsageException("The argument " + Text.quote(arg)
                        + " has characters that cannot be read in the locale's encoding, " + encoding
                        + ". Run with a UTF-8 locale, as in LC_ALL=C.UTF-8.");
            }
        }
    }

    private static int fail(int status, String message, Environment environment) {
        environment.err().println("mullion: " + Text.escape(message));
        return status;
    }
}
