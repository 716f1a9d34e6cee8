import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.common.InvalidProgramException;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;

/** Calls {@code judge()} on each class, and writes what it returns and what Flink threw: {@code Probe NAMES_FILE ANSWERS_FILE}. */
public final class Probe {

    public interface Job {
        void build(StreamExecutionEnvironment env) throws Exception;
    }

    private static String trace;

    public static void main(String[] args) throws Exception {
        List<String> answers = new ArrayList<>();
        for (String name : Files.readAllLines(Path.of(args[0]))) {
            Object answer;
            trace = "";
            try {
                answer = Class.forName(name).getMethod("judge").invoke(null);
            } catch (InvocationTargetException e) {
                answer = "broken: " + e.getCause();
            }
            answers.add("{\"outcome\": " + Json.quote(answer.toString()) + ", \"trace\": " + Json.quote(trace) + "}");
        }
        Files.write(Path.of(args[1]), answers);
        System.exit(0);
    }

    private static String thrown(String outcome, Exception failure) {
        trace = ExceptionUtils.stringifyException(failure);
        return outcome;
    }

    public static StreamExecutionEnvironment environment() {
        Configuration settings = new Configuration();
        for (String key : List.of("rest.bind-address", "rest.address", "jobmanager.bind-host", "taskmanager.bind-host")) {
            settings.setString(key, "127.0.0.1");
        }
        settings.setString("rest.bind-port", "0");
        return StreamExecutionEnvironment.createLocalEnvironment(1, settings);
    }

    /** Whether Flink reads back what it wrote. */
    public static <T> String roundTrip(Class<T> type, T value) {
        try {
            TypeSerializer<T> serializer = TypeInformation.of(type).createSerializer(new SerializerConfigImpl());
            DataOutputSerializer out = new DataOutputSerializer(64);
            serializer.serialize(value, out);
            T back = serializer.deserialize(new DataInputDeserializer(out.getCopyOfBuffer()));
            return back.toString().equals(value.toString()) ? "ok" : "fails";
        } catch (Exception e) {
            return thrown("fails", e);
        }
    }

    /** Whether Flink takes a key, and gives it one key group. Each class loader stands for a task manager's process. */
    public static String key(Class<?> owner, Job job) throws Exception {
        try {
            job.build(environment());
        } catch (InvalidProgramException e) {
            if (e.getMessage().contains("cannot be used as key")) return thrown("refused", e);
            throw e;
        }
        Set<Integer> groups = new HashSet<>();
        for (int i = 0; i < 4; i++) {
            Method key = isolated(owner).getMethod("key");
            groups.add(KeyGroupRangeAssignment.assignToKeyGroup(key.invoke(null), 1 << 15));
        }
        return groups.size() == 1 ? "ok" : "unstable";
    }

    private static Class<?> isolated(Class<?> owner) throws ClassNotFoundException {
        URL[] path = {owner.getProtectionDomain().getCodeSource().getLocation()};
        return new URLClassLoader(path, Probe.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (!name.startsWith(owner.getName())) return super.loadClass(name, resolve);
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : findClass(name);
            }
        }.loadClass(owner.getName());
    }

    /** Whether the operator that is named "kept" has the same id in two jobs. A savepoint files state under that id. */
    public static String identity(Job before, Job after) throws Exception {
        try {
            return idIn(before).equals(idIn(after)) ? "ok" : "changes";
        } catch (IllegalArgumentException e) {
            if (e.getMessage().contains("Hash collision on user-specified ID")) return thrown("refused", e);
            throw e;
        }
    }

    private static Object idIn(Job job) throws Exception {
        StreamExecutionEnvironment env = environment().disableOperatorChaining();
        job.build(env);
        for (JobVertex vertex : env.getStreamGraph().getJobGraph().getVertices()) {
            if (vertex.getName().equals("kept")) return vertex.getOperatorIDs().get(0).getGeneratedOperatorID();
        }
        throw new IllegalStateException("No operator is named kept.");
    }
}
