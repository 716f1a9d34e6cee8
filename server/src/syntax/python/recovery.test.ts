import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { parsed } from "../../semantic/classpath/classes";
import { typedFileOf } from "../../semantic/typing/typed-file";

function read(text: string) {
  const workspace = workspaceOf("");
  workspace.setFile("/project/a.py", text);
  const unit = parsed(fileOf(workspace, "a.py"));
  const calls = typedFileOf(unit).callsAt(0);
  return { damaged: unit.facts.damaged, calls: calls.map(({ name }) => name).join(" ") };
}

test.each([
  "x = A.\\\n  b().\\\n  c()\n",
  "def f():\n  x = (b().\nc())\n",
  "def f():\n  x = (b() +\n# why\nc())\n",
  "match b():\n  case A(x=[y, *z]) if c(): pass\n",
  'x = f"{b()!r:>{c()}}"\n',
  "@b()\nclass A[T]:\n  async def f(self, /, *, x=c()): ...\n",
  "\uFEFFb()\r\nif x:\r\n\tc()\r\n",
])("%j is valid", (text) => {
  expect(read(text)).toEqual({ damaged: false, calls: "b c" });
});

test.each(["x = f(1,", "x.", 'f("ab', "x = = 3", "%pip install x", "if x\n    pass", "x = )"])(
  "%j loses only itself",
  (broken) => {
    const text = `a()\ndef g():\n  b()\n  ${broken}\n  c()\nd()\n`;
    expect(read(text)).toEqual({ damaged: true, calls: "a d b c" });
  },
);

test.each(["", "\n", "# why\n"])("%j is an empty module", (text) => {
  expect(read(text)).toEqual({ damaged: false, calls: "" });
});
