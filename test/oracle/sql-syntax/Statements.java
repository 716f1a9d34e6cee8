// Runs SQL scripts as far as the plan, and prints one line for each: `ok` with the settings that it
// made, or `fails` with the reason. The file holds scripts apart by U+0002, and their statements
// apart by U+0001.
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.command.SetOperation;

public class Statements {
    public static void main(String[] args) throws Exception {
        for (String script : Files.readString(Path.of(args[0])).split("\u0002")) {
            System.out.println("> " + verdictOn(script).replaceAll("\\s+", " "));
        }
        System.exit(0);
    }

    private static String verdictOn(String script) {
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        StringBuilder verdict = new StringBuilder("ok");
        try {
            for (String statement : script.split("\u0001")) verdict.append(run(tables, statement));
            return verdict.toString();
        } catch (Exception | AssertionError failure) {
            Throwable cause = failure;
            while (cause.getCause() != null) cause = cause.getCause();
            return "fails " + cause.getMessage();
        }
    }

    private static String run(TableEnvironment tables, String statement) {
        Operation operation = ((TableEnvironmentInternal) tables).getParser().parse(statement).get(0);
        if (operation instanceof SetOperation set) {
            tables.getConfig().set(set.getKey().get(), set.getValue().get());
            return " " + set.getKey().get() + "=" + set.getValue().get();
        }
        if (operation instanceof QueryOperation || operation instanceof ModifyOperation) {
            tables.explainSql(statement);
        } else {
            tables.executeSql(statement);
        }
        return "";
    }
}
