import { expect, test } from "vitest";
import { Workspace } from "../project/workspace";
import { Documents } from "./documents";

test("the analysis sees the byte order mark of the saved file, which the editor hides", () => {
  const workspace = new Workspace(undefined);
  const documents = new Documents(workspace);
  documents.setSaved("/a.conf", "\uFEFFsaved");
  documents.open("/a.conf", { uri: "file:///a.conf", languageId: "", version: 1, text: "typed" });
  expect(workspace.file("/a.conf").text).toBe("\uFEFFtyped");
  expect(documents.range({ file: "/a.conf", start: 0, end: 2 })).toEqual({
    start: { line: 0, character: 0 },
    end: { line: 0, character: 1 },
  });
  documents.setSaved("/a.conf", "typed");
  expect(workspace.file("/a.conf").text).toBe("typed");
});

test("closing a document brings its saved text back, or takes away one that was never saved", () => {
  const workspace = new Workspace(undefined);
  const documents = new Documents(workspace);
  documents.setSaved("/a.conf", "saved");
  for (const path of ["/a.conf", "/b.conf"]) {
    documents.open(path, { uri: `file://${path}`, languageId: "", version: 1, text: "typed" });
    documents.edit(path, [{ text: "edited" }], 2);
    documents.close(path);
  }
  expect(workspace.files().map(({ text }) => text)).toEqual(["saved"]);
});
