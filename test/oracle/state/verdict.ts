// What kryolens says of a pair, and whether that fits what Flink did.
import { Lines } from "../../../server/src/base/lines";
import { stateIncompatible } from "../../../server/src/rules/flink/state-incompatible";
import { findings } from "../../../server/src/features/findings";
import { straysOfLog } from "../../support/logged-failures";
import { workspaceWith } from "../kryolens";
import type { Restore } from "./harness";
import { fileNameOf, type Pair, sourceOf } from "./jobs";
import { stateDropped } from "../../../server/src/rules/flink/state-dropped";

/** The signatures of Probe.java, which is too long to parse for every pair. */
const PROBE = `package probe;
  public class Probe {
    public static class Once implements org.apache.flink.api.common.functions.FilterFunction<Long> {}
    public static native <T> T value(Class<T> type);
    public static native <T> T key(Class<T> type);
    public static native boolean read(Object value);
  }`;

const AVRO_POM = `<project><dependencies><dependency>
  <groupId>org.apache.flink</groupId><artifactId>flink-avro</artifactId>
</dependency></dependencies></project>`;

function filesOf(pair: Pair, side: "before" | "after") {
  const sources = {
    "probe/Probe.java": PROBE,
    [`p/${fileNameOf(pair)}`]: sourceOf(pair, side, "p"),
  };
  return pair.avro?.includes(side) ? { ...sources, "pom.xml": AVRO_POM } : sources;
}

interface Found {
  severity: string;
  message: string;
  line: string;
}

/**
 * An error if the restore fails, a finding if values are lost, and else silence. Each is on a line
 * that the pair marks.
 */
function agrees(outcome: Restore["outcome"], found: Found[]) {
  const fits = {
    fails: found.some(({ severity }) => severity === "error"),
    loses: found.length > 0 && !found.some(({ message }) => message.includes("will not restore")),
    whole: found.length === 0,
  }[outcome];
  return fits && found.every(({ line }) => line.includes("//!"));
}

/**
 * Those of a pair's restores that kryolens foretells wrongly, or whose logs lead elsewhere.
 * An `info` foretells nothing.
 */
export async function disagreements(pair: Pair, restores: Restore[]) {
  const text = sourceOf(pair, "after", "p");
  const lines = new Lines(text);
  const earlier = await workspaceWith(filesOf(pair, "before"), "1.20");
  const workspace = await workspaceWith(filesOf(pair, "after"), "1.20");
  workspace.earlier.set({ label: "main", workspace: earlier });
  return restores.flatMap(({ from, to, backend, outcome, detail, log }) => {
    earlier.overrides.set({ flink: from });
    workspace.overrides.set({ flink: to });
    workspace.setFile("/project/conf/config.yaml", `state.backend.type: ${backend}\n`);
    const predicted = findings(workspace, [stateIncompatible, stateDropped]).filter(
      ({ severity, failure }) => severity !== "info" || failure,
    );
    const found = predicted.map(({ at, severity, message }) => ({
      severity,
      message,
      line: text.split("\n")[lines.position(at.start).line],
    }));
    const strays = outcome === "fails" ? straysOfLog(workspace, log, predicted) : [];
    return agrees(outcome, found) && strays.length === 0
      ? []
      : {
          restore: `${pair.name}, from ${from} to ${to} on ${backend}`,
          outcome,
          detail,
          found,
          strays,
        };
  });
}
