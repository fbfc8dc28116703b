package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of the report's page share: one browser for each class, and ways to look at a page in it. */
@Timeout(180)
@Tag("slow")
abstract class ReportInChromium {
    static final String SALES = "../samples/sales.csv --agg sum:amount ";
    static final String STREAM = SALES + "--time time --key shop --window tumbling:30m --out-of-order 5m";

    @TempDir
    static Path folder;

    static Workspace here;
    static Browser browser;
    static int pages;

    @BeforeEach
    void start() throws Exception {
        Optional<Path> chromium = Browser.find();
        assumeTrue(chromium.isPresent() || Boolean.getBoolean("chromium.required"), "chromium is not on the PATH");
        if (browser == null) {
            here = new Workspace(folder);
            browser =
                    new Browser(chromium.orElseThrow(() -> new AssertionError("chromium is not on the PATH")), folder);
        }
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
            browser = null;
        }
    }

    static Path report(String flags, String... more) {
        Path page = here.path("page" + ++pages + ".html");
        var words = new ArrayList<>(here.arguments(flags));
        words.addAll(List.of(more));
        Outcome.running("--report " + page, words.toArray()).lines();
        return page;
    }

    static void openQuietly(Path page, int width, String scheme) throws Exception {
        browser.open(page, width, scheme);
        assertThat(browser.complaints()).isEmpty();
        assertThat(browser.requests()).isEmpty();
    }

    static String text(String selector) throws Exception {
        return (String) browser.evaluate("document.querySelector('" + selector + "')?.innerText ?? ''");
    }

    /** How many pixels of the first chart in a section have a colour of the style sheet, and their middle in the window. */
    static Tree pixels(String section, String tone) throws Exception {
        return new Tree(browser.evaluate("""
                ((canvas, tone) => {
                  canvas.scrollIntoView({ block: 'center' });
                  const wanted = parseInt(getComputedStyle(canvas).getPropertyValue('--' + tone).slice(1), 16);
                  // Chromium would complain of repeated reads from the page's own canvas.
                  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
                  copy.drawImage(canvas, 0, 0);
                  const cells = copy.getImageData(0, 0, canvas.width, canvas.height).data;
                  let [count, x, y] = [0, 0, 0];
                  for (let i = 0; i < cells.length; i += 4) {
                    if (cells[i + 3] === 255 && (cells[i] << 16 | cells[i + 1] << 8 | cells[i + 2]) === wanted) {
                      [count, x, y] = [count + 1, x + i / 4 %% canvas.width, y + i / 4 / canvas.width];
                    }
                  }
                  const box = canvas.getBoundingClientRect();
                  return { count, x: Math.round(box.x + x / (count || 1)), y: Math.round(box.y + y / (count || 1)) };
                })(document.querySelector('#%s canvas'), '%s')
                """.formatted(section, tone)));
    }

    static long painted(String section, String tone) throws Exception {
        return pixels(section, tone).number("count");
    }

    static String tipAt(String section, String tone) throws Exception {
        Tree mark = pixels(section, tone);
        browser.mouse("Moved", (double) mark.number("x"), (double) mark.number("y"));
        return text(".tip");
    }

    /** Clicks with the mouse, so a control that is covered or has no size fails. */
    static void click(String selector) throws Exception {
        Tree box = boxOf(selector);
        clickAt(box.number("x"), box.number("y"));
    }

    static void clickAt(long x, long y) throws Exception {
        for (String type : List.of("Moved", "Pressed", "Released")) {
            browser.mouse(type, (double) x, (double) y);
        }
    }

    /** Scrolls to an element, and returns its middle and its width. */
    static Tree boxOf(String selector) throws Exception {
        return new Tree(browser.evaluate("""
                (target => {
                  target.scrollIntoView({ block: 'center' });
                  const { x, y, width, height } = target.getBoundingClientRect();
                  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2), width: Math.round(width) };
                })(document.querySelector('%s'))
                """.formatted(selector)));
    }
}
