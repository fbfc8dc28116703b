package io.mullion.table.value;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression whose groups may have any name that a column may have. Java takes only letters and digits there,
 * so the groups are renamed. It also reads Python's {@code (?P<name>...)} and POSIX's {@code [[:digit:]]}.
 */
public final class NamedPattern {
    private static final Pattern GROUP = Pattern.compile("\\(\\?P?<(?![=!])([^<>()]*)>");
    private static final Pattern REFERENCE = Pattern.compile("\\\\k<([^<>()]*)>|\\(\\?P=([^<>()]*)\\)");
    private static final Pattern POSIX_CLASS =
            Pattern.compile("\\[:(alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit):]");

    /** An escape, or the start of a class, in which a first {@code ]} is a letter. */
    private static final Pattern TOKEN = Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|\\z)|\\\\c.|\\\\.|\\[\\^?]?|.");

    private static final Pattern COMMENTS_ON = Pattern.compile("\\(\\?[a-zA-Z]*x[a-zA-Z]*\\)");
    private static final Pattern COMMENT = Pattern.compile("#[^\\n]*");

    /** Java runs a possessive repetition in a loop, and one with a small count cannot go deep. */
    private static final Pattern DEEP_REPETITION =
            Pattern.compile("\\s*+(?:[*+]|\\{(?:[0-9]++,|[0-9,]*[0-9]{3})})(?!\\+)");

    private final String spelling;
    private final List<String> names = new ArrayList<>();
    private final StringBuilder java = new StringBuilder();
    private final Pattern pattern;
    private boolean repeatsGroup;

    /** Throws {@link BadValueException} if it is no regular expression. */
    public NamedPattern(String spelling) {
        this.spelling = spelling;
        translate();
        try {
            pattern = Pattern.compile(java.toString(), Pattern.DOTALL | Pattern.UNIX_LINES);
        } catch (PatternSyntaxException e) {
            throw new BadValueException("is not a regular expression (" + e.getDescription() + ")");
        }
        requireGroups();
    }

    private void translate() {
        int openClasses = 0;
        boolean comments = false;
        for (int at = 0; at < spelling.length(); ) {
            Matcher found;
            if (openClasses > 0 && (found = find(POSIX_CLASS, at)) != null) {
                String name = found.group(1);
                int capitals = name.equals("xdigit") ? 2 : 1;
                java.append("\\p{")
                        .append(name.substring(0, capitals).toUpperCase(Locale.ROOT))
                        .append(name.substring(capitals))
                        .append('}');
            } else if (openClasses == 0 && (found = find(GROUP, at)) != null) {
                java.append("(?<").append(addGroup(found.group(1))).append('>');
            } else if (openClasses == 0 && (found = find(REFERENCE, at)) != null) {
                java.append("\\k<")
                        .append(referTo(found.group(found.group(1) != null ? 1 : 2)))
                        .append('>');
            } else if (comments && (found = find(COMMENT, at)) != null) {
                java.append(' ');
            } else {
                comments |= openClasses == 0 && find(COMMENTS_ON, at) != null;
                found = Objects.requireNonNull(find(TOKEN, at));
                String token = found.group();
                java.append(token);
                openClasses += token.startsWith("[") ? 1 : token.equals("]") && openClasses > 0 ? -1 : 0;
                repeatsGroup |= openClasses == 0 && token.equals(")") && find(DEEP_REPETITION, at + 1) != null;
            }
            at = found.end();
        }
    }

    private @Nullable Matcher find(Pattern part, int at) {
        Matcher matcher = part.matcher(spelling).region(at, spelling.length());
        return matcher.lookingAt() ? matcher : null;
    }

    private String addGroup(String name) {
        if (name.isBlank()) {
            throw new BadValueException("has a group with an empty name");
        }
        if (names.contains(name)) {
            throw new BadValueException("has two groups named " + Text.quote(name));
        }
        names.add(name);
        return groupName(names.size() - 1);
    }

    private String referTo(String name) {
        if (!names.contains(name)) {
            throw new BadValueException("refers to " + Text.quote(name) + " before any group has that name");
        }
        return groupName(names.indexOf(name));
    }

    /** Comments that are turned on for a part only can hide a group from Java. */
    private void requireGroups() {
        Matcher empty = Pattern.compile("|" + java, pattern.flags()).matcher("");
        for (int i = 0; empty.matches() && i < names.size(); i++) {
            try {
                int unused = empty.start(groupName(i));
            } catch (IllegalArgumentException e) {
                throw new BadValueException("has the group " + Text.quote(names.get(i)) + " inside a comment");
            }
        }
    }

    public Pattern pattern() {
        return pattern;
    }

    /** The names of the groups, as they were written. */
    public List<String> names() {
        return List.copyOf(names);
    }

    /** What the {@link #pattern} calls the group at this place among the {@link #names}. */
    public static String groupName(int place) {
        return "g" + place;
    }

    /** Whether it has something like {@code (a|b)*}, for which Java needs more stack with each character. */
    public boolean repeatsGroup() {
        return repeatsGroup;
    }
}
