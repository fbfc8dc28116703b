package io.mullion.examples.flink;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** A Flink session cluster on loopback, one JVM for each part. All its files and logs go into one folder. */
final class Cluster implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    /** Long, since it only has to end a run that hangs. */
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /**
     * No start script works out the memory, so all of it is given. Either TaskManager has room for the whole job. The
     * time-outs are long, for a busy machine; a dead TaskManager is still noticed at once, as heartbeats fail to be sent.
     */
    private static final String CONFIG = """
            jobmanager.rpc.address: %1$s
            jobmanager.bind-host: %1$s
            taskmanager.host: %1$s
            taskmanager.bind-host: %1$s
            rest.address: %1$s
            rest.bind-address: %1$s
            jobmanager.rpc.port: %2$d
            rest.port: %3$d
            execution.checkpointing.dir: %4$s
            jobmanager.memory.process.size: 1g
            taskmanager.cpu.cores: 1
            taskmanager.memory.task.heap.size: 256m
            taskmanager.memory.task.off-heap.size: 0m
            taskmanager.memory.framework.heap.size: 128m
            taskmanager.memory.framework.off-heap.size: 128m
            taskmanager.memory.network.min: 64m
            taskmanager.memory.network.max: 64m
            taskmanager.memory.managed.size: 128m
            taskmanager.memory.jvm-metaspace.size: 256m
            taskmanager.memory.jvm-overhead.min: 192m
            taskmanager.memory.jvm-overhead.max: 192m
            taskmanager.numberOfTaskSlots: 2
            taskmanager.load-balance.mode: SLOTS
            parallelism.default: 2
            restart-strategy.type: fixed-delay
            restart-strategy.fixed-delay.attempts: 20
            restart-strategy.fixed-delay.delay: 2 s
            heartbeat.interval: 1000
            heartbeat.timeout: 120000
            pekko.ask.timeout: 2 min
            pekko.lookup.timeout: 2 min
            client.timeout: 5 min
            web.refresh-interval: 200
            """;

    private final Path lib;
    private final Path folder;
    private final Processes processes = new Processes();
    private final Map<String, Process> servers = new HashMap<>();
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final ObjectMapper json = new ObjectMapper();
    private final int restPort;

    /** The jars in {@code lib} are the whole class path. */
    Cluster(Path lib, Path folder) throws IOException {
        this.lib = lib;
        this.folder = folder;
        InetAddress loopback = InetAddress.getAllByName(HOST)[0];
        try (var rpc = new ServerSocket(0, 1, loopback);
                var rest = new ServerSocket(0, 1, loopback)) {
            restPort = rest.getLocalPort();
            Files.writeString(
                    folder.resolve("config.yaml"),
                    CONFIG.formatted(
                            HOST,
                            rpc.getLocalPort(),
                            restPort,
                            folder.resolve("checkpoints").toUri()));
        }
    }

    void start(String... taskManagers) throws Exception {
        serve("jobmanager", "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint");
        for (String id : taskManagers) {
            serve(id, "org.apache.flink.runtime.taskexecutor.TaskManagerRunner", "-D", "taskmanager.resource-id=" + id);
        }
        await("the TaskManagers", () -> read("/overview").path("taskmanagers").asInt() == taskManagers.length);
    }

    private void serve(String name, String mainClass, String... options) throws IOException {
        List<String> args = new ArrayList<>(List.of("--configDir", folder.toString()));
        args.addAll(List.of(options));
        servers.put(name, launch(name, mainClass, args));
    }

    /** Submits a jar as {@code flink run} does, and returns the REST path of its job. */
    String submit(Path jar, String... jobArgs) throws Exception {
        List<String> args = new ArrayList<>(List.of("run", "--detached", jar.toString()));
        args.addAll(List.of(jobArgs));
        Process client = launch("client", "org.apache.flink.client.cli.CliFrontend", args);
        await("the client", () -> !client.isAlive());
        if (client.exitValue() != 0) {
            throw new AssertionError("The client could not submit the job");
        }
        return "/jobs/" + read("/jobs").requiredAt("/jobs/0/id").asText();
    }

    private Process launch(String name, String mainClass, List<String> args) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
                "-Dorg.slf4j.simpleLogger.showDateTime=true",
                "-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS",
                "-cp",
                lib + File.separator + "*",
                mainClass));
        command.addAll(args);
        var builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".log").toFile());
        builder.environment().put("FLINK_CONF_DIR", folder.toString());
        return processes.start(builder);
    }

    void kill(String taskManager) {
        Processes.kill(servers.remove(taskManager));
    }

    /** Polls until a condition holds. It gives up at once if a server has died of itself. */
    void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.call()) {
            servers.forEach((name, server) -> {
                if (!server.isAlive()) {
                    throw new AssertionError(name + " exited with " + server.exitValue() + " in the wait for " + what);
                }
            });
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("Gave up waiting for " + what);
            }
            Thread.sleep(250);
        }
    }

    /** Returns an answer of the REST API, asking again while there is none. */
    JsonNode read(String path) throws Exception {
        JsonNode[] answer = new JsonNode[1];
        await("an answer to " + path, () -> {
            answer[0] = get(path);
            return !answer[0].isMissingNode();
        });
        return answer[0];
    }

    private JsonNode get(String path) throws InterruptedException {
        var request = HttpRequest.newBuilder(URI.create("http://" + HOST + ":" + restPort + path))
                .timeout(Duration.ofSeconds(30))
                .build();
        try {
            var response = http.send(request, HttpResponse.BodyHandlers.ofString());
            return response.statusCode() == 200 ? json.readTree(response.body()) : json.missingNode();
        } catch (IOException notYetListening) {
            return json.missingNode();
        }
    }

    @Override
    public void close() {
        processes.close();
    }
}
