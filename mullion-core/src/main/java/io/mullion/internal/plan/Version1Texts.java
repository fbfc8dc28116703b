package io.mullion.internal.plan;

import io.mullion.codec.StoredId;
import io.mullion.internal.util.StableText;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * The texts that version 1 stored in place of ids. It is frozen: it shares no wording with the rest of the code, so that
 * may change. Where version 1 had one text for two ids, as for a count and a sum, that text stands for both.
 */
final class Version1Texts {
    private static final Pattern ANONYMOUS_CLASS = Pattern.compile("[\\w.$]+\\$\\d+\\b");

    private Version1Texts() {}

    /** Tells whether version 1 would have stored this text for a part. A user's part was known by its wording. */
    static boolean standsFor(String stored, StoredId id, String wording) {
        return unnumbered(stored).equals(unnumbered(of(id)))
                || unnumbered(stored).equals(unnumbered(wording));
    }

    private static String unnumbered(String text) {
        return ANONYMOUS_CLASS.matcher(text).replaceAll(StableText.ANONYMOUS);
    }

    private static String of(StoredId id) {
        Settings its = new Settings(id.settings());
        String time = its.is("eventTime") ? "EventTime" : "ProcessingTime";
        String onClock = its.is("eventTime") ? ")" : ", processing time)";
        String after = its.is("after") ? ", after)" : ")";
        return switch (id.name()) {
            case "mullion.tumbling" ->
                "Tumbling" + time + "Windows(" + its.span("size") + its.offset()
                        + (its.text("stagger").equals("ALIGNED") ? "" : ", " + its.text("stagger")) + ")";
            case "mullion.sliding" ->
                "Sliding" + time + "Windows(" + its.span("size") + ", " + its.span("slide") + its.offset() + ")";
            case "mullion.session" ->
                (its.has("gap") ? time + "SessionWindows(" + its.span("gap") : "Dynamic" + time + "SessionWindows(")
                        + (its.has("maxLength") ? ", at most " + its.span("maxLength") : "") + ")";
            case "mullion.batch" -> "BatchWindows(" + its.text("count") + ", " + its.span("timeout") + onClock;
            case "mullion.calendar" -> "CalendarWindows(" + its.text("periods") + onClock;
            case "mullion.cumulative" ->
                "CumulativeWindows(" + its.text("periods") + ", step " + its.span("step") + onClock;
            case "mullion.fixedPeriods" -> its.span("size") + its.offset();
            case "mullion.calendarPeriods" ->
                its.text("count") + " " + its.text("unit")
                        + (its.has("firstDay") ? " from " + its.text("firstDay") : "") + ", " + its.text("zone")
                        + (its.has("offset") ? its.offset() : "");
            case "mullion.global" -> "GlobalWindows()";

            case "mullion.never" -> "NeverTrigger()";
            case "mullion.endOfStream" -> "EndOfStreamTrigger()";
            case "mullion.eventTime" -> "EventTimeTrigger()";
            case "mullion.processingTime" -> "ProcessingTimeTrigger()";
            case "mullion.continuous" -> "Continuous" + time + "Trigger(" + its.span("interval") + ")";
            case "mullion.countTrigger" -> "CountTrigger(" + its.text("count") + ")";
            case "mullion.deltaTrigger" -> "DeltaTrigger(" + its.text("threshold") + ")";
            case "mullion.purging" -> "PurgingTrigger(" + its.text("nested") + ")";
            case "mullion.allOf" -> "allOf[" + its.text("parts") + "]";
            case "mullion.anyOf" -> "anyOf[" + its.text("parts") + "]";
            case "mullion.timeout" ->
                "ProcessingTimeoutTrigger(" + its.text("nested") + ", " + its.span("timeout") + ", reset="
                        + its.text("reset") + ", clear=" + its.text("clear") + ")";
            case "mullion.windowEnd" ->
                "WindowEndTrigger(" + its.time("eventTime")
                        + (its.has("earlyCount") ? ", early " + its.text("earlyCount") : "")
                        + (its.has("earlyInterval")
                                ? ", early " + its.span("earlyInterval") + " of " + its.time("earlyInEventTime")
                                : "")
                        + (its.text("lateCount").equals("1") ? "" : ", late " + its.text("lateCount")) + ")";

            case "mullion.countEvictor" -> "CountEvictor(" + its.text("count") + after;
            case "mullion.timeEvictor" -> "TimeEvictor(" + its.span("size") + after;
            case "mullion.deltaEvictor" -> "DeltaEvictor(" + its.text("threshold") + after;

            case "mullion.lateness" -> its.text("millis") + " ms";
            case "mullion.quietKeys" -> quietKeys(its);

            case "mullion.count", "mullion.sumLong" -> "sum()";
            case "mullion.minLong" -> "min()";
            case "mullion.maxLong" -> "max()";
            case "mullion.sumDouble" -> "double_sum()";
            case "mullion.minDouble" -> "double_min()";
            case "mullion.maxDouble" -> "double_max()";
            case "mullion.average" -> "mean()";
            case "mullion.variance" -> "variance()";
            case "mullion.top" -> "top " + its.text("n") + "()";
            case "mullion.ranking" -> "ranking()";
            case "mullion.first" -> "first(" + its.text("parts") + ")";
            case "mullion.last" -> "last(" + its.text("parts") + ")";
            case "mullion.all" -> "all(" + its.text("parts") + ")";
            case "mullion.sum" -> "total(" + its.text("parts") + ")";
            case "mullion.min" -> "least(" + its.text("parts") + ")";
            case "mullion.max" -> "greatest(" + its.text("parts") + ")";
            case "mullion.distinct" -> "distinct texts()";
            case "mullion.distinctLong" -> "distinct numbers()";
            case "mullion.quantiles" -> "quantiles()";
            default -> id.toString();
        };
    }

    private static String quietKeys(Settings its) {
        String expiry = its.is("expireInEventTime") ? ", expire" : ", expire by the clock";
        String text = (its.is("fill") ? ", fill" : its.has("expireInEventTime") ? expiry : "")
                + (its.is("flush") ? ", flush" : "");
        return text.isEmpty() ? "none" : text.substring(2);
    }

    private record Settings(Map<String, Object> values) {
        boolean has(String name) {
            return values.containsKey(name);
        }

        boolean is(String name) {
            return Objects.equals(values.get(name), true);
        }

        String text(String name) {
            return textOf(values.getOrDefault(name, ""));
        }

        private static String textOf(Object value) {
            if (value instanceof List<?> list) {
                return String.join(", ", list.stream().map(Settings::textOf).toList());
            }
            return value instanceof StoredId id ? of(id) : value.toString();
        }

        String time(String name) {
            return is(name) ? "event time" : "processing time";
        }

        String offset() {
            return text("offset").equals("0") ? "" : ", offset " + span("offset");
        }

        String span(String name) {
            long millis = Long.parseLong(text(name));
            long[] units = {86_400_000, 3_600_000, 60_000, 1_000};
            for (int i = 0; i < units.length && millis != 0; i++) {
                if (millis % units[i] == 0) {
                    return Long.toString(millis / units[i]) + "dhms".charAt(i);
                }
            }
            return millis + "ms";
        }
    }
}
