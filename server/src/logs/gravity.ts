// Tells a failure from an exception that the engine logs and outlives.
import type { Gravity } from "./failure";

const LEVEL = /\b(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|SEVERE)\b/;

export function levelOf(line: string): string | undefined {
  return LEVEL.exec(line.slice(0, 160))?.[0];
}

/** The words of a job or a process that has ended in failure. Some come without an exception. */
export const JOB_FAILED =
  /aborting job|Job aborted|Job \d+ failed|from state \w+ to FAIL|terminal state FAILED|inal (?:app )?status: FAILED|User class threw|Could not execute SQL statement|fatal error has been detected|Fatal error occurred|Error: (?:Failed to load|Could not find or load main) class|Could not find or load main class|finished with the following exception/;
/** The words of a failure that the engine may retry. */
export const TASK_FAILED =
  /Exception in task|Lost task (?!.{0,200}TaskKilled)|from [A-Z]+ to FAILED|ExecutorLostFailure|OOMKilled|killed by YARN/;
export const JOB_FINISHED = /Job \d+ finished|from state RUNNING to FINISHED/;

const ENDS_PROGRAM =
  /Exception in thread "main"|JobExecutionException|ProgramInvocationException|Py4JJavaError/;
/** These are logged as errors by jobs that succeed. */
const ROUTINE =
  /winutils|HADOOP_HOME|while deleting Spark temp dir|Exception ignored in|StatusLogger/;
/** A message that has an exception to show, as opposed to one that merely stands above it. */
const ANNOUNCES =
  /fail|error|exception|could ?n[o']t|can ?not|unable|did not|ignor|retry|problem|issue|:\s*$/i;
/** Every start of an engine logs these, with no exception. */
const START_UP = /native-hadoop library|could not bind on port|log file/i;

/** `header` is an exception's first line, and `intro` the log message right above it, if any. */
export function gravityOf(header: string, intro: string): Gravity {
  if (ENDS_PROGRAM.test(header)) return "fatal";
  const message = levelOf(header) ? header : intro;
  const level = levelOf(message);
  const both = `${message} ${header}`;
  if (level === "DEBUG" || level === "TRACE") return "routine";
  if (JOB_FAILED.test(both)) return "fatal";
  if (TASK_FAILED.test(both)) return "task";
  if (ROUTINE.test(both)) return "routine";
  if (header.includes("Exception in thread")) return "error";
  if (level === undefined) return "fatal";
  if (level !== "INFO" && !level.startsWith("WARN")) return "error";
  if (!ANNOUNCES.test(message) || START_UP.test(message)) return "error";
  return level === "INFO" ? "routine" : "outlived";
}
