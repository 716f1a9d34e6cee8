// Prints, for each class path, the keywords that Flink's parser refuses as the name of a column.
import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

public class ReservedWords {
    private static final String PARSER = "org.apache.flink.sql.parser.impl.FlinkSqlParserImpl";

    public static void main(String[] classPaths) throws Exception {
        for (String classPath : classPaths) {
            List<URL> jars = new ArrayList<>();
            for (String jar : classPath.split(File.pathSeparator)) jars.add(new File(jar).toURI().toURL());
            ClassLoader loader = new URLClassLoader(jars.toArray(new URL[0]));
            Thread.currentThread().setContextClassLoader(loader);
            System.out.println("words " + String.join(" ", reservedIn(loader)));
        }
    }

    private static TreeSet<String> reservedIn(ClassLoader loader) throws Exception {
        if (!parses(loader, "plain_name")) throw new IllegalStateException("the parser does not run");
        TreeSet<String> words = new TreeSet<>();
        Object images = loader.loadClass(PARSER + "Constants").getField("tokenImage").get(null);
        for (String image : (String[]) images) {
            if (!image.matches("\"[A-Z][A-Z_0-9]*\"")) continue;
            String word = image.substring(1, image.length() - 1);
            if (!parses(loader, word)) words.add(word);
        }
        return words;
    }

    private static boolean parses(ClassLoader loader, String name) throws Exception {
        Class<?> type = loader.loadClass(PARSER);
        Object parser = type.getConstructor(java.io.Reader.class)
            .newInstance(new java.io.StringReader("CREATE TABLE t (a INT, " + name + " INT)"));
        Class<?> casing = loader.loadClass("org.apache.calcite.avatica.util.Casing");
        type.getMethod("setUnquotedCasing", casing).invoke(parser, casing.getField("UNCHANGED").get(null));
        type.getMethod("setIdentifierMaxLength", int.class).invoke(parser, 256);
        Class<?> conformance = loader.loadClass("org.apache.calcite.sql.validate.SqlConformance");
        Class<?> flinks = loader.loadClass("org.apache.flink.sql.parser.validate.FlinkSqlConformance");
        type.getMethod("setConformance", conformance).invoke(parser, flinks.getField("DEFAULT").get(null));
        try {
            type.getMethod("parseSqlStmtEof").invoke(parser);
            return true;
        } catch (InvocationTargetException failure) {
            if (failure.getCause() instanceof LinkageError) throw failure;
            return false;
        }
    }
}
