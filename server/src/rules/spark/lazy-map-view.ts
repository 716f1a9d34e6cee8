import { addTo, memo } from "../../base/memo";
import { locate } from "../../base/text";
import { mayMakeViews, type SentView, sentViewsIn } from "../../engines/spark/lazy-views";
import { type Fix, fixBy } from "../../fixes/fix";
import { inFocus } from "../../project/outline";
import { sparkFiles } from "../../semantic/apis/spark";
import { normalizedSource } from "../../semantic/source-text";
import type { Value } from "../../semantic/values";
import type { Expr } from "../../syntax/facts";
import type { Report, Rule } from "../rule";
import { exampleJob } from "./shared/example-job";

const viewsIn = memo(sentViewsIn);

/** An infix call, as in `counts mapValues f`, would give the copy to its argument. */
function copyIntoMap({ typed: { unit }, expr }: Value): Fix[] {
  if (expr.kind !== "call" || !expr.target) return [];
  const beforeName = normalizedSource(unit, { start: expr.start, end: expr.nameSpan.start });
  const at = locate(unit.path, { start: expr.end, end: expr.end });
  const edits = beforeName.endsWith(".") ? [{ ...at, text: ".map(identity)" }] : undefined;
  return fixBy("Copy the view into a map with map(identity)", true, edits);
}

function reportOf([first, ...others]: readonly SentView[]): Report[] {
  if (first?.view.expr.kind !== "call") return [];
  const { view, operation, isCaptured, isScalaAssumed } = first;
  const sender = isCaptured ? `the function for ${operation} captures` : `${operation} serializes`;
  const scala = isScalaAssumed ? "Scala 2.12, the default of Spark 3" : "Scala 2.12";
  return [
    {
      at: locate(view.typed.unit.path, first.view.expr.nameSpan),
      severity: isScalaAssumed ? "warning" : "error",
      message: `In ${scala}, ${first.view.expr.name} gives a view that is not Serializable, and ${sender} it`,
      related: [first, ...others].map(({ at }) => ({ at, message: "It is sent here." })),
      fixes: () => (isScalaAssumed ? [] : copyIntoMap(view)),
    },
  ];
}

function job(copy: string): string {
  const counts = `_.split(" ").groupBy(identity).mapValues(_.length)${copy}`;
  return exampleJob("", [], `lines.map(${counts}).collect()`);
}

export const lazyMapView: Rule = {
  id: "spark/lazy-map-view",
  severity: "error",
  failures: [
    {
      pattern:
        /(?:NotSerializableException:|not serializable result:|not serializable \(class:) scala\.collection\.\S+\$\$anon/,
      subject: "view",
    },
  ],
  docs: {
    summary:
      "The result of Scala 2.12's `mapValues` or `filterKeys` is sent by Java serialization.",
    why: "It has the type `Map`, but is a view of another map, and is not `Serializable`. The job fails with a `NotSerializableException` for a class such as `MapLike$$anon$2`, where the view is collected, shuffled, broadcast or captured. `toMap` does not help, since it gives an immutable map back as it is. Kryo can write the view as data, and in Scala 2.13 it is serializable.",
    example: { file: "Job.scala", spark: "3.5", bad: job(""), good: job(".map(identity)") },
    fixes: "A safe fix appends `.map(identity)`, which copies the view into a real map.",
    limits:
      "Where a job on Spark 3 does not state its Scala version, it is a warning without a fix, and is silent after `toMap`. It is also silent on a field that gets a view in some places and a real map in others.",
  },
  isLikelyIn: mayMakeViews,
  check(workspace) {
    const byView = new Map<Expr, SentView[]>();
    for (const sent of inFocus(workspace, sparkFiles).flatMap(viewsIn))
      addTo(byView, sent.view.expr, sent);
    return [...byView.values()].flatMap(reportOf);
  },
};
