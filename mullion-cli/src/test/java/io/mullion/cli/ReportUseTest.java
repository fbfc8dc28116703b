package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The page of {@code --report}, used with the mouse and the keyboard. */
class ReportUseTest extends ReportInChromium {
    private static final Instant MONDAY = Instant.parse("2024-03-04T00:00:00Z");

    @AfterEach
    void nothingWentWrong() {
        if (browser != null) {
            assertThat(browser.complaints()).isEmpty();
        }
    }

    private static Path reportOn(int rows, IntFunction<String> row, String flags) throws IOException {
        Files.writeString(
                here.path("in.csv"),
                IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", "t,k,v\n", "\n")));
        return report("@in.csv --time t --key k --agg sum:v " + flags);
    }

    /** Each hour of a day has one row for each of the keys k0 to k50. Its value is 100 times the key, plus the hour. */
    private static Path fiftyOneKeys() throws IOException {
        return reportOn(
                24 * 51,
                i -> MONDAY.plusSeconds(i / 51 * 3600L + i % 51) + ",k" + i % 51 + "," + (i % 51 * 100 + i / 51),
                "--window tumbling:1h --out-of-order 0s");
    }

    private static void focus(String selector) throws Exception {
        // After a key, the browser shows the focus as it does for a keyboard user.
        browser.press("Shift");
        browser.evaluate("document.querySelector('" + selector + "').focus()");
        browser.awaitPaint();
    }

    private static boolean hasFocus(String selector) throws Exception {
        return (Boolean) browser.evaluate("document.activeElement.matches('" + selector + "')");
    }

    private static void tabTo(String selector) throws Exception {
        for (int i = 0; i < 80 && !hasFocus(selector); i++) {
            browser.press("Tab");
        }
        assertThat(hasFocus(selector)).as("Tab reaches %s", selector).isTrue();
    }

    private static void filter(String section, String words) throws Exception {
        focus(section + " .filter input");
        browser.evaluate("document.activeElement.select()");
        browser.press(words.split("", words.length()));
    }

    /** The lines of a section's table, with a bar between cells. */
    private static List<String> lines(String section) throws Exception {
        return new Tree(browser.evaluate("""
                ({ lines: [...document.querySelectorAll('%s tr:has(td)')]
                  .map(line => [...line.cells].map(cell => cell.textContent).join('|')) })
                """.formatted(section)))
                .list("lines").stream().map(line -> (String) line.value()).toList();
    }

    /** Drags across a section's first chart, between two shares of its width. */
    private static void drag(String section, double from, double to) throws Exception {
        Tree box = boxOf(section + " .u-over");
        double y = (double) box.number("y");
        browser.mouse("Moved", box.number("x") + (from - 0.5) * box.number("width"), y);
        browser.mouse("Pressed", box.number("x") + (from - 0.5) * box.number("width"), y);
        browser.mouse("Moved", box.number("x") + (to - 0.5) * box.number("width"), y);
        browser.mouse("Released", box.number("x") + (to - 0.5) * box.number("width"), y);
    }

    /** Has the page drawn again, and returns each text of a section's canvases: its middle, and whether it is cut. */
    private static List<Tree> canvasTexts(String section) throws Exception {
        return new Tree(browser.evaluate("""
                (async () => {
                  const [texts, context] = [[], CanvasRenderingContext2D.prototype];
                  const fillText = context.fillText;
                  context.fillText = function (text, x, y) {
                    const { width } = this.measureText(text);
                    const left = this.getTransform().e + x - width * ({ center: 0.5, right: 1 }[this.textAlign] ?? 0);
                    if (this.canvas.closest('%s')) {
                      texts.push({ text, x: Math.round(this.canvas.getBoundingClientRect().x + left + width / 2),
                        cut: left < 0 || left + width > this.canvas.width });
                    }
                    fillText.call(this, text, x, y);
                  };
                  select({});
                  await new Promise(requestAnimationFrame);
                  context.fillText = fillText;
                  return { texts };
                })()
                """.formatted(section))).list("texts");
    }

    private static List<String> axisLabels(String section) throws Exception {
        return canvasTexts(section).stream()
                .map(text -> (String) text.get("text"))
                .toList();
    }

    @Test
    void theTableHasEachResultWithItsFiringAndCanBeFiltered() throws Exception {
        openQuietly(report(STREAM), 1200, "light");
        assertThat(lines("#table")).hasSize(11);

        filter("#table", "HARBOUR 7.3");
        // Row 5 is at 08:44:29, and the watermark is 5 minutes and a millisecond behind it.
        assertThat(lines("#table"))
                .containsExactly("harbour|2024-03-04 08:00:00 to 08:30:00|7.3"
                        + "|The watermark reached the window’s end|5|2024-03-04 08:39:28.999");
        filter("#table", "input ended");
        assertThat(lines("#table")).containsExactly("harbour|2024-03-04 10:30:00 to 11:00:00|3.2|The input ended||");
        filter("#table", "airport");
        assertThat(text("#table .pager")).isEqualTo("No result matches.");
    }

    @Test
    void theTableHasEveryFiringOfAWindowAndTheChartItsLast() throws Exception {
        openQuietly(report(STREAM + " --lateness 1h"), 1200, "light");
        filter("#table", "station 09:30:00 10:00:00");
        assertThat(lines("#table"))
                .satisfiesExactly(
                        line -> assertThat(line).contains("|2.6|on time|"),
                        line -> assertThat(line).contains("|6.5|late|A row came after the window’s end|14|"));
        focus("#results .chart");
        browser.press("End", "ArrowLeft", "ArrowLeft");
        assertThat(text(".tip")).contains("09:00:00 to 09:30:00");
        browser.press("ArrowRight");
        assertThat(text(".tip")).contains("sum_amount: 6.5");
    }

    @Test
    void theKeyboardAloneReadsEveryChart() throws Exception {
        openQuietly(report(STREAM), 1200, "light");
        tabTo("#timeline .chart");
        assertThat(text(".tip")).contains("Row 1", "08:02:11");
        browser.press("End", "ArrowLeft");
        assertThat(text(".tip")).contains("Row 14: late", "All its windows had closed");
        browser.press("ArrowDown", "Home");
        assertThat(text(".tip")).contains("08:00:00 to 08:30:00", "The watermark reached", "After row: 5");

        tabTo("#results .chart");
        browser.press("ArrowRight");
        assertThat(text(".tip")).contains("station", "sum_amount: 7.5", "08:30:00 to 09:00:00");
        browser.press("ArrowDown");
        assertThat(text(".tip")).contains("harbour", "sum_amount: 2.6");
        assertThat(text("#announcement")).contains("harbour", "sum_amount: 2.6");

        tabTo("#disorder .chart");
        browser.press("End");
        assertThat(text(".tip")).contains("Over 30 min, up to 1 h behind", "1 row, of which 1 late");
    }

    @Test
    void theKeyboardsCursorTakesAZoomedChartAlong() throws Exception {
        openQuietly(fiftyOneKeys(), 1200, "light");
        focus("#results .chart");
        browser.press("+", "+");
        assertThat(axisLabels("#results")).contains("01:00").doesNotContain("23:00");
        browser.press("End");
        assertThat(text(".tip")).contains("k0", "sum_v: 23");
        assertThat(axisLabels("#results")).contains("23:00").doesNotContain("01:00");
    }

    @Test
    void aButtonKeepsTheFocusWhenItHasDoneItsWork() throws Exception {
        openQuietly(report(STREAM), 1200, "light");
        for (String button : List.of("#timeline .reset", "#results .reset", "#selection .buttons button")) {
            click("#timeline [aria-label=\"Zoom in\"]");
            assertThat(text(".period")).isNotEqualTo("The whole run");
            focus(button);
            browser.press("Enter");
            assertThat(text(".period")).isEqualTo("The whole run");
            assertThat(hasFocus(button)).as(button).isTrue();
        }
        for (String control : List.of("#results .keys button", "#keys button.key", "#keys [type=checkbox]")) {
            focus(control);
            browser.press(" ");
            assertThat(hasFocus(control)).as(control).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/New_York"})
    void aDaysPointStandsOverItsOwnDate(String zone) throws Exception {
        openQuietly(
                reportOn(
                        10,
                        i -> MONDAY.plusSeconds(86_400L * i + 43_200) + ",a," + (4 + i),
                        "--window calendar:day --zone " + zone),
                1200,
                "light");
        focus("#results .chart");
        browser.press("End", "ArrowLeft");
        assertThat(text(".tip")).contains("sum_v: 12");
        assertFocusedResultStandsOver("2024-03-12");
    }

    private void assertFocusedResultStandsOver(String date) throws Exception {
        long point = boxOf("#results .ring").number("x");
        assertThat(canvasTexts("#results"))
                .filteredOn(label -> label.get("text").equals(date))
                .singleElement()
                .satisfies(label -> assertThat(label.number("x")).isCloseTo(point, within(2L)));
    }

    /** New York's clocks went forward on 10 March, so that day had 23 hours. */
    @ParameterizedTest
    @CsvSource({
        "cumulative:14d/1d --offset 4d, UTC",
        "cumulative:month/1d, UTC",
        "cumulative:month/1d, America/New_York"
    })
    void aCumulativeWindowStandsOverItsLastStep(String window, String zone) throws Exception {
        openQuietly(
                reportOn(
                        10,
                        i -> MONDAY.plusSeconds(86_400L * i + 43_200) + ",a,1",
                        "--window " + window + " --zone " + zone),
                1200,
                "light");
        focus("#results .chart");
        browser.press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight");
        browser.press("ArrowRight", "+", "+");
        assertThat(text(".tip")).contains("sum_v: 7");
        assertFocusedResultStandsOver("2024-03-10");
    }

    @Test
    void showingAFiringLeavesTheTableAsItIs() throws Exception {
        openQuietly(fiftyOneKeys(), 1200, "light");
        filter("#table", "k50");
        click("#table .why");
        assertThat(axisLabels("#timeline")).doesNotContain("1,000");
        assertThat(text(".period")).isEqualTo("The whole run");
        assertThat(text("#table .pager")).contains("of 24 results");
    }

    @Test
    void theTableSaysWhatTheSelectionHides() throws Exception {
        openQuietly(fiftyOneKeys(), 1200, "light");
        assertThat(text("#table .notice")).isEmpty();
        drag("#results", 0.45, 0.55);
        assertThat(text("#table .notice")).contains("hides 1,122 of the 1,224 results");
        click("#table .notice button");
        assertThat(text("#table .pager")).contains("of 1,224 results");
        assertThat(text("#table .notice")).isEmpty();
    }

    @Test
    void aZoomCarriesOverWhenCountWindowsTakeSortedRows() throws Exception {
        // The rows come backwards, one for each minute, and the value is the minute. Window n sums to 100n - 55.
        openQuietly(
                reportOn(200, i -> MONDAY.plusSeconds(60L * (199 - i)) + ",a," + (199 - i), "--window count:10"),
                1200,
                "light");
        drag("#results", 0.45, 0.55);
        // A chart of results shows no fewer than four of them.
        assertThat(lines("#table").stream().map(line -> line.split("\\|", -1)[2]))
                .containsExactly("845", "945", "1,045", "1,145");
        assertThat(axisLabels("#timeline")).contains("100").doesNotContain("20", "180");

        click("#timeline .reset");
        // These are the first 25 rows or so, which have the last minutes.
        drag("#timeline", 0.005, 0.135);
        assertThat(lines("#table").stream().map(line -> line.split("\\|", -1)[1]))
                .containsExactly("18", "19", "20");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--window count:100", "--window tumbling:1s --having sum_v>0 --out-of-order 0s"})
    void aRowWithoutAResultSaysSo(String flags) throws Exception {
        openQuietly(reportOn(4, i -> MONDAY.plusSeconds(i) + ",a," + i, flags), 1200, "light");
        focus("#timeline .chart");
        browser.press("Enter");
        assertThat(text("#timeline .picked"))
                .contains("Row 1", "The page has no result")
                .doesNotContain("Show in the table");
    }

    @Test
    void aKeysNameKeepsTheFocusFarIntoTheTable() throws Exception {
        openQuietly(fiftyOneKeys(), 1200, "light");
        browser.evaluate("resultTable.update(90)");
        focus("#table button.key");
        String line = lines("#table").get(0);
        for (String total : List.of("of 24 results", "of 1,224 results")) {
            browser.press("Enter");
            assertThat(text("#table .pager")).contains(total);
            assertThat(hasFocus("#table button.key")).isTrue();
            assertThat(text("#table tr:focus-within").replaceAll("\\s", "")).isEqualTo(line.replaceAll("[\\s|]", ""));
        }
    }

    @Test
    void eightComparedKeysAllLookDifferent() throws Exception {
        openQuietly(fiftyOneKeys(), 1200, "light");
        for (int line = 2; line <= 9; line++) {
            click("#keys tr:nth-child(" + line + ") [type=checkbox]");
        }
        assertThat(browser.evaluate("""
                new Set([...document.querySelectorAll('#results .keys .swatch')].map(swatch => getComputedStyle(swatch))
                  .map(style => style.backgroundColor + style.transform + style.clipPath)).size
                """)).isEqualTo(8L);
    }

    @Test
    void labelsWithMillisecondsAreNotCut() throws Exception {
        openQuietly(reportOn(400, i -> MONDAY.plusMillis(i) + ",a,1", "--window tumbling:1ms"), 1200, "light");
        // This puts a tick on each edge of the chart.
        browser.evaluate("""
                (() => {
                  const fitted = ChartGroup.prototype.fitted;
                  ChartGroup.prototype.fitted = () => [%d, %d];
                  document.querySelector('#results [aria-label="Zoom in"]').click();
                  ChartGroup.prototype.fitted = fitted;
                })()
                """.formatted(MONDAY.toEpochMilli() + 100, MONDAY.toEpochMilli() + 200));
        assertThat(axisLabels("#results")).contains("00:00:00.100", "00:00:00.200");
        assertThat(canvasTexts("#results")).noneMatch(label -> (Boolean) label.get("cut"));
    }

    @ParameterizedTest
    @CsvSource({"2025-03-04T03:20:00Z, --max-jump", "2024-03-07T03:20:00Z, --max-jump", "1970-01-01T00:00:00Z, --where"
    })
    void theAdviceOnAWrongTimeNamesTheRow(String time, String cure) throws Exception {
        openQuietly(
                reportOn(
                        60,
                        i -> (i == 20 ? time : MONDAY.plusSeconds(600L * i)) + ",a,1",
                        "--window tumbling:1h --out-of-order 1m"),
                1200,
                "light");
        assertThat(text("#accounting")).contains("Row 21 has the time " + time.substring(0, 10));
        assertThat(text("#accounting .flag")).isEqualTo(cure);
    }

    @Test
    void disorderIsEstimatedOnlyFromEnoughRows() throws Exception {
        // One row in 500 has the rare key, and the page has about one row in four.
        openQuietly(
                reportOn(
                        50_000,
                        i -> MONDAY.plusSeconds(i - i % 2 * 5) + (i % 500 == 1 ? ",rare,1" : ",usual,1"),
                        "--window tumbling:1h --out-of-order 1m"),
                1200,
                "light");
        click("#results .keys button:nth-child(2)");
        assertThat(text("#disorder")).contains("too few").doesNotContain("came after");
        assertThat(painted("disorder", "behind")).isZero();
        click("#results .keys button");
        assertThat(text("#disorder")).contains("came after", "estimates");
        assertThat(painted("disorder", "behind")).isPositive();
    }

    @Test
    void barsAndTheTableHaveExactValues() throws Exception {
        List<String> values = List.of("87820.23", "-9007199254740993", "0.000012345678");
        openQuietly(reportOn(3, i -> MONDAY + ",k" + i + "," + values.get(i), "--window global"), 1200, "light");
        assertThat(lines("#results"))
                .containsExactly("k0||87,820.23", "k1||-9,007,199,254,740,993", "k2||0.000012345678");
        filter("#table", "87820.23");
        assertThat(lines("#table")).containsExactly("k0|1|87,820.23|The input ended");
        click("#results .bars .link");
        assertThat(text("#results .picked")).contains("sum_v: 87,820.23", "The input ended");
    }

    @Test
    void timesInARepeatedHourHaveTheirOffset() throws Exception {
        // At 06:00 UTC, New York's clocks went from 02:00 back to 01:00.
        Instant midnight = Instant.parse("2024-11-03T04:00:00Z");
        openQuietly(
                reportOn(
                        4,
                        i -> midnight.plusSeconds(3600L * i + 1800) + ",a,1",
                        "--window tumbling:1h --zone America/New_York"),
                1200,
                "light");
        assertThat(lines("#table").stream().map(line -> line.split("\\|", -1)[1]))
                .containsExactly(
                        "2024-11-03 00:00:00 to 01:00:00 -04:00",
                        "2024-11-03 01:00:00 -04:00 to 01:00:00 -05:00",
                        "2024-11-03 01:00:00 -05:00 to 02:00:00",
                        "2024-11-03 02:00:00 to 03:00:00");
        assertThat(axisLabels("#results")).containsSubsequence("01:00", "-04:00", "01:00", "-05:00", "02:00");
        focus("#timeline .chart");
        browser.press("ArrowRight", "ArrowRight");
        assertThat(text(".tip")).contains("Time: 2024-11-03 01:30:00 -05:00");
    }

    @Test
    void anyKeyIsIsolatedByOneClickAndCarriesOver() throws Exception {
        openQuietly(fiftyOneKeys(), 1200, "light");
        assertThat(text("#keys .pager")).contains("of 51 keys");
        assertThat(painted("results", "key1")).isPositive();

        filter("#keys", "k50");
        click("#keys button.key");
        assertThat(painted("results", "key1")).isZero();
        assertThat(lines("#table")).allMatch(line -> line.startsWith("k50|"));
        assertThat(text("#table .pager")).contains("of 24 results");
        focus("#results .chart");
        assertThat(text(".tip")).contains("k50", "sum_v: 5,000");
        focus("#timeline .chart");
        browser.press("ArrowRight");
        assertThat(text(".tip")).contains("Row 102", "Key: k50");

        filter("#keys", "k49");
        click("#keys [type=checkbox]");
        assertThat(text("#table .pager")).contains("of 48 results");
        assertThat(painted("results", "key1")).isPositive();
        click("#selection .buttons button");
        assertThat(text("#table .pager")).contains("of 1,224 results");
    }

    @Test
    void theMenuAndTheLegendIsolateAKeyAlsoInTheChartOfDisorder() throws Exception {
        openQuietly(report(STREAM), 1200, "light");
        click("#selection select");
        click("#selection option[value=\"1\"]");
        assertThat(lines("#table")).hasSize(6).allMatch(line -> line.startsWith("harbour|"));
        assertThat(text("#disorder")).contains("1 of 7 rows");
        assertThat(painted("disorder", "late")).isZero();
        assertThat(painted("timeline", "late")).isZero();

        click("#results .keys button");
        assertThat(lines("#table")).hasSize(5).allMatch(line -> line.startsWith("station|"));
        assertThat(painted("disorder", "late")).isPositive();
        click("#results .keys button");
        assertThat(lines("#table")).hasSize(11);
    }

    @Test
    void aZoomCarriesOverInBothDirections() throws Exception {
        openQuietly(fiftyOneKeys(), 1200, "light");
        // The axis reaches from 00:00 to 23:00, so its middle tenth has the points of 11:00 and 12:00.
        drag("#results", 0.45, 0.55);
        assertThat(text(".period")).isEqualTo("2024-03-04 11:00:00 to 13:00:00");
        assertThat(text("#table .pager")).contains("of 102 results");
        assertThat(axisLabels("#timeline")).contains("12:00", "600").doesNotContain("06:00", "200");

        click("#timeline .reset");
        // This ends near row 85. Rows 52 to 102 are in the first minute of the second hour.
        drag("#timeline", 0.005, 0.08);
        assertThat(text(".period")).startsWith("2024-03-04 00:00:00 to 01:00:");
        assertThat(axisLabels("#results")).contains("01:00").doesNotContain("04:00");
    }

    @Test
    void aPickedRowLeadsToItsResults() throws Exception {
        openQuietly(report(STREAM), 1200, "light");
        assertThat(painted("results", "picked")).isZero();
        Tree late = pixels("timeline", "late");
        clickAt(late.number("x"), late.number("y"));
        assertThat(text("#timeline .picked")).contains("Row 14: late");
        assertThat(painted("results", "picked")).isPositive();
        click("#timeline .lead-on");
        assertThat(hasFocus("#table .marked .why")).isTrue();
        assertThat(text("#table .marked")).contains("station", "09:30:00 to 10:00:00");
    }

    @Test
    void aResultLeadsToWhyItFired() throws Exception {
        openQuietly(fiftyOneKeys(), 1200, "light");
        focus("#results .chart");
        browser.press("ArrowRight", "Enter", "Tab");
        assertThat(text("#results .picked")).contains("k0", "sum_v: 1", "The watermark reached", "After row: 103");
        browser.press("Enter");
        assertThat(hasFocus("#timeline .chart")).isTrue();
        assertThat(text("#timeline .tip")).contains("01:00:00 to 02:00:00", "After row: 103", "51 results");

        click("#selection .buttons button");
        filter("#table", "k50 5,023");
        click("#table .why");
        assertThat(text("#timeline .tip")).contains("2024-03-04 23:00:00 to 2024-03-05 00:00:00", "The input ended");
    }

    @Test
    void theAdviceOnLateRowsCanBeTyped() throws Exception {
        openQuietly(report(STREAM), 1200, "light");
        // Row 14 is 39 min 43 s behind.
        String flag = text("#accounting .flag");
        assertThat(flag).isEqualTo("--out-of-order 40m");

        openQuietly(report(STREAM.replace("--out-of-order 5m", flag)), 1200, "light");
        assertThat(lines("#accounting"))
                .containsExactly("In windows that fired|15|100%", "Late, and in no result|0|0%");
    }

    @ParameterizedTest
    @CsvSource({"tumbling:1h, 3600", "tumbling:1h, 36000", "session:1m, 3600"})
    void zoomingBetweenTwoPointsShowsThemBoth(String window, long secondsApart) throws Exception {
        openQuietly(
                reportOn(4, i -> MONDAY.plusSeconds(secondsApart * i) + ",a," + (500 + i), "--window " + window),
                1200,
                "light");
        drag("#results", 0.45, 0.55);
        assertThat(painted("results", "key0")).isPositive();
        assertThat(lines("#table").stream().map(line -> line.split("\\|", -1)[2]))
                .containsExactly("501", "502");
        for (int i = 0; i < 8; i++) {
            click("#results [aria-label=\"Zoom in\"]");
            assertThat(painted("results", "key0")).isPositive();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"calendar:day", "global"})
    void nothingIsCutOnANarrowScreen(String window) throws Exception {
        String key = "warehouse_north_east_loading_dock_temperature_sensor_behind_the_second_door_";
        openQuietly(
                reportOn(
                        60,
                        i -> MONDAY.plusSeconds(i == 50 ? 0 : 43_200L * i) + "," + key + i % 2 + ",1234567.891",
                        "--out-of-order 1h --zone America/Argentina/Buenos_Aires --window " + window),
                360,
                "light");
        click("#keys button.key");
        click("#table .why");

        assertThat(canvasTexts("main")).isNotEmpty().noneMatch(label -> (Boolean) label.get("cut"));
        assertThat(text("#keys bdi")).isEqualTo(key + 0);
        assertThat(browser.evaluate("""
                [...document.querySelectorAll('bdi, select, .axis-title, .scroll, .tip, .picked, .period')]
                  .filter(part => part.scrollWidth > part.clientWidth + 1 || part.getBoundingClientRect().right > innerWidth)
                  .map(part => part.outerHTML.slice(0, 200))
                """)).isEqualTo(List.of());
        assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
    }
}
