// Whether two runs executed the same physical plans. A plan may hold secrets, so none is quoted.
import type { RunRecord } from "./api";
import { counted, groupBy } from "./stages";

/** What changes between two runs of one query, or with the serializer alone. */
const INCIDENTAL = [
  // The ids of expressions, plans and RDDs.
  /#\d+L?|\b(?:plan_id|id)=#?\d+|(?<=RDD)\[\d+\]|(?<=\blambda \w{1,40}_)\d+/g,
  /(?<=\blambdavariable\([^()]{0,200}, )-?\d+(?=\))/g,
  // The identities of objects and lambdas.
  /\$\$Lambda[$/][\w/]*|@[0-9a-f]{1,8}\b|\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/g,
  // Paths, since each run may write to a folder of its own. The input is compared by its size.
  /\b[a-z][a-z0-9]{1,9}:\/[^\s,\]]*|\bpath=[^,\]\n]*/g,
  /(?<=\.(?:scala|java|py|kt)):\d+/g,
  /Statistics\([^)]*\)/g,
  // The time of the run, and random seeds.
  /\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d+|-?\b\d{16,}\b/g,
];

/** The plan without what is incidental to a run. */
export function planShape(description: string): string {
  return INCIDENTAL.reduce((text, pattern) => text.replace(pattern, ""), description);
}

/** Spark makes the stages of a query from its own classes, or by reflection for Python. */
function hasQueries({ attempts }: RunRecord): boolean {
  return attempts.some(({ details }) => details?.startsWith("org.apache.spark.sql."));
}

export function differentPlans(a: RunRecord, b: RunRecord): string[] {
  const [ofA, ofB] = [a.plans ?? [], b.plans ?? []];
  const isUnknown = (run: RunRecord): boolean => !run.plans?.length && hasQueries(run);
  if (isUnknown(a) || isUnknown(b))
    return ["Their plans could not be checked: the server does not give their SQL queries."];
  if (ofA.length !== ofB.length)
    return [
      `They ran different plans: ${counted(ofA.length, "plan")} in A, and ${ofB.length} in B.`,
    ];
  const unmatched = groupBy(ofB, ({ shape }) => shape);
  const odd = ofA.filter(({ shape }) => !unmatched.get(shape)?.pop());
  if (!odd[0]) return [];
  const more = odd.length > 1 ? `, nor for ${odd.length - 1} more` : "";
  return [`They ran different plans: B has no match for SQL query ${odd[0].id} of A${more}.`];
}
