// Reading a project as it was at a git ref. Nothing is written, and nothing is fetched.
import { execFile } from "node:child_process";
import { posix } from "node:path";
import { isInToolFolder } from "./files";
import { reasonOf, textOf } from "./text";
import { isRelevant, kindOf } from "../documents/kinds";
import { isJupyter } from "../documents/notebooks/notebook";
import { withoutOutputs } from "./notebook-outputs";
import { SURROUNDINGS } from "./project";

/** A commit, seen from a folder of its repository. */
export interface Revision {
  readonly folder: string;
  /** The ref is spelled as the user wrote it. */
  readonly ref: string;
  readonly commit: string;
  /** How far the folder lies below the top of the repository. */
  readonly depth: number;
}

interface Outcome {
  readonly ok: boolean;
  readonly output: Buffer;
  readonly complaint: string;
}

/** A hook sets these for the top of the work tree, and they mislead git in any other folder. */
const HOOK_VARIABLES = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|PREFIX)$/;

/**
 * A repository's config can name programs for these commands to run: a file monitor, and the
 * transport of a partial clone.
 */
function git(folder: string, args: readonly string[], input = ""): Promise<Outcome> {
  const inherited = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !HOOK_VARIABLES.test(name)),
  );
  const env = {
    ...inherited,
    LC_ALL: "C",
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
    GIT_OPTIONAL_LOCKS: "0",
  };
  const options = { env, encoding: "buffer", maxBuffer: Infinity, windowsHide: true } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(
      "git",
      ["-C", folder, "-c", "core.fsmonitor=", ...args],
      options,
      (error, output, errors) => {
        if (error?.code === "ENOENT") reject(new Error("git is not installed, or not on PATH"));
        else if (typeof error?.code === "string")
          reject(new Error(`git does not start: ${reasonOf(error)}`));
        else
          resolve({
            ok: !error,
            output,
            complaint: /^(?:fatal|error): (.*)/m.exec(errors.toString())?.[1] ?? "",
          });
      },
    );
    // Git may leave without reading, and its status says why.
    child.stdin?.on("error", () => undefined).end(input);
  });
}

/** Throws, with the reason in one line. */
export async function resolveRef(folder: string, ref: string): Promise<Revision> {
  if (ref.trim() === "") throw new Error("the ref is empty");
  const place = await git(folder, ["rev-parse", "--is-shallow-repository", "--show-prefix"]);
  if (!place.ok) {
    throw new Error(
      place.complaint.startsWith("not a git repository")
        ? `${folder} is not in a git repository`
        : `git: ${place.complaint}`,
    );
  }
  const answer = place.output.toString();
  const found = await git(folder, [
    "rev-parse",
    "--verify",
    "--quiet",
    "--end-of-options",
    `${ref}^{commit}`,
  ]);
  const commit = found.output.toString().trim();
  if (found.ok && /^[0-9a-f]+$/.test(commit))
    return { folder, ref, commit, depth: answer.split("/").length - 1 };
  throw new Error(
    answer.startsWith("true")
      ? "this clone is shallow and does not have it. Fetch it, or in GitHub Actions check out with fetch-depth: 0"
      : "the repository has no such branch, tag or commit",
  );
}

const INCOMPLETE =
  "this clone lacks some of its files, as a partial clone does. Clone without --filter";

/**
 * Returns the git object of each file that kryolens reads, by absolute path. Links and submodules
 * are left out.
 */
async function listFiles({ folder, commit, depth }: Revision): Promise<Map<string, string>> {
  const above = Array.from({ length: depth }, (_, i) =>
    SURROUNDINGS.map((name) => "../".repeat(i + 1) + name),
  ).flat();
  const { ok, output } = await git(folder, ["ls-tree", "-r", "-z", commit, "--", ".", ...above]);
  if (!ok) throw new Error(INCOMPLETE);
  const objects = new Map<string, string>();
  for (const line of output.toString().split("\0")) {
    const [, object, path = ""] = /^100\d+ blob (\w+)\t(.*)/s.exec(line) ?? [];
    const kind = kindOf(path);
    if (object && isRelevant(path) && !kind?.isMostlyForeign && !isInToolFolder(path))
      objects.set(posix.join(folder, path), object);
  }
  return objects;
}

export interface Snapshot {
  /** The keys are absolute paths. */
  readonly texts: Map<string, string>;
  /** Each entry gives the path of a file that is left out, and the reason. */
  readonly skipped: string[];
}

/** The files in and around each revision's folder. Throws, with the reason in one line. */
export async function readRevisions(revisions: readonly Revision[]): Promise<Snapshot> {
  const snapshot: Snapshot = { texts: new Map(), skipped: [] };
  for (const revision of revisions) {
    const objects = await listFiles(revision);
    const request = Array.from(objects.values(), (object) => `${object}\n`).join("");
    const { output } = await git(revision.folder, ["cat-file", "--batch"], request);
    let offset = 0;
    for (const path of objects.keys()) {
      const start = output.indexOf("\n", offset) + 1;
      const end =
        start + Number(/^\w+ blob (\d+)\n/.exec(output.toString("latin1", offset, start))?.[1]);
      if (!(end < output.length)) throw new Error(INCOMPLETE);
      const bytes = output.subarray(start, end);
      try {
        snapshot.texts.set(path, textOf(isJupyter(path) ? withoutOutputs(bytes) : bytes));
      } catch (error) {
        snapshot.skipped.push(`${path} at ${revision.ref}: ${reasonOf(error)}`);
      }
      offset = end + 1;
    }
  }
  return snapshot;
}
