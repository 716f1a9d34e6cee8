import { versionsToRun } from "../support/sample";
import { expect, test } from "vitest";
import { applyEdits } from "../../server/src/features/edits";
import { findings } from "../../server/src/features/findings";
import { settle, sourcesOf } from "./fixing";
import { type Sources, sourcesIn, withProgram } from "./flink";
import { jobsFor } from "./jobs";
import { workspaceWith } from "./kryolens";
import { generateShapes } from "./shapes/generator";

const SHAPES = Number(process.env.KRYOLENS_SHAPES ?? 200);

test.each(versionsToRun(["1.18", "2.3"], "2.3"))(
  "fixed classes compile, and Flink %s finds the fault gone",
  async (version) => {
    const shapes = Object.entries(generateShapes({ seed: 2, from: 0, count: SHAPES })).map(
      ([path, text]) => ({ [path]: text }),
    );
    const fixed: Sources = {};
    const claims: { file: string; name: string; field?: string }[] = [];
    for (const sources of [sourcesIn("fixtures/types"), ...shapes]) {
      const workspace = await workspaceWith(sources, version);
      workspace.overrides.set({ flink: version, allTypes: true });
      for (let steps = 0; ; steps++) {
        expect(steps).toBeLessThan(200);
        const finding = findings(workspace).find((each) => each.fixes().length > 0);
        const fix = finding?.fixes()[0];
        if (!finding || !fix) break;
        const [, name, field] = /^(?:Make (\S+) a POJO|Give (\S+) a native)/.exec(fix.title) ?? [];
        if (name ?? field)
          claims.push({
            file: finding.at.file,
            name: name ?? finding.message.split(" ")[0],
            field,
          });
        applyEdits(workspace, fix.edits());
      }
      Object.assign(fixed, sourcesOf(workspace));
    }
    const verdicts = await withProgram(fixed, version, (program) => program.verdicts(version));
    const named = (name: string, file: string) =>
      verdicts.filter(
        (each) =>
          each.class.replaceAll("$", ".").endsWith(`.${name}`) &&
          file.includes(each.class.replace(/\.[^.]*$/, "").replaceAll(".", "/")),
      );
    const pojos = claims.filter(({ field }) => !field);
    expect(pojos.length).toBeGreaterThan(60);
    expect(pojos.filter(({ name, file }) => named(name, file).length === 0)).toEqual([]);
    expect(
      pojos.flatMap(({ name, file }) => named(name, file)).filter(({ kind }) => kind === "generic"),
    ).toEqual([]);

    const fields = claims.filter(({ field }) => field);
    expect(fields.length).toBeGreaterThan(10);
    const stillKryo = ({ name, file }: (typeof claims)[number]) =>
      verdicts.some(
        (each) =>
          file.includes(each.class.replace(/\$.*/, "").replaceAll(".", "/")) &&
          each.kryoPaths.some(
            (path) => `${each.class.replace(/.*\./, "").replaceAll("$", ".")}.${path}` === name,
          ),
      );
    expect(fields.filter(stillKryo)).toEqual([]);
  },
);

test.each(versionsToRun(["1.20", "2.3"], "1.20"))(
  "jobs that are clean after their fixes run on Flink %s without Kryo",
  async (version) => {
    const fixed: Sources = {};
    const clean = [];
    for (const [main, sources] of jobsFor(version)) {
      const workspace = await workspaceWith(sources, version);
      const titles = settle(workspace);
      if (titles.length === 0) continue;
      Object.assign(fixed, sourcesOf(workspace));
      if (findings(workspace).length === 0 && !titles.some((title) => title.includes("to Kryo")))
        clean.push(main);
    }
    expect(clean.length).toBeGreaterThan(15);
    const results = await withProgram(fixed, version, (program) => program.runJobs(version, clean));
    expect(results.filter(({ outcome }) => outcome !== "ok")).toEqual([]);
  },
);

test.each(versionsToRun(["1.18", "2.3"], "2.3"))(
  "Flink %s takes the registrations and the switch that the set-up fixes write",
  async (version) => {
    const config = version === "1.18" ? "env.getConfig()" : "env.getConfig().getSerializerConfig()";
    const job = (name: string, holds: string) => ({
      [`${name}/Job.java`]: `package ${name};
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
public class Job {
    public interface Method {}
    public static class Card implements Method {}
    static StreamExecutionEnvironment lenient() { return new StreamExecutionEnvironment(); }
    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment context = StreamExecutionEnvironment.getExecutionEnvironment();
        StreamExecutionEnvironment env = lenient();
        class Use { DataStream<Method> methods; }
        if (!(${holds})) throw new IllegalStateException("the fix had no effect");
        context.fromSequence(1, 1).print();
        context.execute();
    }
}`,
    });
    const fixed: Sources = {};
    for (const [name, title, holds] of [
      [
        "registers",
        "Register",
        `${config}.getRegisteredKryoTypes().containsAll(java.util.List.of(Method.class, Card.class))`,
      ],
      ["disables", "Disable", `${config}.hasGenericTypesDisabled()`],
    ]) {
      const workspace = await workspaceWith(job(name, holds), version);
      expect(settle(workspace, (fix) => fix.title.startsWith(title))).toHaveLength(1);
      Object.assign(fixed, sourcesOf(workspace));
    }
    const results = await withProgram(fixed, version, (program) =>
      program.runJobs(version, ["registers.Job", "disables.Job"]),
    );
    expect(results.map(({ outcome, detail }) => outcome + detail)).toEqual(["ok", "ok"]);
  },
);
