import { addTo } from "../../base/memo";
import { startsSpark } from "../../jobs/spark";
import { groupsOf } from "../../options/groups";
import { atValue, type Setting } from "../../options/setting";
import { instantiableFixes } from "../../fixes/spark/instantiable";
import { namedType } from "../../semantic/symbols/scope";
import { type ClassSymbol, shortName } from "../../semantic/symbols/symbols";
import { kryoSetupFor, namesIn, REGISTRATOR_KEY } from "../../engines/spark/kryo/setup";
import { type Defect, defectOf, fileOfClass } from "../../engines/spark/kryo/wiring";
import { classPathOf } from "../../semantic/classpath/classes";
import type { Workspace } from "../../project/workspace";
import { declarationOf } from "../../semantic/symbols/locations";
import type { Report, Rule } from "../rule";
import { EXAMPLE, exampleJob } from "./shared/example-job";

const DEFECTS: Record<Defect, string> = {
  "not-a-registrator": "it is not a KryoRegistrator",
  object: "it is an object, and Spark needs a class",
  abstract: "it is abstract",
  inner: "it is an inner class, which needs an instance of the class around it",
  "no-constructor": "it has no constructor without arguments",
  "not-public": "the class and its constructor without arguments must both be public",
};

/** The classes that settings name as registrators. A name may stand for a Scala object. */
function namedIn(workspace: Workspace): Map<ClassSymbol, Setting[]> {
  const named = new Map<ClassSymbol, Setting[]>();
  for (const { file, settings } of groupsOf(workspace, "spark").filter(startsSpark)) {
    const all = settings.filter(({ key }) => key === REGISTRATOR_KEY);
    const find = (name: string): ClassSymbol | undefined =>
      namedType(classPathOf(file), name).symbol;
    for (const setting of all.filter((_, i) =>
      all.slice(i + 1).every(({ conditional }) => conditional),
    )) {
      for (const name of namesIn(setting)) {
        const symbol = name && (find(name) ?? find(`${name}$`));
        if (symbol) addTo(named, symbol, setting);
      }
    }
  }
  return named;
}

function reportOf(
  workspace: Workspace,
  symbol: ClassSymbol,
  settings: readonly Setting[],
): Report[] {
  const [defect, at, file] = [
    defectOf(symbol),
    declarationOf(symbol),
    fileOfClass(workspace, symbol),
  ];
  if (!defect || !at || !file) return [];
  const keepsDollar =
    defect === "object" && settings.some((setting) => namesIn(setting).includes(symbol.name));
  const [user = file] = settings
    .filter(({ group }) => /\.(?:java|scala)$/.test(group.file.path))
    .map(({ group }) => group.file);
  return [
    {
      at,
      severity: kryoSetupFor(user).serializer === "java" ? "warning" : "error",
      message: `Spark cannot use ${shortName(symbol.name).replace(/\$$/, "")} as a registrator: ${DEFECTS[defect]}`,
      related: settings.map((setting) => ({ at: atValue(setting), message: "It is named here." })),
      fixes: () => (keepsDollar ? [] : instantiableFixes(workspace, symbol, defect)),
    },
  ];
}

function job(keyword: string): string {
  const registrator = `${keyword} Registrator extends org.apache.spark.serializer.KryoRegistrator {
  def registerClasses(kryo: com.esotericsoftware.kryo.Kryo): Unit = kryo.register(classOf[Order])
}`;
  return exampleJob(
    `${EXAMPLE.order}\n\n${registrator}`,
    [EXAMPLE.kryo, `set("${REGISTRATOR_KEY}", "Registrator")`],
    EXAMPLE.shuffle,
  );
}

export const brokenRegistrator: Rule = {
  id: "spark/broken-registrator",
  severity: "error",
  failures: [/Failed to register classes with Kryo/],
  docs: {
    summary: "Spark cannot build a class that `spark.kryo.registrator` names.",
    why: 'Spark needs a public class with a public constructor that takes no arguments. The context still starts, and the first job fails with "Failed to register classes with Kryo". Under Java serialization only a shuffle of primitives and strings fails, so there it is a warning.',
    example: { file: "Job.scala", spark: "3.5", bad: job("object"), good: job("class") },
    fixes:
      "A safe fix makes the class and its constructor public. Unsafe ones make an inner class static, make an object a class, or add a constructor that passes zero and false. None is offered where code depends on the outer instance or on the object.",
    limits:
      "Only the project's own classes are checked. One that does not exist is left to `config/missing-class`.",
  },
  check: (workspace) =>
    [...namedIn(workspace)].flatMap(([symbol, settings]) => reportOf(workspace, symbol, settings)),
};
