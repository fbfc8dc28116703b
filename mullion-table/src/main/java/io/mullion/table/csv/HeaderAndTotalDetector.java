package io.mullion.table.csv;

import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.input.Field;
import io.mullion.table.input.MissingMarksByColumn;
import io.mullion.table.input.RowBuilder;
import io.mullion.table.input.RowFlaw;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RulesVersion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Detects CSV records that look like rows but are not: a repeated header, or a row of totals in a run without a time
 * column.
 *
 * <p>A header is a line whose cells all spell the names of their columns. One with its columns in another order stops
 * the run, since the rows under it would be misread.
 *
 * <p>Cost: a look-up for a field whose first character starts no word that is watched for. With fewer than two named
 * columns every field is looked at, since one name proves little: a key may be spelled like its column.
 */
final class HeaderAndTotalDetector {
    private static final List<String> TOTALS =
            List.of("total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "totale", "totaal");

    private final String source;
    private final Header header;
    private final @Nullable Field[] fields;
    private final int[] places;
    private final String[] names;
    private final RowBuilder builder;
    private final MissingMarksByColumn missing;

    /** Release 0.1.0 knew a header by the used columns alone. */
    private final boolean judgesByUsedColumns;

    private final boolean weak;
    private final boolean headerStated;
    private final boolean watchesTotals;
    private final boolean[] plain = new boolean[128];

    // What the fields of this record have shown.
    private final boolean[] named;
    private boolean touched;
    private int inPlace;
    private int echoes;

    /** How many cells, from the first on, are names in the header, and the columns that have those names. */
    private int leadingNames;

    private final BitSet columnsNamed = new BitSet();
    private boolean holdsNumber;
    private @Nullable RowFlaw total;

    HeaderAndTotalDetector(String source, Header header, @Nullable Field[] fields, RowBuilder builder, InputSpec spec) {
        this.source = source;
        this.header = header;
        this.fields = fields;
        this.builder = builder;
        this.missing = new MissingMarksByColumn(spec);
        this.judgesByUsedColumns = spec.rules() == RulesVersion.V1;
        List<Integer> used = new ArrayList<>();
        for (int i = 0; i < fields.length; i++) {
            if (fields[i] != null) {
                used.add(i);
            }
        }
        places = new int[used.size()];
        names = new String[used.size()];
        named = new boolean[used.size()];
        weak = used.size() < 2;
        headerStated = spec.dialect().headerLine() > 0;
        watchesTotals = spec.columns().time() == null && !spec.dialect().keepTotals() && fields.length > 1;
        // What may be white space or a quote is not plain either.
        Arrays.fill(plain, '"' + 1, plain.length, !weak);
        for (int i = 0; i < names.length; i++) {
            places[i] = used.get(i);
            names[i] = header.names().get(places[i]);
        }
        for (String name : judgesByUsedColumns ? List.of(names) : header.names()) {
            watchFor(name);
        }
        watchFor(String.valueOf(CsvSyntax.quote(spec.dialect())));
        for (String label : watchesTotals ? TOTALS : List.<String>of()) {
            watchFor(label);
        }
    }

    /** Returns words, in lower case, of which each header and each total has one as a cell. */
    Set<String> suspects() {
        Set<String> words = new HashSet<>();
        words.add(lowerCase(names.length > 0 ? names[0] : header.names().get(fields.length - 1)));
        for (String label : watchesTotals ? TOTALS : List.<String>of()) {
            words.add(label);
            words.add(label + ":");
        }
        return words;
    }

    static String lowerCase(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = Character.toLowerCase(chars[i]);
        }
        return new String(chars);
    }

    private void watchFor(String word) {
        if (!word.isEmpty() && word.charAt(0) < plain.length) {
            plain[Character.toLowerCase(word.charAt(0))] = false;
            plain[Character.toUpperCase(word.charAt(0))] = false;
        }
    }

    /** Whether a field that starts so is neither blank nor padded, and need not be seen. */
    boolean isPlain(char first) {
        return first < plain.length && plain[first];
    }

    void begin() {
        if (touched) {
            Arrays.fill(named, false);
            touched = false;
            inPlace = 0;
            echoes = 0;
            leadingNames = 0;
            columnsNamed.clear();
            holdsNumber = false;
            total = null;
        }
    }

