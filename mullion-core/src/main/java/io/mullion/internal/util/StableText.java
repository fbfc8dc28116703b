package io.mullion.internal.util;

import java.util.regex.Pattern;

/** The text by which a user's assigner, trigger or evictor is known, unless it has a stored id of its own. */
public final class StableText {
    /** What differs from run to run in the default text of an object, and in the name of a lambda. */
    private static final Pattern UNSTABLE =
            Pattern.compile("[\\w.$]*\\$\\$Lambda[\\w$/.]*(?:@\\p{XDigit}+)?|([A-Z][\\w$]*;?)@\\p{XDigit}{5,8}\\b");

    /** Stands for a class that has only a number for a name. */
    public static final String ANONYMOUS = "anonymous";

    private StableText() {}

    /** Returns a part's {@code toString}. A part that has none of its own is known by its class. */
    public static String of(Object part) {
        String text = UNSTABLE.matcher(part.toString()).replaceAll("$1");
        return part.getClass().isAnonymousClass() && text.equals(part.getClass().getName()) ? ANONYMOUS : text;
    }
}
