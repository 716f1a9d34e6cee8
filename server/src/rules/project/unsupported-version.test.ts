import { expect, test } from "vitest";
import { workspaceOf } from "../../../../test/support/tester";
import { findings } from "../../features/findings";

function notesFor(files: Record<string, string>, overrides = {}) {
  const workspace = workspaceOf("//- README.md");
  workspace.overrides.set(overrides);
  for (const [path, text] of Object.entries(files)) workspace.setFile(`/project/${path}`, text);
  return findings(workspace).filter(({ rule }) => rule === "project/unsupported-version");
}

const OLD = "apache-flink==1.16.3\n";

test("there is one note for an engine, and it points to the other files", () => {
  const notes = notesFor({ "a/requirements.txt": OLD, "b/requirements.txt": OLD });
  expect(notes.map(({ at }) => at.file)).toEqual(["/project/a/requirements.txt"]);
  expect(notes[0].message).toContain("is not a version that kryolens supports");
  expect(notes[0].related.map(({ at }) => at.file)).toEqual(["/project/b/requirements.txt"]);
});

test("the note stands at the version, and not in a comment that repeats it", () => {
  const text = `# Stay on flink 1.16.3 for now.\n${OLD}`;
  const [{ at }] = notesFor({ "requirements.txt": text });
  expect(at.start).toBe(text.lastIndexOf("1.16"));
});

test("it is silent for a supported version, and where a flag chooses the version", () => {
  expect(notesFor({ "requirements.txt": "apache-flink==1.20.1\n" })).toEqual([]);
  expect(notesFor({ "requirements.txt": OLD }, { flink: "1.20" })).toEqual([]);
});
