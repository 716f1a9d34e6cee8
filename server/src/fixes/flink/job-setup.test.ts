import { posix } from "node:path";
import { expect, test } from "vitest";
import { FLINK_IMPORTS } from "../../../../test/support/flink";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { jobSetupFor } from "./job-setup";

const ENV = "StreamExecutionEnvironment";
const OWN = `${ENV}.getExecutionEnvironment()`;
const MAKER = `static ${ENV} make() { ${ENV} env = ${OWN}; return env; }`;
const STEP = `static void step(${ENV} env) { env.fromSequence(0, 1).print(); }`;
const job = (name: string, code: string, members = "") => `//- ${name}.java
  public class ${name} { ${members} public static void main(String[] args) { ${code}; } }\n`;

/** Returns the file of the set-up that a fix for the operator in A.java would edit. */
function editedFor(...files: string[]) {
  const workspace = workspaceOf(files.join(""), { flink: "1.20", imports: FLINK_IMPORTS });
  const file = fileOf(workspace, "A.java");
  const setup = jobSetupFor(file, file.text.indexOf("fromSequence"));
  return setup && posix.basename(setup.file.path);
}

test("an environment that another job takes from the same helper is left alone", () => {
  const own = job("A", "step(make())", MAKER + STEP);
  expect(editedFor(own)).toBe("A.java");
  expect(editedFor(own, job("B", "A.make().fromSequence(0, 1).print()"))).toBeUndefined();
});

test("the set-up is that of the job which runs the code, wherever the code stands", () => {
  const other = job("B", `${ENV} env = ${OWN}; A.step(env)`);
  expect(editedFor(job("A", `${ENV} env = ${OWN}`, STEP), other)).toBe("B.java");
  const helper = `//- Envs.java\nclass Envs { ${MAKER} }\n`;
  expect(editedFor(job("A", "step(Envs.make())", STEP), helper)).toBe("Envs.java");
});