    /** @param leads whether the fields before it are blank */
    void see(int index, char[] text, int from, int to, boolean leads) {
        for (int i = 0; i < names.length; i++) {
            if (spells(names[i], text, from, to)) {
                touched = true;
                named[i] = true;
                inPlace += places[i] == index ? 1 : 0;
            }
        }
        if (index >= fields.length) {
            return;
        }
        if (index == leadingNames) {
            seeName(index, text, from, to);
        }
        if (weak) {
            touched = true;
            holdsNumber |= from < to && Character.isDigit(text[from]);
        }
        Field field = fields[index];
        if (watchesTotals && from < to && (leads || (field != null && field.key >= 0))) {
            seeLabel(index, text, from, to);
        }
    }

    private void seeName(int index, char[] text, int from, int to) {
        boolean echo = spells(header.names().get(index), text, from, to);
        int column = echo ? index : 0;
        while (column < fields.length && !spells(header.names().get(column), text, from, to)) {
            column++;
        }
        if (column < fields.length) {
            touched = true;
            echoes += echo ? 1 : 0;
            leadingNames++;
            columnsNamed.set(column);
        }
    }

    private void seeLabel(int index, char[] text, int from, int to) {
        for (String label : TOTALS) {
            if (spells(label, text, from, text[to - 1] == ':' ? to - 1 : to)) {
                touched = true;
                total = RowFlaw.inColumn(
                        RowFlaw.Kind.VALUE,
                        header.names().get(index),
                        Text.quote(new String(text, from, to - from))
                                + " seems to label a total of other rows, so using it would count them twice. If it is"
                                + " an ordinary row, add --keep-totals");
            }
        }
    }

    private static boolean spells(String word, char[] text, int from, int to) {
        if (word.length() != to - from) {
            return false;
        }
        for (int i = word.length() - 1; i >= 0; i--) {
            if (Character.toLowerCase(text[from + i]) != Character.toLowerCase(word.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    /**
     * Returns what the record is, unless it may be a row.
     *
     * @param fits whether it has as many fields as the header
     */
    @Nullable
    RowFlaw verdict(boolean fits, long line) {
        if (!touched) {
            return null;
        }
        if (fits && ((judgesByUsedColumns && !weak) ? inPlace == names.length : echoes == fields.length)) {
            return new RowFlaw(RowFlaw.Kind.HEADER, "the header is repeated.");
        }
        boolean allNamed = names.length > 0;
        for (boolean found : named) {
            allNamed &= found;
        }
        if (allNamed && !(weak && (holdsNumber || headerStated)) && (judgesByUsedColumns || isOtherHeader(fits))) {
            if (!header.isInInput()) {
                throw new DataException(source + ", line " + line + ": this line seems to be a header, and its columns"
                        + " differ from those of --columns. If the input has a header, leave --columns out.");
            }
            throw new DataException(source + ", line " + line
                    + ": this line seems to be a second header, since it names " + Text.list(List.of(names))
                    + ", but its columns differ from the header on line " + header.line() + ". If line "
                    + header.line() + " is a title, add --header-line " + line
                    + ". If several files were joined, name each file separately."
                    + (weak || (fits && !judgesByUsedColumns && !hasWordForNumber())
                            ? " If this line is an ordinary row, add --header-line " + header.line() + "."
                            : ""));
        }
        return total;
    }

    /** Whether a record that holds the used names has all the header's names in another order, or cannot be a row. */
    private boolean isOtherHeader(boolean fits) {
        boolean rearranged = !headerStated && header.isInInput() && columnsNamed.cardinality() == fields.length;
        return !fits || rearranged || (inPlace < names.length && hasWordForNumber());
    }

    private boolean hasWordForNumber() {
        for (Field field : builder.fields()) {
            String cell = field.isTime || field.isNumber ? builder.string(field) : "";
            if (cell.chars().noneMatch(Character::isDigit)
                    && !missing.inValue(field).matches(cell.toCharArray(), 0, cell.length())) {
                return true;
            }
        }
        return false;
    }
}
