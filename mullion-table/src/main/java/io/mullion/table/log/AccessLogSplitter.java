package io.mullion.table.log;

import io.mullion.table.input.Field;
import io.mullion.table.input.RowFlaw;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The access logs of Apache and nginx: {@code client ident user [time] "request" status bytes}, perhaps followed by
 * {@code "referer" "agent"}, and then by anything. A field that is just {@code -} is absent.
 */
@SuppressWarnings("StaticAssignmentOfThrowable") // A flaw has no stack trace, and never changes.
final class AccessLogSplitter implements LineSplitter {
    private enum Column {
        CLIENT,
        USER,
        TIME,
        METHOD,
        PATH,
        PROTOCOL,
        STATUS,
        BYTES,
        REFERER,
        AGENT
    }

    private static final RowFlaw UNMATCHED = new RowFlaw(RowFlaw.Kind.UNMATCHED, "does not match --pattern combined");

    /** By column, the index of its field, or -1. */
    private final int[] fields;

    AccessLogSplitter(List<Field> used) {
        List<String> names = Stream.of(Column.values())
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .toList();
        fields = LineSplitter.bind(names, used, "--pattern combined");
    }

    @Override
    public @Nullable RowFlaw split(LogLine line) {
        int at = sender(line);
        at = at < 0 ? at : timeAndRequest(line, at);
        at = at < 0 ? at : number(line, Column.STATUS, at);
        at = at < 0 ? at : number(line, Column.BYTES, at);
        return at >= 0 && refererAndAgent(line, at) ? null : UNMATCHED;
    }

    /** Like the other parts, it returns the place after itself, or -1. */
    private int sender(LogLine line) {
        int client = line.afterSpaces(0);
        int clientEnd = line.afterWord(client);
        int ident = line.afterSpaces(clientEnd);
        int identEnd = line.afterWord(ident);
        int user = line.afterSpaces(identEnd);
        int userEnd = line.afterWord(user);
        // A user's name may have spaces. But after an ident they more likely mean a further field in front, such as a
        // host.
        while (isDash(line, ident, identEnd) && userEnd < line.length && !line.has(line.afterSpaces(userEnd), '[')) {
            userEnd = line.afterWord(line.afterSpaces(userEnd));
        }
        boolean isEmpty = userEnd - user == 2 && line.has(user, '"') && line.has(user + 1, '"');
        set(line, Column.CLIENT, client, clientEnd);
        set(line, Column.USER, user, isEmpty ? user : userEnd);
        int time = line.afterSpaces(userEnd);
        boolean isShifted = line.has(user, '-') && line.afterWord(user) == user + 1 && userEnd > user + 1;
        return line.has(time, '[') && !isShifted ? time : -1;
    }

    private int timeAndRequest(LogLine line, int bracket) {
        int timeEnd = line.indexOf(']', bracket, line.length);
        int open = timeEnd < 0 ? -1 : line.afterSpaces(timeEnd + 1);
        int close = open < 0 ? -1 : closingQuote(line, open);
        if (close < 0) {
            return -1;
        }
        set(line, Column.TIME, bracket + 1, timeEnd);
        request(line, open + 1, close);
        return close + 1;
    }

    /** Servers also log what is no request, such as a TLS handshake. Such a row has no method, path or protocol. */
    private void request(LogLine line, int from, int to) {
        int methodEnd = from;
        while (methodEnd < to && (isCapital(line.chars[methodEnd]) || (methodEnd > from && line.has(methodEnd, '-')))) {
            methodEnd++;
        }
        int path = line.afterSpaces(methodEnd);
        if (methodEnd == from || path == methodEnd) {
            return;
        }
        int last = to;
        while (last > path && !line.isSpace(last - 1)) {
            last--;
        }
        boolean hasProtocol = last > path && isProtocol(line, last, to);
        if (hasProtocol || line.has(path, '/')) {
            set(line, Column.METHOD, from, methodEnd);
            set(line, Column.PATH, path, hasProtocol ? last - 1 : to);
        }
        if (hasProtocol) {
            set(line, Column.PROTOCOL, last, to);
        }
    }

    private static boolean isProtocol(LogLine line, int from, int to) {
        int at = from;
        while (at < to && isCapital(line.chars[at])) {
            at++;
        }
        return at > from && at + 1 < to && line.has(at, '/') && isDigit(line.chars[at + 1]);
    }

    private int number(LogLine line, Column column, int after) {
        int from = line.afterSpaces(after);
        int to = line.afterWord(from);
        boolean digits = to > from;
        for (int at = from; at < to; at++) {
            digits &= isDigit(line.chars[at]);
        }
        set(line, column, from, to);
        return digits || isDash(line, from, to) ? to : -1;
    }

    /** Returns false if the line ends inside one of them. */
    private boolean refererAndAgent(LogLine line, int after) {
        int referer = line.afterSpaces(after);
        int refererEnd = closingQuote(line, referer);
        if (refererEnd < 0) {
            return !line.has(referer, '"');
        }
        int agent = line.afterSpaces(refererEnd + 1);
        int agentEnd = closingQuote(line, agent);
        if (agentEnd < 0) {
            return !line.has(agent, '"');
        }
        set(line, Column.REFERER, referer + 1, refererEnd);
        set(line, Column.AGENT, agent + 1, agentEnd);
        return true;
    }

    /** Old servers escape nothing, so only a quote before a space or the end closes a field. */
    private static int closingQuote(LogLine line, int open) {
        int at = line.has(open, '"') ? line.nextQuote(open + 1) : -1;
        while (at >= 0 && at + 1 < line.length && !line.isSpace(at + 1)) {
            at = line.nextQuote(at + 1);
        }
        return at;
    }

    @SuppressWarnings("EnumOrdinal") // The names were bound in this order.
    private void set(LogLine line, Column column, int from, int to) {
        int field = fields[column.ordinal()];
        if (field < 0 || isDash(line, from, to)) {
            return;
        }
        if (line.indexOf('\\', from, to) < 0) {
            line.set(field, from, to);
        } else {
            int start = line.used;
            appendUnescaped(line, from, to);
            line.set(field, start, line.used);
        }
    }

    /**
     * The two servers spell a quote and a backslash differently. Other escapes stand for bytes, which may be no text.
     */
    private static void appendUnescaped(LogLine line, int from, int to) {
        for (int at = from; at < to; ) {
            String next = line.has(at, '\\') ? line.text(at, Math.min(to, at + 4)) : "";
            if (next.startsWith("\\\"") || next.startsWith("\\\\")) {
                line.append(next.charAt(1));
                at += 2;
            } else if (next.equals("\\x22") || next.equals("\\x5C")) {
                line.append(next.equals("\\x22") ? '"' : '\\');
                at += 4;
            } else {
                line.append(line.chars[at++]);
            }
        }
    }

    private static boolean isDash(LogLine line, int from, int to) {
        return to - from == 1 && line.chars[from] == '-';
    }

    private static boolean isCapital(char c) {
        return c >= 'A' && c <= 'Z';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
