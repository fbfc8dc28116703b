package io.mullion.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The runner must notice every kind of wrong expectation. Single quotes stand for double ones in these cases. */
class ConformanceCommandTest {
    private static final String TUMBLING = "{'type':'tumbling','time':'event','size':10,'offset':0}";
    private static final String SESSION = "{'type':'session','time':'event','gap':5}";

    /** Its times are past 2^53, where a double could not tell them from their neighbours. */
    private static final String GOOD = """
            {'id':'good','tags':[],'assigner':%s,'lateOutput':true,'function':{'reduce':'sum','window':'none'},'steps':[\
            {'op':'element','key':'a','value':1,'ts':90071992547409933},\
            {'op':'element','key':'a','value':2,'ts':90071992547409934},\
            {'op':'restore'},\
            {'op':'watermark','to':90071992547409939,'out':\
            [{'key':'a','window':[90071992547409930,90071992547409940],'ts':90071992547409939,'result':'3'}]},\
            {'op':'element','key':'b','value':4,'ts':7,'late':[{'key':'b','value':4,'ts':7}]}]}""".formatted(TUMBLING);

    @TempDir
    Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @Test
    void passingCasesAreCounted() throws IOException {
        assertThat(play(GOOD, "", GOOD)).isZero();
        assertThat(out.toString(UTF_8).lines()).containsExactly("2 passed, 0 failed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'result':'3'                  | 'result':'4'                                | step 4
            'ts':90071992547409939        | 'ts':90071992547409938                      | step 4
            [90071992547409930,           | [90071992547409931,                         | step 4
            [{'key':'a','window'          | [{'key':'b','window'                        | step 4
            'result':'3'                  | 'result':'3','timing':'LATE'                | step 4
            'to':90071992547409939        | 'to':90071992547409938                      | step 4
            [{'key':'b','value':4         | [{'key':'b','value':5                       | step 5
            'lateOutput':true             | 'lateOutput':false                          | step 5
            'ts':7,                       | 'ts':7,'error':'missing-timestamp',         | step 5
            ,'ts':90071992547409934       | ``                                          | step 2
            'size':10                     | 'size':0                                    | set-up
            """)
    void aWrongExpectationFails(String right, String wrong, String place) throws IOException {
        assertThat(play(GOOD, GOOD.replace(right, wrong))).isEqualTo(1);
        assertThat(out.toString(UTF_8)).startsWith("FAILED good").contains(place, "expected:", "actual:");
        assertThat(out.toString(UTF_8).lines()).last().isEqualTo("1 passed, 1 failed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'value':1,            | 'value':1.0,
            'value':1,            | 'value':'1',
            'value':1,            | 'value':9223372036854775808,
            'value':1,            | ``
            'size':10,            | ``
            'size':10,            | 'size':null,
            'out':                | 'output':
            'tumbling'            | 'hopping'
            'reduce':'sum'        | 'reduce':'sum','aggregate':'count'
            {'op':'restore'}      | {'op':'clock'}
            {'op':'restore'}      | {'op':'restore','error':'invalid-gap'}
            {'op':'restore'}      | null
            'ts':7}]}]}           | 'ts':7}]}]
            'ts':7}]}]}           | 'ts':7}]}]}{}
            """)
    void aMalformedLineIsNamed(String right, String wrong) throws IOException {
        assertThat(play(GOOD, GOOD.replace(right, wrong))).isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("line 2");
    }

    @Test
    void aFileWithoutCasesDoesNotPass() throws IOException {
        assertThat(play()).isEqualTo(2);
        assertThat(play("", " ")).isEqualTo(2);
        assertThat(play("null")).isEqualTo(2);
        assertThat(run(folder.resolve("absent").toString())).isEqualTo(2);
    }

    @Test
    void anUnknownPlatformIsRefused() throws IOException {
        assertThat(run("--on", "rereading", write(GOOD))).isZero();
        assertThat(run("--on", "paper", write(GOOD))).isEqualTo(2);
        assertThat(err.toString(UTF_8)).startsWith("Usage:");
    }

    @Test
    void kindsOfRefusalAreToldApart() throws IOException {
        String template = "{'assigner':" + SESSION + ",%s,'function':{'window':'apply'},'refused':'KIND','steps':[]}";
        List<String> kinds = List.of("invalid-argument", "trigger-cannot-merge");
        passesOnlyAs(0, kinds, template.formatted("'allowedLateness':-1"));
        passesOnlyAs(1, kinds, template.formatted("'trigger':{'type':'delta','threshold':1,'delta':'abs'}"));
        passesOnlyAs(-1, kinds, template.formatted("'allowedLateness':0"));
    }

    @Test
    void kindsOfErrorAreToldApart() throws IOException {
        String template = "{'assigner':%s,'trigger':{'type':'count','count':1},"
                + "'function':{'window':'process','counters':['window']},"
                + "'steps':[{'op':'element','key':'a',%s,'error':'KIND'}]}";
        List<String> kinds = List.of("missing-timestamp", "invalid-gap", "window-state-on-sessions");
        passesOnlyAs(0, kinds, template.formatted(TUMBLING, "'value':1"));
        passesOnlyAs(1, kinds, template.formatted("{'type':'dynamicSession','time':'event'}", "'value':0,'ts':1"));
        passesOnlyAs(2, kinds, template.formatted(SESSION, "'value':1,'ts':1"));
    }

    private void passesOnlyAs(int right, List<String> kinds, String template) throws IOException {
        for (int i = 0; i < kinds.size(); i++) {
            String line = template.replace("KIND", kinds.get(i));
            assertThat(play(line)).as(line).isEqualTo(i == right ? 0 : 1);
        }
    }

    private int play(String... lines) throws IOException {
        return run(write(lines));
    }

    private String write(String... lines) throws IOException {
        return Files.writeString(
                        folder.resolve("cases.jsonl"), String.join("\n", lines).replace('\'', '"'))
                .toString();
    }

    private int run(String... args) {
        return ConformanceCommand.run(
                List.of(args), new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
    }
}
