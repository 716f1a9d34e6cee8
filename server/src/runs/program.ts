/** What the driver was started with. The arguments may hold secrets, and are only compared. */
export interface DriverProgram {
  /** The main class, or the name of the script without its folder. */
  readonly entry: string | undefined;
  readonly arguments: string;
}

const LAUNCHER = /^org\.apache\.spark\.deploy\./;
const APPLICATION = /^[^=]*\.(?:jar|py)$/;
const TAKES_FILES = /^--(?:jars|py-files|files|archives|driver-class-path)$/;

/** Reads the JVM's `sun.java.command`, in which blanks part the words and nothing is quoted. */
export function programOf(command: string): DriverProgram {
  const [main = "", ...words] = command.trim().split(/\s+/);
  // A program that starts Spark itself may be any launcher, such as a test runner.
  if (!LAUNCHER.test(main)) return { entry: undefined, arguments: "" };
  const at = words.findIndex(
    (word, i) => APPLICATION.test(word) && !TAKES_FILES.test(words[i - 1] ?? ""),
  );
  if (at < 0) return { entry: undefined, arguments: "" };
  const file = words[at]?.split(/[\\/]/).at(-1) ?? "";
  const mainClass = words.slice(0, at).find((_, i) => words[i - 1] === "--class");
  const rest = words.slice(at + 1).join(" ");
  return {
    entry: file.endsWith(".py") ? file : mainClass,
    // YARN adds the files of the run's container after the job's own arguments.
    arguments: rest.replace(/(?:^| )--properties-file .*/, ""),
  };
}
