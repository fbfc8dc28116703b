package io.mullion.cli;

import io.mullion.table.error.Suggestions;
import io.mullion.table.error.Text;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what the parser of the command line has refused, in the words of the manual. */
final class ArgumentErrors {
    private ArgumentErrors() {}

    /** Returns one or more whole sentences. */
    static String describe(ParameterException refusal) {
        if (refusal instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            return describeUnmatched(unmatched);
        }
        if (refusal instanceof OverwrittenOptionException twice) {
            return nameOf(twice.getOverwritten()) + " can be given only once.";
        }
        if (refusal instanceof MissingParameterException missing
                && !missing.getMissing().isEmpty()) {
            ArgSpec argument = missing.getMissing().get(0);
            return argument.isOption()
                    ? nameOf(argument) + " needs a value. Write it as " + nameOf(argument) + " " + argument.paramLabel()
                            + "."
                    : "The argument " + nameOf(argument) + " is missing.";
        }
        return refusal.getMessage() + ".";
    }

    private static String describeUnmatched(UnmatchedArgumentException refusal) {
        String word = refusal.getUnmatched().get(0);
        if (!refusal.isUnknownOption()) {
            return "The argument " + Text.quote(word) + " is one too many.";
        }
        String flag = word.split("=", 2)[0];
        return "There is no flag " + Text.quote(flag) + "."
                + Suggestions.didYouMean(
                        flag,
                        refusal.getCommandLine().getCommandSpec().optionsMap().keySet());
    }

    private static String nameOf(ArgSpec argument) {
        return argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
    }
}
