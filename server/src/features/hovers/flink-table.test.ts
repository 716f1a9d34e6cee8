import { expect, test } from "vitest";
import { TABLE_IMPORTS } from "../../../../test/support/table-functions";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { hoverAt } from "../hover";

function hoverOn(word: string, fixture: string) {
  const file = fileOf(workspaceOf(fixture, { flink: "1.20", imports: TABLE_IMPORTS }), "Main.java");
  return hoverAt(file, file.text.indexOf(word) + 1)?.markdown;
}

const FUNCTION = `public class Split extends TableFunction<Part> {
    public void eval(int most, String... lines) {}
    public void eval(@DataTypeHint("DECIMAL") BigDecimal amount) {}
  }
  public class Part { public List<String> words; public long at; }`;

test("a function shows all its signatures, and an eval its own", () => {
  const first =
    "Split(most INT NOT NULL, lines STRING...) → ROW<at BIGINT NOT NULL, words ARRAY<STRING>>";
  expect(hoverOn("Split", FUNCTION)).toContain(`${first}\nSplit(amount DECIMAL(10, 0))`);
  expect(hoverOn("eval", FUNCTION)).toContain(`${first}\n\`\`\``);
});

test("a class that becomes a table shows its columns", () => {
  const fixture = `public class Load { public BigDecimal kilos; public DayOfWeek day; }
    class Job { void run(StreamTableEnvironment tables, DataStream<Load> all) { tables.fromDataStream(all); } }`;
  expect(hoverOn("Load", fixture)).toContain("day RAW\nkilos DECIMAL(38, 18)");
});
