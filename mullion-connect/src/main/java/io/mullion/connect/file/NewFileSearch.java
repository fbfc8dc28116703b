package io.mullion.connect.file;

import io.mullion.connect.file.TrackedFile.Flag;
import io.mullion.connect.file.TrackedFile.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The second half of a scan: decides what the unknown files of a listing are, and changes nothing until {@link #apply}.
 *
 * <p>One with a rotated name is a copy if it repeats the start of the file that it is named after, and a predecessor if
 * that file has been rotated since the last scan. Any other is new if it is an input, and is otherwise skipped.
 */
final class NewFileSearch {
    /** A file of a series, as this scan sees it. */
    private record Member(TrackedFile file, @Nullable ListedFile listed, FileProbe probe, FileFingerprint print) {}

    private final TrackedFiles tracked;
    private final KnownFileSearch known;
    private final Map<Path, List<Member>> arrivals = new LinkedHashMap<>();
    private final Set<Path> inputs = new HashSet<>();

    /** For each series, when the last of its unknown files without text was written. They are judged if they get any. */
    private final Map<Path, Long> newestEmpty = new HashMap<>();

    /** The time of the newest write that earlier scans have seen. */
    private final long lastSeenWrite;

    NewFileSearch(TrackedFiles tracked, KnownFileSearch known) throws IOException {
        this.tracked = tracked;
        this.known = known;
        lastSeenWrite =
                tracked.all().stream().mapToLong(file -> file.modified).max().orElse(Long.MAX_VALUE);
        known.unknown().stream().filter(ListedFile::isInput).forEach(listed -> inputs.add(listed.path()));
        Map<Path, List<ListedFile>> rotated = new LinkedHashMap<>();
        for (ListedFile listed : known.unknown()) {
            Path origin = originOf(listed.path());
            if (listed.isInput()) {
                // That keeps the order of names, whichever is judged first.
                arrivals.put(listed.path(), new ArrayList<>());
            }
            if (origin != null) {
                rotated.computeIfAbsent(origin, unused -> new ArrayList<>()).add(listed);
            } else if (listed.isInput()) {
                add(listed.path(), listed, Role.READ);
            }
        }
        for (Map.Entry<Path, List<ListedFile>> siblings : rotated.entrySet()) {
            judge(siblings.getKey(), siblings.getValue());
        }
    }

    /** Returns the shortest name of an input from which this one may come. */
    private @Nullable Path originOf(Path file) {
        Path shortest = null;
        for (Path origin : RotatedNames.originsOf(file)) {
            boolean shorter = shortest == null
                    || origin.toString().length() < shortest.toString().length();
            if (shorter && (tracked.series.containsKey(origin) || inputs.contains(origin))) {
                shortest = origin;
            }
        }
        return shortest;
    }

    private void judge(Path series, List<ListedFile> siblings) throws IOException {
        // A file comes before what gzip is making of it.
        siblings.sort(Comparator.comparing(ListedFile::path));
        boolean isKnown = tracked.series.containsKey(series);
        boolean rotated = isKnown && hasRotated(series, siblings);
        ListedFile newest = rotated ? newestPredecessor(series, siblings) : null;
        for (ListedFile listed : siblings) {
            if (known.probe(listed).head().length == 0) {
                newestEmpty.merge(series, listed.modified(), Math::max);
                continue;
            }
            Member original = originalOf(listed, series);
            // What was rotated before another file was not copied from the present one, however alike they start.
            boolean tooOld = original != null
                    && original.listed != null
                    && original.listed.path().equals(series)
                    && newest != null
                    && RotatedNames.OLDEST_FIRST.compare(listed, newest) < 0;
            if (original != null && !tooOld) {
                add(seriesOf(original, series), listed, Role.COPY).originalId = original.file.id;
            } else if (rotated && !isNeighbour(listed, series)) {
                add(series, listed, Role.READ);
            } else if (listed.isInput()) {
                add(listed.path(), listed, Role.READ);
            } else {
                add(series, listed, !isKnown && listed.modified() > lastSeenWrite ? Role.READ : Role.SKIPPED);
            }
        }
        for (Member member : members(series)) {
            if (!member.probe.startsWithBytes(member.print)) {
                throw new ListedFile.ChangedException(series.toString());
            }
        }
    }

    /** Tells whether a file is like app-2.log, where rotation is known to give other names, such as app.log.1. */
    private boolean isNeighbour(ListedFile listed, Path series) {
        if (!RotatedNames.hasInnerNumber(listed.path())) {
            return false;
        }
        List<Path> rotated = new ArrayList<>();
        for (TrackedFile file : tracked.series.getOrDefault(series, List.of())) {
            KnownFileSearch.Found place = file.role == Role.SKIPPED ? null : known.placeOf(file);
            ListedFile now = place == null ? null : place.listed();
            if (now != null && RotatedNames.originsOf(now.path()).contains(series)) {
                rotated.add(now.path());
            }
        }
        return !rotated.isEmpty() && rotated.stream().noneMatch(RotatedNames::hasInnerNumber);
    }

    private @Nullable ListedFile newestPredecessor(Path series, List<ListedFile> siblings) throws IOException {
        for (ListedFile listed :
                siblings.stream().sorted(RotatedNames.OLDEST_FIRST.reversed()).toList()) {
            if (known.probe(listed).head().length > 0
                    && !known.isBeingCompressed(listed)
                    && originalOf(listed, series) == null) {
                return listed;
            }
        }
        return null;
    }

    private boolean hasRotated(Path series, List<ListedFile> siblings) throws IOException {
        for (TrackedFile file : tracked.series.getOrDefault(series, List.of())) {
            if (file.seen.length() == 0 && !file.is(Flag.GONE) && known.placeOf(file) == null) {
                // A rotated file that was empty is judged anew when it gets text.
                return true;
            }
            if (known.staysCurrent(file, series)) {
                // A file that was empty, or had only a header, looks the same after a truncation.
                for (ListedFile listed : siblings) {
                    FileProbe probe = known.probe(listed);
                    FileProbe.Match match = probe.compare(file.seen);
                    if (match == FileProbe.Match.SAME
                            && probe.head().length > 0
                            && KnownFileSearch.mayBeHeader(file.seen, probe)) {
                        ListedFile newest = newestPredecessor(series, siblings);
                        if (newest != null && RotatedNames.OLDEST_FIRST.compare(listed, newest) < 0) {
                            return true;
                        }
                    } else if (match == FileProbe.Match.LONGER && originalOf(listed, series) == null) {
                        return true;
                    }
                }
                return false;
            }
        }
        return true;
    }

    private @Nullable Member originalOf(ListedFile listed, Path series) throws IOException {
        FileProbe probe = known.probe(listed);
        Path decompressed = RotatedNames.decompressed(listed.path());
        List<Member> members = members(series);
        if (!decompressed.equals(series)) {
            members.addAll(members(decompressed));
        }
        for (Member member : members) {
            Path path = member.listed == null ? null : member.listed.path();
            // While gzip is at work, its output is not decompressed at each scan.
            boolean isItsInput = probe.isCompressed() && decompressed.equals(path);
            if (isItsInput ? probe.startsLike(member.probe) : (series.equals(path) && probe.isStartOf(member.probe))) {
                return member;
            }
        }
        return null;
    }

    private Path seriesOf(Member original, Path series) {
        return original.listed == null || members(series).contains(original) ? series : original.listed.path();
    }

    private List<Member> members(Path series) {
        List<Member> members = new ArrayList<>();
        for (TrackedFile file : tracked.series.getOrDefault(series, List.of())) {
            KnownFileSearch.Found place = known.placeOf(file);
            if (place != null) {
                members.add(new Member(file, place.listed(), place.probe(), place.print()));
            }
        }
        members.addAll(arrivals.getOrDefault(series, List.of()));
        return members;
    }

    private TrackedFile add(Path series, ListedFile listed, Role role) throws IOException {
        var file = new TrackedFile(tracked.newId(), role, listed.name());
        FileProbe probe = known.probe(listed);
        arrivals.computeIfAbsent(series, unused -> new ArrayList<>())
                .add(new Member(file, listed, probe, probe.fingerprint()));
        return file;
    }

    /** Tells whether a file that was empty, and so cannot be recognized, may be among the rotated ones that are new. */
    boolean mayInclude(TrackedFile file, Path series) {
        boolean withText = arrivals.getOrDefault(series, List.of()).stream()
                .anyMatch(member -> member.file.role == Role.READ
                        && member.listed != null
                        && !member.listed.path().equals(series));
        return file.seen.length() == 0
                && (withText || newestEmpty.getOrDefault(series, Long.MIN_VALUE) >= file.modified);
    }

    /** @param truncated the series whose file has kept its inode, so that any rotation was by copying */
    void apply(Set<Path> truncated) {
        arrivals.forEach((series, members) -> {
            members.sort(
                    Comparator.comparing(member -> Objects.requireNonNull(member.listed), RotatedNames.OLDEST_FIRST));
            for (Member member : members) {
                TrackedFile file = member.file;
                file.see(member.listed, member.print);
                file.set(Flag.CURRENT, series.equals(file.path));
                file.set(Flag.TRUNCATED, !file.is(Flag.CURRENT) && truncated.contains(series));
                List<TrackedFile> files = tracked.series.computeIfAbsent(series, unused -> new ArrayList<>());
                files.add(file);
                files.sort(Comparator.comparing((TrackedFile each) -> each.role != Role.READ)
                        .thenComparing(each -> each.is(Flag.CURRENT)));
            }
        });
    }
}
