package io.mullion.connect.file;

import io.mullion.connect.file.TrackedFile.Flag;
import io.mullion.connect.file.TrackedFile.Role;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first half of a scan: finds each tracked file in a listing, and changes nothing until {@link #apply}.
 *
 * <p>A file is the same if it has its old identity and still starts with what was seen in it. Otherwise its text may have
 * moved, to the oldest unknown file that starts with that text.
 */
final class KnownFileSearch {
    /** How a file was found. */
    enum Way {
        /** It is the same file on the disk, and may have grown. */
        IN_PLACE,
        /** Its text is under another name or in another file, with nothing new. */
        MOVED,
        /** Its text is in another file, with more after it. */
        MOVED_AND_GROWN,
        /** Another file has the text that was given, but lacks something that was seen after that text. */
        MOVED_IN_PART,
        /** It has its old name and the text that was given, but the rest differs, as when a bad line has been mended. */
        EDITED
    }

    /** @param listed null for a file that is open, and has no name any more */
    record Found(@Nullable ListedFile listed, FileFingerprint print, FileProbe probe, Way way) {}

    private final TrackedFiles tracked;
    private final Map<Path, ListedFile> listing;
    private final Map<String, ListedFile> byKey = new HashMap<>();
    private final Map<TrackedFile, Found> found = new HashMap<>();

    /** By key, in the order of the listing: the files that no tracked one has been found in. */
    private final Map<String, ListedFile> unknown = new LinkedHashMap<>();

    private final Map<ListedFile, FileProbe> probes = new HashMap<>();

    KnownFileSearch(TrackedFiles tracked, Map<Path, ListedFile> listing) throws IOException {
        this.tracked = tracked;
        this.listing = listing;
        for (ListedFile file : listing.values()) {
            // Of several links to one file, the first counts.
            byKey.putIfAbsent(file.key(), file);
            unknown.putIfAbsent(file.key(), file);
        }
        List<TrackedFile> all =
                tracked.all().stream().filter(file -> !file.is(Flag.GONE)).toList();
        for (TrackedFile file : all) {
            findInPlace(file);
        }
        for (TrackedFile file : all) {
            findUnchanged(file);
        }
        for (Map.Entry<Path, List<TrackedFile>> series : tracked.series.entrySet()) {
            for (TrackedFile file : series.getValue()) {
                findMoved(file, series.getKey(), series.getValue());
            }
        }
    }

    private void findInPlace(TrackedFile file) throws IOException {
        ListedFile listed = byKey.get(file.key);
        FileChannel open = listed == null || listed.hasIdentity() ? file.channel() : null;
        // The inode of a closed file may have gone to another, which may start with the same header.
        if (open == null && (listed == null || !listed.path().equals(file.path) || !unknown.containsKey(file.key))) {
            return;
        }
        var probe = new FileProbe(listed, open);
        boolean untouched = listed != null && listed.equals(file.listed) && !listed.isRecent();
        FileFingerprint now = untouched ? file.seen : probe.fingerprint();
        boolean same = now.equals(file.seen)
                || (file.role != Role.COPY && now.length() > file.seen.length() && probe.startsWithBytes(file.seen));
        boolean doubtful = open == null && !file.is(Flag.CURRENT) && !now.equals(file.seen);
        if (same && !(doubtful && mayBeHeader(file.seen, probe))) {
            take(file, new Found(listed, now, probe, Way.IN_PLACE));
        }
    }

    /** Spares a search for a file that has only been renamed, or whose folder has been restored or mounted anew. */
    private void findUnchanged(TrackedFile file) throws IOException {
        ListedFile named = file.path == null ? null : listing.get(file.path);
        for (String key :
                named == null || file.seen.length() == 0 ? List.of(file.key) : List.of(file.key, named.key())) {
            ListedFile listed = unknown.get(key);
            if (!found.containsKey(file)
                    && listed != null
                    && listed.size() == file.seen.length()
                    && probe(listed).fingerprint().equals(file.seen)) {
                take(file, new Found(listed, file.seen, probe(listed), Way.MOVED));
            }
        }
    }

    private void findMoved(TrackedFile file, Path series, List<TrackedFile> members) throws IOException {
        Found place = found.get(file);
        if (place == null && !file.is(Flag.GONE) && file.seen.length() > 0) {
            findText(file, candidates(file, series, members));
        } else if (place != null && place.listed == null && place.print.length() > 0) {
            findReplacement(file, place.print, series, candidates(file, series, members));
        } else if (place != null && mayBeBackup(file, place, series)) {
            ListedFile named = listing.get(series);
            if (named != null && unknown.containsKey(named.key())) {
                findText(file, List.of(named));
            }
        }
    }

    /**
     * An editor may rename a file, as to app.log~, and save the text under the old name. A file that has grown from a short
     * start may have been rotated instead, and share just that start with its successor.
     */
    private static boolean mayBeBackup(TrackedFile file, Found place, Path series) throws IOException {
        return file.is(Flag.CURRENT)
                && place.listed != null
                && !place.listed.isInput()
                && !RotatedNames.originsOf(place.listed.path()).contains(series)
                && (place.print.equals(file.seen) || file.given.length() >= FileFingerprint.EDGE_BYTES)
                && !mayBeHeader(file.given, place.probe);
    }

    private void findText(TrackedFile file, List<ListedFile> candidates) throws IOException {
        if (!findText(file, file.seen, candidates) && file.given.length() > 0 && !file.given.equals(file.seen)) {
            findText(file, file.given, candidates);
        }
    }

    /** A file that is deleted, but still open, may have been compressed, or saved under a new inode by an editor. */
    private void findReplacement(TrackedFile file, FileFingerprint all, Path series, List<ListedFile> candidates)
            throws IOException {
        for (ListedFile listed : candidates) {
            FileProbe probe = probe(listed);
            boolean saved = file.is(Flag.CURRENT) && listed.path().equals(series) && probe.startsWithBytes(all);
            if (saved || (probe.isCompressed() && probe.compare(all) == FileProbe.Match.SAME)) {
                takeMoved(file, listed, saved || !all.equals(file.seen) ? Way.MOVED_AND_GROWN : Way.MOVED);
                return;
            }
        }
    }

    private List<ListedFile> candidates(TrackedFile file, Path series, List<TrackedFile> members) {
        List<ListedFile> candidates = new ArrayList<>();
        for (ListedFile listed : unknown.values()) {
            if (isBeingCompressed(listed)
                    && !RotatedNames.decompressed(listed.path()).equals(series)) {
                continue;
            }
            if (listed.isInput()
                    || listed.key().equals(file.key)
                    || RotatedNames.originsOf(listed.path()).contains(series)) {
                candidates.add(listed);
            }
        }
        candidates.sort(
                Comparator.comparing((ListedFile listed) -> listed.path().equals(series))
                        .thenComparing(RotatedNames.OLDEST_FIRST));
        for (TrackedFile copy : members) {
            Found place = copy.originalId == file.id ? found.get(copy) : null;
            if (place != null && place.listed != null) {
                candidates.add(0, place.listed);
            }
        }
        return candidates;
    }

    private boolean findText(TrackedFile file, FileFingerprint text, List<ListedFile> candidates) throws IOException {
        for (ListedFile listed : candidates) {
            FileProbe probe = probe(listed);
            FileProbe.Match match = probe.compare(text);
            if (match == FileProbe.Match.DIFFERENT && probe.isCompressed() && probe.startsWithBytes(text)) {
                match = FileProbe.Match.LONGER;
            }
            // A header alone does not show that a finished file has grown.
            boolean mayHaveGrown = match == FileProbe.Match.LONGER
                    && file.role != Role.COPY
                    && ((file.role == Role.READ && !file.is(Flag.ENDED))
                            || !mayBeHeader(text, probe)
                            || (listed.key().equals(file.key) && listed.path().equals(file.path)));
            if (match == FileProbe.Match.SAME || mayHaveGrown) {
                boolean complete = text.equals(file.seen) || file.is(Flag.DRAINED);
                Way way = match == FileProbe.Match.SAME ? Way.MOVED : Way.MOVED_AND_GROWN;
                boolean edited = listed.path().equals(file.path) && !mayBeHeader(text, probe);
                takeMoved(file, listed, complete ? way : edited ? Way.EDITED : Way.MOVED_IN_PART);
                return true;
            }
        }
        return false;
    }

    /** Tells whether the start of a file is at most one line, which many files may share. */
    static boolean mayBeHeader(FileFingerprint start, FileProbe file) throws IOException {
        byte[] head = file.head();
        return start.length() < FileFingerprint.EDGE_BYTES
                && IntStream.range(0, (int) Math.min(start.length(), head.length))
                                .filter(at -> head[at] == '\n')
                                .count()
                        <= 1;
    }

    private void takeMoved(TrackedFile file, ListedFile listed, Way way) throws IOException {
        if (!unknown.containsKey(listed.key())) {
            // It was known as a copy.
            found.values().removeIf(other -> listed.equals(other.listed));
        }
        take(file, new Found(listed, probe(listed).fingerprint(), probe(listed), way));
    }

    private void take(TrackedFile file, Found place) {
        found.put(file, place);
        if (place.listed != null) {
            unknown.remove(place.listed.key());
        }
    }

    /** Tells whether gzip or zstd may still be at work on a file, since its input is still there. */
    boolean isBeingCompressed(ListedFile listed) {
        Path decompressed = RotatedNames.decompressed(listed.path());
        return !decompressed.equals(listed.path()) && listing.containsKey(decompressed);
    }

    FileProbe probe(ListedFile listed) {
        return probes.computeIfAbsent(listed, unused -> new FileProbe(listed, null));
    }

    @Nullable
    Found placeOf(TrackedFile file) {
        return found.get(file);
    }

    Collection<ListedFile> unknown() {
        return unknown.values();
    }

    /** Tells whether a file had the name of its series and still has it. */
    boolean staysCurrent(TrackedFile file, Path series) {
        Found place = found.get(file);
        return file.is(Flag.CURRENT)
                && place != null
                && place.listed != null
                && place.listed.path().equals(series);
    }

    /** Tells whether the inode that a file had under the name of its series still has that name. */
    boolean keepsInode(TrackedFile file, Path series) {
        ListedFile named = listing.get(series);
        return file.is(Flag.CURRENT)
                && named != null
                && named.hasIdentity()
                && named.key().equals(file.key);
    }

    /**
     * Notes where a file is now, and any loss.
     *
     * @param mayHaveGrown whether to report it as a loss if the file is gone, even with all that was seen in it read
     */
    void apply(TrackedFile file, Path series, boolean mayHaveGrown) throws IOException {
        Found place = found.get(file);
        if (file.is(Flag.GONE)) {
            return;
        }
        boolean truncated = keepsInode(file, series) && !staysCurrent(file, series);
        file.set(Flag.TRUNCATED, file.is(Flag.TRUNCATED) || truncated);
        if (place == null) {
            String fate = truncated ? " was cut short or replaced" : " has been removed or replaced";
            if (file.abandon()) {
                tracked.losses.add(file.name + fate
                        + " before all of it was read, and its folder has no copy. What followed its first "
                        + bytes(file.given.length()) + " is lost.");
            } else if (mayHaveGrown) {
                tracked.losses.add(
                        file.name + fate + ", and its folder has no copy. Anything that was written after its first "
                                + bytes(file.seen.length()) + " is lost.");
            }
            return;
        }
        ListedFile listed = place.listed;
        if (place.way == Way.MOVED_IN_PART) {
            tracked.losses.add(file.name + " has changed after the " + bytes(file.given.length())
                    + " that had been read. Some of what stood there before may be lost.");
        }
        if (listed == null || (place.way == Way.IN_PLACE && listed.hasIdentity())) {
            file.see(listed, place.print);
        } else {
            boolean nothingNew = place.way == Way.MOVED || (place.way == Way.IN_PLACE && place.print.equals(file.seen));
            file.moveTo(listed, place.print, nothingNew && file.is(Flag.DRAINED));
        }
        file.set(Flag.CURRENT, listed != null && listed.path().equals(series));
    }

    private static String bytes(long count) {
        return String.format(Locale.ROOT, count == 1 ? "%,d byte" : "%,d bytes", count);
    }
}
