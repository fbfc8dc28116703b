package io.mullion.table.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.connect.file.FileSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompressedMembersTest {
    @ParameterizedTest
    @EnumSource(names = {"GZIP", "ZSTD"})
    void whatIsFlushedCanBeReadBeforeItsMemberEnds(Compression compression) throws IOException {
        var file = new ByteArrayOutputStream();
        try (var members = new CompressedMembers(file, compression)) {
            members.write("a\n".getBytes(UTF_8));
            members.endMember();
            members.write("b\n".getBytes(UTF_8));
            members.flush();
            try (var text = FileSource.decompress(new ByteArrayInputStream(file.toByteArray()))) {
                assertThat(text.readNBytes(4)).asString(UTF_8).isEqualTo("a\nb\n");
            }
        }
    }
}
