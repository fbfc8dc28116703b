package io.mullion.connect.file;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows the names that rotation gives to a file: a number or a date, at the end or before the extension, and perhaps .gz or .zst. */
final class RotatedNames {
    /** Stands for bytes of a name that the locale cannot spell, so that no path can be made of its parts. */
    private static final char UNSPELLED = '\uFFFD';

    private static final Pattern STAMP = Pattern.compile("[._-]\\d[\\d._:T-]*");
    private static final Pattern COMPRESSED = Pattern.compile("(?s)(.+)\\.(gz|zstd?)");
    private static final Pattern COUNTER = Pattern.compile(".*\\.(\\d{1,3})(\\.\\p{Alpha}+)*");

    private static final Pattern INNER_NUMBER = Pattern.compile(".*[^\\d._:-][._-]\\d{1,5}\\.\\p{Alpha}+");

    /** By the time of the last write. Where that is the same, a higher counter is older, and an earlier date. */
    static final Comparator<ListedFile> OLDEST_FIRST = Comparator.comparingLong(ListedFile::modified)
            .thenComparingInt(file -> -counter(file.path()))
            .thenComparing(ListedFile::path);

    private RotatedNames() {}

    /** Returns the names that a file may have had before it was rotated, the longest first. */
    static List<Path> originsOf(Path file) {
        String name = decompressed(file).getFileName().toString();
        if (name.indexOf(UNSPELLED) >= 0) {
            return List.of();
        }
        List<Path> origins = new ArrayList<>();
        if (!decompressed(file).equals(file)) {
            origins.add(decompressed(file));
        }
        Matcher stamp = STAMP.matcher(name);
        for (int end : new int[] {name.length(), name.lastIndexOf('.')}) {
            for (int start = end - 2; start > 0; start--) {
                if (stamp.region(start, end).matches()) {
                    origins.add(file.resolveSibling(name.substring(0, start) + name.substring(end)));
                }
            }
        }
        return origins;
    }

    /** Tells whether a name is like app-2.log, which is as often that of another program's log as a rotated one. */
    static boolean hasInnerNumber(Path file) {
        return INNER_NUMBER.matcher(decompressed(file).getFileName().toString()).matches();
    }

    static Path decompressed(Path file) {
        String name = file.getFileName().toString();
        Matcher compressed = COMPRESSED.matcher(name);
        return compressed.matches() && name.indexOf(UNSPELLED) < 0 ? file.resolveSibling(compressed.group(1)) : file;
    }

    private static int counter(Path file) {
        Matcher counter = COUNTER.matcher(file.getFileName().toString());
        return counter.matches() ? Integer.parseInt(counter.group(1)) : 0;
    }
}
