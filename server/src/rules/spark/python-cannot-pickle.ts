import { memo } from "../../base/memo";
import { locate } from "../../base/text";
import { type PickleFault, pickleFaultOf } from "../../engines/spark/python/pickling";
import { filesWithTasks, type PythonTask, tasksIn } from "../../engines/spark/python/tasks";
import type { Unpicklable } from "../../engines/spark/python/unpicklable";
import type { SourceFile } from "../../project/workspace";
import { parsed } from "../../semantic/classpath/classes";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { oncePerPlace, type Report, type Rule } from "../rule";
import { pythonExample } from "./shared/python-example";
import { errorsFirst, severityForUdf } from "./shared/unused-udf";

const ADVICE: Record<Unpicklable["kind"], string> = {
  driver: "it exists only on the driver, so get what the function needs beforehand",
  data: "join with it, or collect and broadcast its rows",
  logger: "use Python's logging in the function",
  resource: "make it inside the function",
};

function reportOf(file: SourceFile, task: PythonTask, { steps, cause }: PickleFault): Report[] {
  // The finding sits on the last name in the code that the task runs, before any object's members.
  const firstMember = steps.findIndex(({ kind }) => kind !== "use");
  const uses = steps.slice(0, firstMember < 0 ? undefined : firstMember);
  const use = uses.findLast(({ at }) => at.file === file.path);
  const at = use?.at ?? (task.argument && locate(file.path, task.argument));
  // A value that is itself given to an operation may be no function, as in `rdd.fold(zero, add)`.
  if (!at || steps.length === 0) return [];
  const rest = steps.slice(use ? steps.indexOf(use) : 0);
  const path = rest
    .map(({ kind, name }, i) => (i === 0 ? name : `${kind === "use" ? " → " : "."}${name}`))
    .join("");
  const isWholeObject = rest.some(({ kind }) => kind !== "use");
  const advice = isWholeObject
    ? "the whole object is sent, so copy the values that the function needs to local variables"
    : ADVICE[cause.kind];
  const others = steps.filter((step) => step !== use);
  return [
    {
      at,
      message: `The function for ${task.operation} captures ${path}, ${cause.noun}, which PySpark cannot pickle: ${advice}`,
      severity: severityForUdf(file, task.udf),
      related: others.map((step) => ({ at: step.at, message: `${step.name} is pickled with it.` })),
    },
  ];
}

const reportsIn = memo((file: SourceFile): Report[] => {
  const typed = typedFileOf(parsed(file));
  const reports = tasksIn(typed).flatMap((task) => {
    const fault = pickleFaultOf(file.workspace, typed, task);
    return fault ? reportOf(file, task, fault) : [];
  });
  return oncePerPlace(errorsFirst(reports));
});

export const pythonCannotPickle: Rule = {
  id: "spark/python-cannot-pickle",
  severity: "error",
  failures: [
    /PicklingError: (?:Could not serialize object|Cannot pickle)/,
    /CONTEXT_ONLY_VALID_ON_DRIVER/,
    /TypeError: cannot pickle '/,
  ],
  docs: {
    summary:
      "A Python function for the workers captures the session, a DataFrame, a lock or a connection.",
    why: "PySpark pickles the function with every outer variable that it names, and with the functions and classes of the script that it names. An object goes with all of its attributes, so `self.weight` sends `self.spark` too. The job fails with a `PicklingError`.",
    example: {
      file: "job.py",
      bad: pythonExample(
        'banned = spark.table("banned")\nspark.table("users").rdd.filter(lambda user: user in banned.collect()).count()',
      ),
      good: pythonExample(
        'banned = spark.table("banned").collect()\nspark.table("users").rdd.filter(lambda user: user in banned).count()',
      ),
    },
    limits:
      "It is silent on a variable that may hold something else, such as `None`, and on a class with `__getstate__`, `__reduce__` or a parent from a library. A function at the top of a module that other files import is sent by name, and captures nothing.",
  },
  check: (workspace) => filesWithTasks(workspace).flatMap(reportsIn),
};
