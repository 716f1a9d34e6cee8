import { expect, test } from "vitest";
import { checkFlink as check, FLINK_IMPORTS } from "../../../../../test/support/flink";
import { fileOf, workspaceOf } from "../../../../../test/support/tester";
import { firstLookAt } from "../../../features/first-look";
import { findings as findingsOf } from "../../../features/findings";

const job = (name: string, code: string) => `
    //- ${name}.java
    public class ${name} { public static void main(String[] args) {
      DataStream<String> in = StreamExecutionEnvironment.getExecutionEnvironment().fromData("a");
      ${code}
    } }`;
const SEEN = `
    //- Seen.java
    public class Seen extends RichMapFunction<String, String> {
      public String map(String s) {
        getRuntimeContext().getState(new ValueStateDescriptor<>("seen", UUID.class));
        return s;
      }
    }`;

test("a library's type is reported once for each job, with its other uses", () => {
  const { findings } = check(
    job(
      "First",
      ` in.map(UUID::fromString);
      //  ^^^ warning: It is held in the state "seen", where it cannot evolve. The job has 2 more uses of it
      in.keyBy(s -> s).map(new Seen()).uid("seen").map(UUID::fromString);`,
    ) +
      job("Second", ` in.map(UUID::fromString);\n      //  ^^^ warning: UUID falls back`) +
      SEEN,
  );
  expect(findings.map(({ related }) => related.map(({ at }) => at.file.slice(9)))).toEqual([
    ["First.java", "First.java", "Seen.java"],
    ["Second.java"],
  ]);
});

test("a use that jobs share takes the finding only for a job without one of its own", () => {
  const ids = (mark: string) => `
    //- Ids.java
    public class Ids { static DataStream<UUID> of(DataStream<String> in) {
      return in.map(UUID::fromString);
      ${mark}
    } }`;
  const first = job("First", `Ids.of(in).map(id -> id);\n      //         ^^^ warning: 1 more use`);
  check(first + ids(""));
  check(first + job("Second", "Ids.of(in);") + ids("//        ^^^ warning: UUID falls back"));
});

test("other type arguments make another type, and a raw type goes with the first", () => {
  check(`
    class Job {
      Object a = new TypeHint<List<String>>() {};
      //             ^^^^^^^^^^^^^^^^^^^^^^ warning: 1 more use
      Object b = new TypeHint<List<Long>>() {};
      //             ^^^^^^^^^^^^^^^^^^^^ warning: List<Long>
      Object c = TypeInformation.of(List.class);
    }`);
});

test("a comment on the finding silences all uses, and one on another use only that", () => {
  const uses = (first: string, second: string) => `
    class Job {
      Object a = TypeInformation.of(UUID.class); ${first}
      Object b = TypeInformation.of(UUID.class); ${second}
    }`;
  const ignore = "// kryolens-ignore flink/kryo-fallback";
  check(uses(ignore, ""));
  check(uses("\n      //                            ^^^^^^^^^^ warning: UUID", ignore));
});

test("where the first use has no fix, that of another is offered", () => {
  const { findings } = check(`
    class Job { void run(DataStream<String> in) {
      TypeInformation.of(LocalDate.class);
      //                 ^^^^^^^^^^^^^^^ warning: 1 more use
      in.map(s -> LocalDate.parse(s)).print();
    } }`);
  expect(findings[0].fixes()[0].title).toMatch(/^At another use: Add \.returns/);
});

test("a first look at one file shows no use that the whole check folds into another", () => {
  const ids = (name: string) => `
    //- ${name}.java
    class ${name} { Object info = TypeInformation.of(UUID.class); }`;
  const workspace = workspaceOf(ids("A") + ids("B"), { flink: "1.20", imports: FLINK_IMPORTS });
  expect(firstLookAt(fileOf(workspace, "B.java"))).toEqual([]);
  expect(findingsOf(workspace).map(({ at }) => at.file)).toEqual(["/project/A.java"]);
});
