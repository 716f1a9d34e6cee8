import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.Collectors;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.CompositeType;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.util.ExceptionUtils;

/**
 * Runs main classes up to {@code execute}, and describes their StreamGraph: {@code GraphOracle NAMES_FILE ANSWERS_FILE}.
 * Writes one JSON line per job, with its operators in the order in which they were built. No cluster starts.
 */
public final class GraphOracle extends StreamExecutionEnvironment {

    private static String described;

    private GraphOracle(Configuration own) {
        super(own);
    }

    @Override
    public JobExecutionResult execute(String name) {
        Map<Integer, Transformation<?>> byId = new HashMap<>();
        for (Transformation<?> last : getTransformations()) {
            for (Transformation<?> each : last.getTransitivePredecessors()) byId.put(each.getId(), each);
        }
        StreamGraph graph = getStreamGraph();
        List<Integer> ids = graph.getStreamNodes().stream().map(StreamNode::getId).sorted().toList();
        List<String> operators = ids.stream().map(id -> describe(graph.getStreamNode(id), byId.get(id), ids)).toList();
        String trace = traceOfDuplicateUid(graph);
        described = "\"checkpoints\": " + graph.getCheckpointConfig().isCheckpointingEnabled()
                + ", \"hasDuplicateUid\": " + !trace.isEmpty() + ", \"trace\": " + Json.quote(trace)
                + ", \"operators\": " + operators;
        return null;
    }

    /** Empty if no two operators share a uid. */
    private static String traceOfDuplicateUid(StreamGraph graph) {
        try {
            graph.getJobGraph();
            return "";
        } catch (IllegalArgumentException e) {
            if (e.getMessage().contains("Hash collision on user-specified ID")) return ExceptionUtils.stringifyException(e);
            throw e;
        }
    }

    private static String describe(StreamNode node, Transformation<?> made, List<Integer> ids) {
        Set<Integer> inputs = node.getInEdges().stream()
                .map(edge -> ids.indexOf(edge.getSourceId()))
                .collect(Collectors.toCollection(TreeSet::new));
        Set<String> kryo = new TreeSet<>();
        if (node.getTypeSerializerOut() != null) addKryoTypes(made.getOutputType(), kryo);
        String uid = node.getTransformationUID();
        return "{\"uid\": " + (uid == null ? "null" : Json.quote(uid)) + ", \"inputs\": " + inputs
                + ", \"isKeyed\": " + (node.getStatePartitioners().length > 0) + ", \"kryo\": " + kryo + "}";
    }

    private static void addKryoTypes(TypeInformation<?> info, Set<String> found) {
        if (info instanceof GenericTypeInfo) found.add(Json.quote(info.getTypeClass().getName()));
        if (info instanceof CompositeType<?> composite) {
            for (int i = 0; i < composite.getArity(); i++) addKryoTypes(composite.getTypeAt(i), found);
        }
    }

    public static void main(String[] args) throws Exception {
        initializeContextEnvironment(GraphOracle::new);
        List<String> answers = new ArrayList<>();
        for (String name : Files.readAllLines(Path.of(args[0]))) {
            Class.forName(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
            answers.add("{\"main\": " + Json.quote(name) + ", " + described + "}");
        }
        Files.write(Path.of(args[1]), answers);
    }
}
