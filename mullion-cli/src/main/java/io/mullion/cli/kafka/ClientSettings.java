package io.mullion.cli.kafka;

import io.mullion.cli.error.Text;
import io.mullion.cli.error.UsageException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The user's client settings. It knows which are secret, since the client's messages may quote them. */
final class ClientSettings {
    private static final Pattern SECRET =
            Pattern.compile("(?i)password|secret|jaas|token|credential|\\.key$|user\\.info");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");

    private final Properties properties = new Properties();

    ClientSettings(@Nullable String file) {
        if (file == null) {
            return;
        }
        try (Reader text = Files.newBufferedReader(Path.of(file))) {
            properties.load(text);
        } catch (IOException e) {
            throw new UsageException("Cannot read --kafka-config " + file + ": " + Text.reason(e) + ".");
        } catch (IllegalArgumentException e) {
            throw new UsageException(
                    "--kafka-config " + file + " is not a properties file. Write each backslash as two.");
        }
    }

    /** Returns our defaults, overridden by the user's settings, overridden by those that we depend on. */
    Map<String, Object> between(Map<String, ?> defaults, Map<String, ?> fixed) {
        Map<String, Object> all = new HashMap<>(defaults);
        properties.stringPropertyNames().forEach(name -> all.put(name, properties.getProperty(name)));
        // Each client that needs one gets its own.
        all.keySet().removeAll(List.of("group.id", "transactional.id"));
        all.putAll(fixed);
        return all;
    }

    String idPrefix() {
        return properties.getProperty("transactional.id", "mullion");
    }

    /** Hides each word of each secret, since a parser that trips over one quotes only a part. */
    String hideSecrets(String message) {
        String hidden = message;
        for (String name : properties.stringPropertyNames()) {
            if (SECRET.matcher(name).find()) {
                for (String word : BETWEEN_WORDS.split(properties.getProperty(name), -1)) {
                    hidden = word.isEmpty()
                            ? hidden
                            : hidden.replaceAll("(?<![\\p{L}\\p{N}])" + word + "(?![\\p{L}\\p{N}])", "***");
                }
            }
        }
        return hidden;
    }
}
