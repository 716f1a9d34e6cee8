// Sets kryolens's verdicts on classes beside Flink's.
import { typeVerdicts } from "../../server/src/features/types";
import {
  type FlinkVerdict,
  ORACLE_VERSIONS,
  type OracleVersion,
  type Sources,
  withProgram,
} from "./flink";
import { workspaceWith } from "./kryolens";

export interface Comparison {
  version: OracleVersion;
  flink: FlinkVerdict;
  /** kryolens's verdict, in words. */
  ours: string;
  result: "agrees" | "unknown" | "disagrees";
}

/** Lombok's builder classes are in no source file, and no job streams them. */
const LOMBOK_BUILDER = /(\w+)\$\1Builder(Impl)?$/;

function summary({ kind, kryoPaths }: { kind: string; kryoPaths: readonly string[] }) {
  return `${kind} ${JSON.stringify([...kryoPaths].sort())}`;
}

export function describeComparison({ version, flink, ours }: Comparison) {
  return `${flink.class} on ${version}: Flink says ${summary(flink)}, kryolens says ${ours}`;
}

/** One comparison for each class in the sources and each Flink version. */
export function compareVerdicts(sources: Sources): Promise<Comparison[]> {
  return withProgram(sources, ORACLE_VERSIONS[0], async (program) => {
    const names = program.classNames().filter((name) => !LOMBOK_BUILDER.test(name));
    const comparisons = [];
    for (const version of ORACLE_VERSIONS) {
      comparisons.push(
        ...(await compare(sources, version, await program.verdicts(version, names))),
      );
    }
    return comparisons;
  });
}

export async function compare(sources: Sources, version: OracleVersion, answers: FlinkVerdict[]) {
  const workspace = await workspaceWith(sources, version);
  const verdicts = new Map(
    workspace
      .files()
      .flatMap((file) => typeVerdicts(file).map((verdict) => [verdict.class, verdict])),
  );
  return answers.map((flink) => comparison(version, flink, verdicts.get(flink.class)));
}

export function comparison(
  version: OracleVersion,
  flink: FlinkVerdict,
  verdict?: Parameters<typeof summary>[0],
): Comparison {
  const ours = verdict ? summary(verdict) : "nothing";
  if (verdict?.kind === "unknown") return { version, flink, ours, result: "unknown" };
  return { version, flink, ours, result: ours === summary(flink) ? "agrees" : "disagrees" };
}
