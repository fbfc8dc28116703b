package io.mullion.cli.run;

import io.mullion.table.resume.StopSignal;
import io.mullion.table.sort.SpillSpace;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * What a run gets from its process.
 *
 * @param out not a {@code PrintStream}, which would hide a closed pipe or a full disk
 * @param terminal whether {@code out} is a terminal
 * @param errTerminal whether {@code err} is one
 */
public record Environment(
        InputStream in,
        OutputStream out,
        PrintStream err,
        boolean terminal,
        SpillSpace spill,
        StopSignal stop,
        boolean errTerminal) {
    Environment withStreams(OutputStream otherOut, PrintStream otherErr) {
        return new Environment(in, otherOut, otherErr, terminal, spill, stop, errTerminal);
    }
}
