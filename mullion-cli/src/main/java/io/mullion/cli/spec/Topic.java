package io.mullion.cli.spec;

import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Kafka topic, and the brokers to ask for it first. */
public record Topic(String servers, String name) {
    private static final String SCHEME = "kafka:";
    private static final String SERVER = "(?:[\\w.-]+|\\[[\\p{XDigit}:.]+]):\\d{1,5}";

    /** Whether the text is meant as a topic, and not as a file. */
    public static boolean is(String text) {
        return text.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
    }

    /** Returns null for a file. */
    public static @Nullable Topic parse(String text) {
        if (!is(text)) {
            return null;
        }
        if (text.contains("@") || text.contains("?")) {
            // It is not quoted, since it may hold a password.
            throw new UsageException("A kafka:// address takes no user or settings. Put them in --kafka-config FILE.");
        }
        Matcher parts = Pattern.compile("//(" + SERVER + "(?:," + SERVER + "){0,99})/([\\w.-]{1,249})")
                .matcher(text.substring(SCHEME.length()));
        if (!parts.matches()) {
            throw new UsageException(Text.quote(text) + " is not a topic. Write it as kafka://HOST:PORT/TOPIC.");
        }
        return new Topic(parts.group(1), parts.group(2));
    }

    @Override
    public String toString() {
        return SCHEME + "//" + servers + "/" + name;
    }
}
