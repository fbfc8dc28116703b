package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.File;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A tab of headless Chromium, driven by the DevTools protocol. It notes what a page complains of and asks for. */
final class Browser implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("DevTools listening on (ws://\\S+)\\R");

    /** The keys on which the browser itself acts. */
    private static final Map<String, Integer> KEY_CODES = Map.of("Tab", 9, "Enter", 13, " ", 32);

    private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private final List<String> complaints = new ArrayList<>();
    private final List<String> requests = new ArrayList<>();
    private final Process process;
    private WebSocket socket;
    private String tab = "";
    private long calls;
    private boolean loaded;

    static Optional<Path> find() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of("chromium", "chromium-browser").map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    Browser(Path program, Path folder) throws Exception {
        var words = new ArrayList<>(List.of(
                program.toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--remote-debugging-port=0",
                "--user-data-dir=" + folder.resolve("profile"),
                "about:blank"));
        if (System.getProperty("user.name").equals("root")) {
            words.add("--no-sandbox");
        }
        Path log = folder.resolve("chromium.log");
        process = new ProcessBuilder(words)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            connect(log);
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    private void connect(Path log) throws Exception {
        Matcher address = ADDRESS.matcher("");
        while (!address.reset(Files.readString(log)).find()) {
            assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
            Thread.sleep(20);
        }
        var message = new StringBuilder();
        socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(URI.create(address.group(1)), new WebSocket.Listener() {
                    @Override
                    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
                        message.append(part);
                        if (last) {
                            messages.add(message.toString());
                            message.setLength(0);
                        }
                        from.request(1);
                        return null;
                    }
                })
                .get();
        Object target = call("Target.createTarget", "url", "about:blank").get("targetId");
        tab = (String) call("Target.attachToTarget", "targetId", target, "flatten", true)
                .get("sessionId");
        for (String domain : List.of("Page", "Runtime", "Log", "Network")) {
            call(domain + ".enable");
        }
        call("Emulation.setFocusEmulationEnabled", "enabled", true);
        // Neither UTC nor a zone that a test asks for.
        call("Emulation.setTimezoneOverride", "timezoneId", "Asia/Tokyo");
    }

    void open(Path page, int width, String scheme) throws Exception {
        call(
                "Emulation.setDeviceMetricsOverride",
                "width",
                width,
                "height",
                900,
                "deviceScaleFactor",
                1,
                "mobile",
                false);
        call(
                "Emulation.setEmulatedMedia",
                "features",
                List.of("{\"name\":\"prefers-color-scheme\",\"value\":" + json(scheme) + "}"));
        complaints.clear();
        requests.clear();
        loaded = false;
        call("Page.navigate", "url", page.toUri().toString());
        while (!loaded) {
            receive();
        }
        requests.removeIf(url -> url.equals(page.toUri().toString()) || url.startsWith("data:"));
        awaitPaint();
    }

    /** Console messages, exceptions and breaches of the page's policy. */
    List<String> complaints() {
        return complaints;
    }

    /** All but the page itself. */
    List<String> requests() {
        return requests;
    }

    Object evaluate(String script) throws Exception {
        Tree answer = call("Runtime.evaluate", "expression", script, "returnByValue", true, "awaitPromise", true);
        assertThat(answer.get("exceptionDetails")).as(script).isNull();
        return answer.get("result.value");
    }

    /** @param type {@code Moved}, {@code Pressed} or {@code Released} */
    void mouse(String type, double x, double y) throws Exception {
        call(
                "Input.dispatchMouseEvent",
                "type",
                "mouse" + type,
                "x",
                x,
                "y",
                y,
                "button",
                type.equals("Moved") ? "none" : "left",
                "clickCount",
                1);
        awaitPaint();
    }

    /** Presses and releases keys, one after another. A name is that of {@code KeyboardEvent.key}. */
    void press(String... keys) throws Exception {
        for (String key : keys) {
            String text = key.equals("Enter") ? "\r" : key.length() == 1 ? key : "";
            int code = KEY_CODES.getOrDefault(key, 0);
            call("Input.dispatchKeyEvent", "type", "keyDown", "key", key, "text", text, "windowsVirtualKeyCode", code);
            call("Input.dispatchKeyEvent", "type", "keyUp", "key", key, "windowsVirtualKeyCode", code);
            awaitPaint();
        }
    }

    void awaitPaint() throws Exception {
        evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done())))");
    }

    private Tree call(String method, Object... namesAndValues) throws Exception {
        var parameters = new StringJoiner(",", "{", "}");
        for (int i = 0; i < namesAndValues.length; i += 2) {
            parameters.add(json(namesAndValues[i]) + ":" + json(namesAndValues[i + 1]));
        }
        Long id = ++calls;
        String to = tab.isEmpty() ? "" : ",\"sessionId\":" + json(tab);
        socket.sendText("{\"id\":" + id + to + ",\"method\":" + json(method) + ",\"params\":" + parameters + "}", true)
                .get();
        while (true) {
            Tree message = receive();
            if (id.equals(message.get("id"))) {
                assertThat(message.get("error")).as(method).isNull();
                return message.at("result");
            }
        }
    }

    private static String json(Object value) {
        return value instanceof String text
                ? '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"'
                : value.toString();
    }

    private Tree receive() throws InterruptedException {
        Tree message = Tree.parse(messages.take());
        switch (String.valueOf(message.get("method"))) {
            case "Page.loadEventFired" -> loaded = true;
            case "Network.requestWillBeSent" -> requests.add((String) message.get("params.request.url"));
            case "Runtime.consoleAPICalled", "Runtime.exceptionThrown", "Log.entryAdded" ->
                complaints.add(String.valueOf(message.get("params")));
            default -> {}
        }
        return message;
    }

    @Override
    public void close() {
        List<ProcessHandle> all = Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}
