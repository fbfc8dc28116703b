package io.mullion.flink;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One Flink cluster on loopback, for all tests. It runs one job at a time. */
final class Cluster implements BeforeAllCallback, AfterEachCallback {
    private static final String LOOPBACK = "127.0.0.1";

    private static MiniCluster flink;

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        if (flink != null) {
            return;
        }
        Configuration config = new Configuration()
                .set(RestOptions.ADDRESS, LOOPBACK)
                .set(RestOptions.BIND_ADDRESS, LOOPBACK)
                .set(RestOptions.BIND_PORT, "0")
                .set(JobManagerOptions.BIND_HOST, LOOPBACK)
                .set(TaskManagerOptions.HOST, LOOPBACK)
                .set(TaskManagerOptions.BIND_HOST, LOOPBACK)
                .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(256))
                .set(CheckpointingOptions.FS_SMALL_FILE_THRESHOLD, MemorySize.ofMebiBytes(1));
        flink = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(config)
                .setNumSlotsPerTaskManager(3)
                .build());
        context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).put(Cluster.class, flink);
        flink.start();
    }

    /** A test that fails must not leave its job in the next one's slots. */
    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        for (var job : flink.listJobs().get()) {
            if (!job.getJobState().isGloballyTerminalState()) {
                cancel(job.getJobId());
            }
        }
    }

    static Configuration config(String backend, int parallelism) {
        return new Configuration()
                .set(StateBackendOptions.STATE_BACKEND, backend)
                .set(CoreOptions.DEFAULT_PARALLELISM, parallelism);
    }

    /** Starts a job from a savepoint, or for null from nothing. */
    static JobID start(StreamExecutionEnvironment env, String savepoint) throws Exception {
        return start(env, savepoint, false);
    }

    private static JobID start(StreamExecutionEnvironment env, String savepoint, boolean inPart) throws Exception {
        JobGraph graph = env.getStreamGraph().getJobGraph();
        if (savepoint != null) {
            graph.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(savepoint, inPart));
        }
        Script.HALTED.drainPermits();
        return flink.submitJob(graph).get().getJobID();
    }

    static void run(StreamExecutionEnvironment env, String savepoint) throws Exception {
        awaitEnd(start(env, savepoint));
    }

    /** Runs a job that has only some of a savepoint's operators. */
    static void runPart(StreamExecutionEnvironment env, String savepoint) throws Exception {
        awaitEnd(start(env, savepoint, true));
    }

    private static void awaitEnd(JobID job) throws Exception {
        flink.requestJobResult(job).get().toJobExecutionResult(Cluster.class.getClassLoader());
    }

    static void cancel(JobID job) throws Exception {
        flink.cancelJob(job).get();
        flink.requestJobResult(job).get();
    }

    /** Waits for a condition, or throws what the job has failed with. */
    static void await(JobID job, Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            if (flink.getJobStatus(job).get().isGloballyTerminalState()) {
                awaitEnd(job);
                throw new AssertionError("The job has ended too early.");
            }
            Thread.sleep(10);
        }
    }

    /** Stops a job with a canonical savepoint once its script has halted, and returns the savepoint's path. */
    static String save(JobID job, Path folder) throws Exception {
        return save(job, folder, SavepointFormatType.CANONICAL);
    }

    static String save(JobID job, Path folder, SavepointFormatType format) throws Exception {
        await(job, Script.HALTED::tryAcquire);
        await(job, () -> isRunning(job));
        String savepoint = flink.stopWithSavepoint(job, folder.toUri().toString(), false, format)
                .get();
        awaitEnd(job);
        return savepoint;
    }

    private static boolean isRunning(JobID job) throws Exception {
        for (var vertex : flink.getExecutionGraph(job).get().getAllExecutionVertices()) {
            if (vertex.getExecutionState() != ExecutionState.RUNNING) {
                return false;
            }
        }
        return true;
    }
}
