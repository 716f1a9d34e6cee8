import java.nio.file.*;
import java.util.*;
import org.apache.flink.table.api.*;

/**
 * Arguments: INPUT OUTPUT. Each line of the input holds statements with tabs between them. All but
 * the last are executed, and the last is explained. The output has a line for each: `ok`, or the
 * causes of the failure, a form feed, and its stack trace with form feeds for line ends.
 * Nothing is run, and the JVM may neither connect nor look up a host.
 */
class Explain {
  static volatile String refusedConnection;

  @SuppressWarnings("removal")
  static void forbidConnections() {
    System.setSecurityManager(new SecurityManager() {
      @Override public void checkPermission(java.security.Permission permission) {}
      @Override public void checkPermission(java.security.Permission permission, Object context) {}
      @Override public void checkConnect(String host, int port) {
        refusedConnection = host + ":" + port;
        throw new SecurityException("No connections");
      }
    });
  }

  public static void main(String[] args) throws Exception {
    forbidConnections();
    TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
    List<String> answers = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      answers.add(answer(tables, line.split("\t")));
      for (String name : tables.listTables()) {
        tables.getCatalog(tables.getCurrentCatalog()).get()
            .dropTable(new org.apache.flink.table.catalog.ObjectPath(tables.getCurrentDatabase(), name), true);
      }
    }
    if (refusedConnection != null) throw new IllegalStateException("Flink tried to reach " + refusedConnection);
    Files.write(Path.of(args[1]), answers);
    System.exit(0);
  }

  static String answer(TableEnvironment tables, String[] statements) {
    try {
      for (int i = 0; i < statements.length - 1; i++) tables.executeSql(statements[i]);
      tables.explainSql(statements[statements.length - 1]);
      return "ok";
    } catch (Exception | AssertionError | LinkageError failure) {
      List<String> causes = new ArrayList<>();
      for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
        String message = String.valueOf(cause.getMessage()).replaceAll("\\s+", " ");
        if (message.startsWith("Unable to create a s")) continue;
        causes.add(cause.getClass().getSimpleName() + ": " + message.substring(0, Math.min(240, message.length())));
      }
      java.io.StringWriter trace = new java.io.StringWriter();
      failure.printStackTrace(new java.io.PrintWriter(trace));
      return String.join(" <- ", causes) + "\f" + trace.toString().replaceAll("\\R", "\f");
    }
  }
}
