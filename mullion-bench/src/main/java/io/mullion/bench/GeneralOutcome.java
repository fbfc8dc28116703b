package io.mullion.bench;

/** Prints the number of results and the checksum that the general algorithm gives. Argument: the case. */
final class GeneralOutcome {
    private GeneralOutcome() {}

    public static void main(String[] args) throws Exception {
        Case of = Case.named(args[0]).orElseThrow();
        Throughput.Pass pass = Throughput.pass(MullionEngine.general(), of, new EventFeed(of, of.events()));
        System.out.println("general " + of + " " + pass.outcome());
    }
}
