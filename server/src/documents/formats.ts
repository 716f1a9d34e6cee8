// What the features need to know of each format, apart from how to parse it.
import type { Notation } from "../base/secrets";
import { type Format, formatOf } from "./kinds";

interface Traits {
  /** What opens and what closes a comment that takes a line of its own. */
  readonly comment?: readonly [open: string, close?: string];
  readonly notation: Notation;
  /** Its tools take a text without line feeds for one line. */
  readonly needsLineFeeds?: true;
}

const FORMATS: Record<Format, Traits> = {
  java: { comment: ["//"], notation: "code" },
  scala: { comment: ["//"], notation: "code", needsLineFeeds: true },
  gradle: { comment: ["//"], notation: "code" },
  python: { comment: ["#"], notation: "code" },
  shell: { comment: ["#"], notation: "line", needsLineFeeds: true },
  sql: { comment: ["--"], notation: "line" },
  xml: { comment: ["<!--", "-->"], notation: "line" },
  yaml: { comment: ["#"], notation: "settings" },
  properties: { comment: ["#"], notation: "settings" },
  hcl: { comment: ["#"], notation: "settings" },
  toml: { comment: ["#"], notation: "settings" },
  dockerfile: { comment: ["#"], notation: "settings", needsLineFeeds: true },
  text: { comment: ["#"], notation: "settings" },
  json: { notation: "settings" },
};

export function traitsOf(path: string): Traits {
  return FORMATS[formatOf(path) ?? "text"];
}

/** Returns `words` as a comment for a file, or undefined if its format has no comments. */
export function commentFor(path: string, words: string): string | undefined {
  const { comment } = traitsOf(path);
  return comment && [comment[0], words, ...comment.slice(1)].join(" ");
}
