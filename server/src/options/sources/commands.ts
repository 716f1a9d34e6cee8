// Launchers' command lines that stand inside other files: as a list of words, or as shell text.
import { Fragment } from "../../documents/fragment";
import { mask } from "../../documents/templates";
import type { SourceFile } from "../../project/workspace";
import { readScript } from "../../syntax/bash/script";
import { verbatimWord, type Word } from "../../syntax/bash/words";
import { NOTHING, type Reading } from "../setting";
import { joined } from "./files/building";
import { type CommandText, fragmentText } from "./shell/command-text";
import { launchGroup } from "./shell/groups";
import { launchOf } from "./shell/launchers";

function readWords(source: CommandText, words: readonly Word[]): Reading {
  const launch = launchOf(words);
  return launch ? { groups: [launchGroup(source, launch, words)], problems: [] } : NOTHING;
}

/** Reads the launchers' commands in some shell text, such as the script after `sh -c`. */
export function readShellText(file: SourceFile, script: Fragment): Reading {
  const source = fragmentText(file, script, "shell");
  const commands = readScript(file.workspace.toolkit.parse, script.text);
  return joined(commands.map(({ words }) => readWords(source, words)));
}

/**
 * Reads a command whose words are given one by one, such as a container's `command` and `args`.
 * Templates in them are unknown. `launcher` names the program where the words are only its
 * arguments, as in "spark-submit".
 */
export function readCommandWords(
  file: SourceFile,
  items: readonly Fragment[],
  launcher?: string,
): Reading {
  const shellFlag = items.findIndex(({ text }) => /^-[a-z]*c$/.test(text));
  const script = /(?:^|\/)(?:ba|z|da)?sh$/.test(items[0]?.text ?? "") && items[shellFlag + 1];
  if (script && shellFlag > 0) return readShellText(file, script);
  let offset = 0;
  const words = items.map(({ text }) => {
    const word = verbatimWord(mask(text).text, offset);
    offset = word.end;
    return word;
  });
  const lead = launcher === undefined ? [] : [{ ...verbatimWord(launcher, 0), end: 0 }];
  return readWords(fragmentText(file, Fragment.join(items), "list"), [...lead, ...words]);
}

/** Reads the options of `spark-submit` in one text, such as EMR's `sparkSubmitParameters`. */
export function readSubmitParameters(file: SourceFile, parameters: Fragment): Reading {
  const items = [...mask(parameters.text).text.matchAll(/\S+/g)].map(({ index, 0: word }) =>
    parameters.slice(index, index + word.length),
  );
  return readCommandWords(file, items, "spark-submit");
}
