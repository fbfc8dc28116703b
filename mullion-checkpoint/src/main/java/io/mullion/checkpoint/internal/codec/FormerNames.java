package io.mullion.checkpoint.internal.codec;

import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The present names of classes that were renamed or moved.
 *
 * @param presentByFormer an entry also renames the classes that are nested in its own
 */
public record FormerNames(Map<String, String> presentByFormer) {
    static final FormerNames NONE = new FormerNames(Map.of());

    /** The name of a class. In that of an array, it follows an L. */
    static final Pattern CLASS_NAME =
            Pattern.compile("(\\[L)?(\\p{javaJavaIdentifierStart}[\\p{javaJavaIdentifierPart}.]*)");

    /** Replaces each former name in a text. A text that is one as a whole may also be that of an array. */
    String apply(String text) {
        return presentByFormer.isEmpty()
                ? text
                : presentByFormer.containsKey(text)
                        ? presentByFormer.get(text)
                        : CLASS_NAME
                                .matcher(text)
                                .replaceAll(name -> Matcher.quoteReplacement(
                                        Objects.toString(name.group(1), "") + presentName(name.group(2))));
    }

    private String presentName(String name) {
        for (int end = name.length(); end > 0; end = name.lastIndexOf('$', end - 1)) {
            String present = presentByFormer.get(name.substring(0, end));
            if (present != null) {
                return present + name.substring(end);
            }
        }
        return name;
    }
}
