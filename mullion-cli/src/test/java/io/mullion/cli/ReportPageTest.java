package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the page of {@code --report} draws and says, and that it is safe. */
class ReportPageTest extends ReportInChromium {
    private static final String MARKUP = "</script><img src=x onerror=alert(1)><!--{{script}}$1";

    private static Path altered(Path page, String from, String to) throws IOException {
        String html = Files.readString(page);
        assertThat(html).contains(from);
        return Files.writeString(here.path("page" + ++pages + ".html"), html.replace(from, to));
    }

    private static Path withoutPolicy(Path page) throws IOException {
        return altered(page, "http-equiv=\"Content-Security-Policy\"", "name=\"nothing\"");
    }

    @ParameterizedTest
    @CsvSource({"1200, light", "1200, dark", "360, light"})
    void drawsEveryChartOffline(int width, String scheme) throws Exception {
        openQuietly(report(STREAM), width, scheme);
        for (String tone : List.of("kept", "behind", "late", "watermark", "window")) {
            assertThat(painted("timeline", tone)).as(tone).isPositive();
        }
        assertThat(painted("results", "key0")).isPositive();
        assertThat(painted("results", "key1")).isPositive();
        assertThat(painted("disorder", "late")).isPositive();
        assertThat(text("#accounting")).containsPattern("(?s)15 rows read.*fired\\s+14\\s.*Late.*\\s1\\s+6.7%");
        assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        assertThat(browser.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 128"))
                .isEqualTo(scheme.equals("dark"));
    }

    @ParameterizedTest
    @CsvSource({"UTC, 09:35:26", "America/New_York, 04:35:26", "+05:30, 15:05:26"})
    void hoverTellsALateRowsStoryInTheRunsZone(String zone, String time) throws Exception {
        openQuietly(report(STREAM + " --zone " + zone), 1200, "light");
        assertThat(tipAt("timeline", "late"))
                .contains("Row 14: late", "station", "2024-03-04 " + time, "39 min 43 s behind");
    }

    @ParameterizedTest
    @CsvSource({"trailing:30m", "trailing:3"})
    void aTrailingRunIsToldInItsOwnTerms(String window) throws Exception {
        openQuietly(report(SALES + "--time time --key shop --out-of-order 5m --window " + window), 1200, "light");

        assertThat(painted("results", "key0")).isPositive();
        assertThat(text("body"))
                .contains("The watermark reached the row", "It is late if it comes at or behind the watermark")
                .doesNotContain("--lateness", "still counts", "closes none");
    }

    @Test
    void rowsThatMissedSomeWindowsGetAWarningWithTheirCure() throws Exception {
        Files.writeString(here.path("delayed.csv"), "k,t,v\n" + Shorthand.lines("a@24 a@42 a@25"));
        openQuietly(
                report("@delayed.csv " + Shorthand.COLUMNS + " --window sliding:30s/10s --agg count --out-of-order 1s"),
                1200,
                "light");
        assertThat(text(".partly-late")).contains("WARNING: 1 of these rows", "--out-of-order 13s");

        openQuietly(report(STREAM), 1200, "light");
        assertThat(text(".partly-late")).isEmpty();
    }

    @Test
    void zoomsAndComesBack() throws Exception {
        openQuietly(report(STREAM), 1200, "light");
        Tree late = pixels("timeline", "late");
        double y = (double) late.number("y");
        browser.mouse("Pressed", 200, y);
        browser.mouse("Moved", 500, y);
        browser.mouse("Released", 500, y);
        assertThat(painted("timeline", "late")).isZero();
        assertThat(painted("timeline", "kept")).isPositive();
        click("#timeline .reset");
        assertThat(pixels("timeline", "late")).isEqualTo(late);
        click("#timeline .legend button:nth-child(3)");
        assertThat(painted("timeline", "late")).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --time time --window tumbling:1h                                  | there is no watermark: all rows wait
            --time time --window tumbling:1h --early count:2                  | its sorted rows set off the trigger
            --time time --key shop --window global --agg first:item           | No numbers to draw for first_item
            --time time --key shop --key item --window session:20m            | harbour, coffee
            --time time --window count:4 --out-of-order 1m                    | no start or end in time
            --time time --window tumbling:30m --out-of-order 0s --lateness 1h | A row came after the window
            --time time --window tumbling:3650000d  --out-of-order 1s         | The input ended
            --time time --window tumbling:1h --where shop=none                | No row reached the windows
            --key shop --window count:2                                       | The rows have no time
            --window count:100                                                | No window fired
            --processing-time --window tumbling:1d --flush                    | Time of arrival
            """)
    void everyKindOfRunSaysWhatItShows(String flags, String words) throws Exception {
        openQuietly(report(SALES + flags), 1200, "light");
        assertThat(text("main")).contains(words).doesNotContain("NaN", "undefined", "null", "Infinity", "Sampled");
        if (!flags.contains("--out-of-order")) {
            assertThat(text("#timeline .legend")).doesNotContain("Watermark");
        }
    }

    @Test
    void namesARowThatIsCenturiesAheadAndSaysThatItSampled() throws Exception {
        var rows = new StringBuilder("t\n");
        for (int i = 0; i < 40_000; i++) {
            rows.append(i == 30_000 ? "2424-01-01T00:00:00Z" : Instant.ofEpochSecond(1_700_000_000L + i))
                    .append('\n');
        }
        Files.writeString(here.path("leap.csv"), rows);
        openQuietly(report("@leap.csv --time t --window tumbling:2s --out-of-order 0s --agg count"), 1200, "light");
        assertThat(text("#timeline"))
                .contains(
                        "Row 30,001 has the time 2424-01-01 00:00:00",
                        "--max-jump",
                        "Sampled at random",
                        "(of 30,001)");
        assertThat(text("#results")).contains("Sampled");
        assertThat(pixels("timeline", "late").number("y") + 50)
                .as("later rows are drawn higher")
                .isLessThan(pixels("timeline", "window").number("y"));
    }

    private static Path reportOfMarkup() throws IOException {
        Files.writeString(
                here.path("markup.csv"),
                "t,k,%s\n1700000000,%1$s,1\n1700000009,%1$s,2\n1700000001,%1$s,3\n".formatted(MARKUP));
        return report("@markup.csv --time t --key k --window tumbling:2s --out-of-order 0s", "--agg", "sum:" + MARKUP);
    }

    @Test
    void markupInAKeyAndAColumnNameStaysText() throws Exception {
        // The policy is a second defence, and the page must not need it.
        for (Path page : List.of(reportOfMarkup(), withoutPolicy(reportOfMarkup()))) {
            openQuietly(page, 1200, "light");
            assertThat(text("#keys bdi")).isEqualTo(MARKUP);
            assertThat(text("#table bdi")).isEqualTo(MARKUP);
            assertThat(text("#table th.number")).isEqualTo("sum_" + MARKUP);
            assertThat(text("#results .axis-title")).isEqualTo("sum_" + MARKUP);
            assertThat(tipAt("timeline", "late")).contains("Key: " + MARKUP);
            assertThat(browser.evaluate("document.images.length")).isEqualTo(0L);
            assertThat(browser.complaints()).isEmpty();
        }
    }

    @Test
    void theChecksNoticeMarkupThatIsNotText() throws Exception {
        Path unsafe = altered(
                withoutPolicy(reportOfMarkup()),
                "element('bdi', name)",
                "Object.assign(element('bdi'), { innerHTML: name.replace('alert', 'console.log') })");
        browser.open(unsafe, 1200, "light");
        assertThat(browser.evaluate("document.images.length")).isNotEqualTo(0L);
        assertThat(text("#keys bdi")).isNotEqualTo(MARKUP);
    }

    @Test
    void theChecksNoticeAnErrorAndAChartThatIsNotDrawn() throws Exception {
        browser.open(
                altered(
                        withoutPolicy(report(STREAM)),
                        "this.spec.draw(painter, this.layers)",
                        "console.error('planted')"),
                1200,
                "light");
        assertThat(browser.complaints()).anyMatch(complaint -> complaint.contains("planted"));
        assertThat(painted("timeline", "kept")).isZero();
    }

    @Test
    void thePolicyStopsARequestThatTheChecksWouldNotice() throws Exception {
        var hits = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            hits.incrementAndGet();
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
        try {
            String url = new URI(
                            "http",
                            null,
                            server.getAddress().getAddress().getHostAddress(),
                            server.getAddress().getPort(),
                            "/",
                            null,
                            null)
                    .toString();
            Path page = altered(report(STREAM), "<main>", "<main><img src=\"" + url + "\">");
            browser.open(page, 1200, "light");
            assertThat(hits).hasValue(0);
            assertThat(browser.complaints()).anyMatch(complaint -> complaint.contains("Content Security Policy"));

            browser.open(withoutPolicy(page), 1200, "light");
            assertThat(hits).hasPositiveValue();
            assertThat(browser.requests()).contains(url);
        } finally {
            server.stop(0);
        }
    }
}
