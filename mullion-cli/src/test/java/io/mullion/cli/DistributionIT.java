package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.mullion.kafka.broker.Broker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallback;
import org.apache.kafka.common.security.oauthbearer.internals.secured.BasicOAuthBearerToken;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The packaged command, unpacked in a path with spaces and called through a link, on the Java that runs the build. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class DistributionIT {
    private static final String SUM = "./link run in.csv --key k --window global --agg sum:v";
    private static final String SHOW_COMPOPT = "compopt() { echo compopt $*; };";

    @TempDir
    static Path folder;

    private static Path home;

    @BeforeAll
    static void unpack() throws Exception {
        Path archive = Path.of(System.getProperty("distribution"));
        Files.createDirectory(folder.resolve("with spaces"));
        run(Map.of(), "tar -xzf", archive, "-C", "with spaces").lines();
        home = folder.resolve("with spaces/" + archive.getFileName().toString().replace(".tar.gz", ""));
        Files.createSymbolicLink(folder.resolve("link"), folder.relativize(home.resolve("bin/mullion")));
        Files.writeString(folder.resolve("in.csv"), "k,v\na,1\na,2\n");
    }

    @Test
    void startsFromAClassArchiveAndWritesNothingInItsOwnFolder() throws Exception {
        List<Path> before = installed();
        assertThat(run(Map.of("MULLION_OPTS", "-Xlog:class+load:file=loaded"), SUM)
                        .rows())
                .containsExactly("a,3");
        assertThat(Files.readString(folder.resolve("loaded")))
                .contains("picocli.CommandLine source: shared objects file")
                .contains("io.mullion.Job source: shared objects file");
        assertThat(installed()).isEqualTo(before);
    }

    @Test
    void runsWithNowhereToKeepAnArchive() throws Exception {
        for (String user : List.of("", "in.csv")) {
            Outcome outcome = run(Map.of("XDG_CACHE_HOME", "", "HOME", user), SUM);
            assertThat(outcome.rows()).containsExactly("a,3");
            assertThat(outcome.err()).startsWith("2 rows read").hasLineCount(1);
        }
    }

    @Test
    void usesItsLibrariesWithoutAWarning() throws Exception {
        Outcome outcome = run(
                Map.of(),
                SUM + " --agg distinct:v --checkpoint-dir saved --state-dir state --report page.html --output out.csv");
        assertThat(outcome.lines()).isEmpty();
        assertThat(outcome.err()).startsWith("2 rows read").doesNotContainIgnoringCase("warning");
        assertThat(Files.readAllLines(folder.resolve("out.csv"))).endsWith("a,3,2");
        assertThat(folder.resolve("page.html")).content(UTF_8).contains("uPlot");
    }

    @Test
    void readsAndWritesParquetWithoutHadoop() throws Exception {
        Outcome written = run(Map.of(), SUM + " --output sums.parquet");

        assertThat(written.err()).startsWith("2 rows read").hasLineCount(1);
        assertThat(run(Map.of(), "./link run sums.parquet --key k --window global --agg max:sum_v")
                        .rows())
                .containsExactly("a,3");
        for (String name : List.of("spark-lz4", "spark-v2")) {
            Path file = Path.of("../mullion-table/src/test/resources/parquet", name + ".parquet")
                    .toAbsolutePath();
            Outcome read = run(Map.of(), "./link run --window global --agg sum:id", file);
            assertThat(read.rows()).containsExactly("11175");
            assertThat(read.err()).hasLineCount(1);
        }
        assertThat(installed()).noneMatch(file -> file.getFileName().toString().matches(".*(hadoop|duckdb).*"));
    }

    /** Lets in whoever shows the token that the test's own server hands out. */
    public static final class TokenCheck implements AuthenticateCallbackHandler {
        static final String TOKEN = Stream.of(
                        "{\"alg\":\"RS256\"}", "{\"sub\":\"ann\",\"iat\":1700000000,\"exp\":4000000000}", "signature")
                .map(part -> Base64.getUrlEncoder().withoutPadding().encodeToString(part.getBytes(UTF_8)))
                .collect(Collectors.joining("."));

        @Override
        public void handle(javax.security.auth.callback.Callback[] callbacks) {
            if (callbacks[0] instanceof OAuthBearerValidatorCallback check
                    && check.tokenValue().equals(TOKEN)) {
                check.token(new BasicOAuthBearerToken(TOKEN, Set.of(), 4_000_000_000_000L, "ann", null));
            }
        }

        @Override
        public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> entries) {}

        @Override
        public void close() {}
    }

    /** Kafka's client does not declare the libraries for this, and the tests' own class path has them from the broker. */
    @Test
    void logsInToKafkaWithOauth(@TempDir Path brokerFolder) throws Exception {
        String login = "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required ";
        HttpServer tokens = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        tokens.createContext("/token", exchange -> {
            byte[] answer = ("{\"access_token\":\"" + TokenCheck.TOKEN + "\"}").getBytes(UTF_8);
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        });
        tokens.start();
        String url = "http://127.0.0.1:" + tokens.getAddress().getPort() + "/token";
        try (var broker = new Broker(
                brokerFolder,
                "sasl.enabled.mechanisms=OAUTHBEARER",
                "listener.name.sasl_plaintext.oauthbearer.sasl.jaas.config=" + login
                        + "unsecuredLoginStringClaim_sub=\"broker\";",
                "listener.name.sasl_plaintext.oauthbearer.sasl.server.callback.handler.class="
                        + TokenCheck.class.getName())) {
            String topic = broker.newTopic(1);
            broker.send(topic, 0, "a@1");
            Files.write(
                    folder.resolve("oauth"),
                    List.of(
                            "security.protocol=SASL_PLAINTEXT",
                            "sasl.mechanism=OAUTHBEARER",
                            "sasl.login.callback.handler.class=org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler",
                            "sasl.oauthbearer.token.endpoint.url=" + url,
                            "sasl.jaas.config=" + login + "clientId=\"ann\" clientSecret=\"horse\";"));
            Outcome outcome = run(
                    Map.of("MULLION_OPTS", "-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=" + url),
                    "./link run kafka://127.0.0.1:" + broker.saslPort + "/" + topic
                            + " --key k --window global --agg count --until-end --kafka-config oauth");
            assertThat(outcome.rows()).containsExactly("a,1");
        } finally {
            tokens.stop(0);
        }
    }

    @Test
    void saysItsVersion() throws Exception {
        assertThat(run(Map.of(), "./link --version").lines())
                .containsExactly(home.getFileName().toString().replaceFirst("-", " "));
    }

    @Test
    void namesTheCureForAMissingJava() throws Exception {
        run(Map.of("JAVA_HOME", "nowhere"), SUM).failsWith(1, "Cannot find java", "JAVA_HOME");
    }

    @Test
    void completesCommandsAndTheirFlags() throws Exception {
        assertThat(completions("''")).containsExactlyInAnyOrder("run", "explain", "inspect");
        assertThat(completions("run --wind")).containsExactly("--window");
        assertThat(completions("explain --trac")).containsExactly("--trace");
        assertThat(completions("inspect --")).contains("--key").doesNotContain("--window");
    }

    @Test
    void leavesFileNamesToTheShell() throws Exception {
        assertThat(complete(SHOW_COMPOPT, "run in")).containsExactly("compopt -o default", "");
        assertThat(complete(SHOW_COMPOPT, "run --output in")).containsExactly("compopt -o default", "");
    }

    @Test
    void hasTheManualTheSampleAndAWindowsLauncher() {
        assertThat(List.of("README.md", "docs/start/file.md", "mullion-examples/README.md", "samples/sales.csv"))
                .allSatisfy(file -> assertThat(home.resolve(file)).hasSameBinaryContentAs(Path.of("..", file)));
        assertThat(home.resolve("bin/mullion.cmd")).content().startsWith("@echo off\r\n");
    }

    @Test
    void listsALicenceForEachLibraryThatItBundlesAndForNoOther() throws IOException {
        List<String> bundled = installed().stream()
                .map(file -> file.getFileName().toString())
                .filter(name -> name.endsWith(".jar") && !name.startsWith("mullion-"))
                .toList();
        List<String> entries = Stream.of(
                        Files.readString(home.resolve("THIRD-PARTY.txt")).split("\n\n", -1))
                .skip(1)
                .toList();

        assertThat(entries).allMatch(entry -> entry.contains("  Licence: "));
        assertThat(entries)
                .map(entry -> entry.substring(0, entry.indexOf(' ')))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(bundled);
    }

    private static List<String> completions(String words) throws Exception {
        return complete("", words);
    }

    private static List<String> complete(String prelude, String words) throws Exception {
        String script = prelude + " source \"$0\"; COMP_WORDS=(mullion " + words + "); COMP_LINE=\"${COMP_WORDS[*]}\";"
                + " COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _complete_mullion; printf '%s\\n' \"${COMPREPLY[@]}\"";
        return run(Map.of(), "bash -c", script, home.resolve("completion/mullion.bash"))
                .lines();
    }

    private static List<Path> installed() throws IOException {
        try (var files = Files.walk(home)) {
            return files.sorted().toList();
        }
    }

    private static Outcome run(Map<String, String> variables, String words, Object... more) throws Exception {
        var builder = new ProcessBuilder(Outcome.arguments(words, more)).directory(folder.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("XDG_CACHE_HOME", folder.resolve("my cache").toString());
        builder.environment().putAll(variables);
        return Outcome.of(builder.start());
    }
}
