import { test } from "vitest";
import { checkFunctions } from "../../../../../test/support/table-functions";

const job = (
  more = "",
) => `class Job { void run(StreamTableEnvironment tables, DataStream<Load> loads) {
  tables.createTemporaryView("loads", loads${more}); tables.executeSql("SELECT id FROM loads WHERE tags[1] = weekday"); } }`;

test("a column that a query names draws a warning, and another only advice", () => {
  checkFunctions(`
    public class Load {
        public BigDecimal id;
        public DayOfWeek weekday;
        //               ^^^^^^^ warning: Load.weekday becomes a RAW column
        public List<String> tags;
        //                  ^^^^ warning: RAW
        public BigInteger grams;
        //                ^^^^^ info: RAW
        public LocalDate sent;
        public char grade;
        //          ^^^^^ error: a char has no SQL type
    }
    ${job()}
  `);
});

test("a list is an array on Flink 2", () => {
  checkFunctions(`public class Load { public List<String> tags; }\n${job()}`, { flink: "2.2" });
});

test("only a schema that declares columns silences it", () => {
  const load = "public class Load { public DayOfWeek weekday; }";
  checkFunctions(`${load}\n${job(', Schema.newBuilder().column("weekday", "STRING").build()')}`);
  checkFunctions(
    `${load}\n//${" ".repeat(35)}^^^^^^^ warning\n${job(', Schema.newBuilder().columnByExpression("now", "PROCTIME()").build()')}`,
  );
});

test("a described class may have a type for what Kryo would take, but not for an enum", () => {
  checkFunctions(`
    public class Load {
        static Object type = org.apache.flink.api.common.typeinfo.Types.POJO(Load.class, Map.of());
        public List<String> tags;
        public DayOfWeek weekday;
        //               ^^^^^^^ warning
    }
    ${job()}
  `);
});
