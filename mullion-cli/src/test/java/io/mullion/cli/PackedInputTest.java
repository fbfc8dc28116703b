package io.mullion.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.sort.SpillSpace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bytes that are not text: gzip is read to its end, and other formats are called by their names. */
class PackedInputTest {
    private static Outcome piping(byte[]... pieces) {
        var bytes = new ByteArrayOutputStream();
        Arrays.stream(pieces).forEach(bytes::writeBytes);
        return Outcome.of(bytes.toByteArray(), false, SpillSpace.standard(), "run - --window global --agg sum:v");
    }

    /** With an extra field, a name, a comment and a checksum in its header. */
    private static byte[] fullMember(String text) throws IOException {
        var member = new ByteArrayOutputStream();
        member.writeBytes(HexFormat.of().parseHex("1f8b081e000000000003" + "040041420000" + "6e00" + "6300"));
        var checksum = new CRC32();
        checksum.update(member.toByteArray());
        member.write((int) checksum.getValue());
        member.write((int) checksum.getValue() >> 8);
        byte[] plain = InputTest.gzip(text);
        member.write(plain, 10, plain.length - 10);
        return member.toByteArray();
    }

    @Test
    void zerosMayPadTheMembers() throws IOException {
        byte[] first = InputTest.gzip("v\n1\n");
        for (int zeros : new int[] {1, 512, 200_000}) {
            assertThat(piping(first, new byte[zeros]).rows()).containsExactly("1");
            assertThat(piping(first, new byte[zeros], fullMember("2\n")).rows()).containsExactly("3");
            piping(first, new byte[zeros], new byte[] {'2'}).failsWith(1, "damaged");
        }
    }

    @Test
    void anyNumberOfMembersMayBeEmpty() throws IOException {
        var members = new byte[50_000][];
        Arrays.fill(members, InputTest.gzip(""));
        members[25_000] = InputTest.gzip("v\n1\n");
        assertThat(piping(members).rows()).containsExactly("1");
    }

    @Test
    void aMemberThatIsCutAnywhereOrDamagedIsRefused() throws IOException {
        byte[] member = fullMember("v\n2\n");
        for (int length = 1; length < member.length; length++) {
            piping(Arrays.copyOf(member, length)).failsWith(1, "cut short");
            piping(member, Arrays.copyOf(member, length)).failsWith(1, "cut short");
        }
        for (int at : new int[] {2, 16, member.length - 8, member.length - 1}) {
            byte[] damaged = member.clone();
            damaged[at] ^= 1;
            piping(damaged).failsWith(1, "damaged");
        }
    }

    @ParameterizedTest
    @CsvSource({"fd377a585a0000, xz", "425a6839314159265359, bzip2", "d0cf11e0a1b11ae1, workbook (xls)"})
    void otherFormatsAreNamed(String start, String name) {
        piping(HexFormat.of().parseHex(start), new byte[99]).failsWith(1, "not CSV or JSON", name);
    }

    @ParameterizedTest
    @CsvSource({"sales.csv, zip archive", "[Content_Types].xml, xlsx", "docProps/app.xml, xlsx"})
    void aWorkbookIsToldFromOtherArchives(String entry, String name) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry(entry));
        }
        piping(bytes.toByteArray()).failsWith(1, name);
    }

    @Test
    void aHeaderMayStartLikeASignature() {
        assertThat(piping("PAR1,v\n1,2\n".getBytes(ISO_8859_1)).rows()).containsExactly("2");
        assertThat(piping("PK,v\n1,2\n".getBytes(ISO_8859_1)).rows()).containsExactly("2");
    }
}
