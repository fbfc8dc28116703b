package io.mullion.internal.checkpoint;

import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a window's state depends on, as a checkpoint or a savepoint holds it.
 *
 * @param id what is compared, or null in version 1, which had only the wording
 * @param wording what messages show
 */
public record StoredSetting(@Nullable String id, String wording) {
    /** Writes settings by name, in their order. */
    public static void writeAll(Map<String, StoredSetting> settings, DataOutput out) throws IOException {
        out.writeInt(settings.size());
        for (var setting : settings.entrySet()) {
            BinaryIo.writeText(setting.getKey(), out);
            BinaryIo.writeText(Objects.requireNonNull(setting.getValue().id), out);
            BinaryIo.writeText(setting.getValue().wording, out);
        }
    }

    /** Reads what {@link #writeAll} wrote. */
    public static Map<String, StoredSetting> readAll(DataInput in) throws IOException {
        Map<String, StoredSetting> settings = new LinkedHashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            settings.put(BinaryIo.readText(in), new StoredSetting(BinaryIo.readText(in), BinaryIo.readText(in)));
        }
        return settings;
    }

    /** Takes the texts that version 1 stored. */
    public static Map<String, StoredSetting> ofVersion1(Map<String, String> texts) {
        Map<String, StoredSetting> settings = new LinkedHashMap<>();
        texts.forEach((name, text) -> settings.put(name, new StoredSetting(null, text)));
        return settings;
    }
}
