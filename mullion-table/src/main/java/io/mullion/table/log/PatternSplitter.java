package io.mullion.table.log;

import io.mullion.table.error.BadValueException;
import io.mullion.table.input.Field;
import io.mullion.table.input.RowFlaw;
import io.mullion.table.value.BoundedMatcher;
import io.mullion.table.value.NamedPattern;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Makes a column of each named group of a regular expression, which may match anywhere in a line. */
@SuppressWarnings("StaticAssignmentOfThrowable") // A flaw has no stack trace, and never changes.
final class PatternSplitter implements LineSplitter {
    private static final RowFlaw UNMATCHED = new RowFlaw(RowFlaw.Kind.UNMATCHED, "does not match --pattern");

    private final BoundedMatcher matcher;

    /** By field, the name of its group. */
    private final String[] groups;

    PatternSplitter(NamedPattern pattern, List<Field> fields) {
        matcher = new BoundedMatcher(pattern);
        groups = new String[fields.size()];
        int[] bound = LineSplitter.bind(pattern.names(), fields, "--pattern");
        for (int column = 0; column < bound.length; column++) {
            if (bound[column] >= 0) {
                groups[bound[column]] = NamedPattern.groupName(column);
            }
        }
    }

    @Override
    public @Nullable RowFlaw split(LogLine line) {
        try {
            return matcher.apply(line.chars, line.length, match -> setFields(match, line)) ? null : UNMATCHED;
        } catch (BadValueException pastBound) {
            return new RowFlaw(RowFlaw.Kind.SHAPE, "--pattern " + pastBound.getMessage() + ".");
        }
    }

    private boolean setFields(Matcher match, LogLine line) {
        if (!match.find()) {
            return false;
        }
        for (int field = 0; field < groups.length; field++) {
            // A group that did not take part starts at -1, as an absent field does.
            line.set(field, match.start(groups[field]), match.end(groups[field]));
        }
        return true;
    }
}
