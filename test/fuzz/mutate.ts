// Random damage to a text, of the kinds that typing, merging and bad encodings do.
import type { Random } from "../oracle/shapes/random";

const LINE = /.*\n|.+/g;
const TOKEN = /[\p{L}\p{N}_$]+|\S/gu;

const ODD = [
  ..."{}()[]<>\"'`\\/*#$%&|=:;,.?@!-_ \t\n\r\f\x1B\x7F\xA0\u2028\uFEFF\uFFFD\u0301é😀",
  ...[
    "/*",
    "*/",
    "//",
    '"""',
    "${",
    "{{",
    "<!--",
    "\\u",
    "\\\n",
    "\r\n",
    "=>",
    "->",
    "::",
    "---\n",
    "<<<<<<< HEAD\n",
  ],
  ...[
    "-1",
    "0x",
    "1e999",
    "9".repeat(30),
    "__proto__",
    "constructor",
    "null",
    "this",
    "extends ",
    "class ",
    "new ",
  ],
];

type Mutation = (text: string, random: Random) => string;

const splice = (text: string, start: number, end: number, insert = "") =>
  text.slice(0, start) + insert + text.slice(end);

/** Deletes, doubles, replaces and swaps the matches of `unit`. */
function mutationsOf(unit: RegExp): Mutation[] {
  type Part = { start: number; end: number; text: string };
  const onTwo =
    (change: (text: string, a: Part, b: Part) => string): Mutation =>
    (text, random) => {
      const matches = [...text.matchAll(unit)];
      if (matches.length === 0) return text;
      const [a, b] = [random.pick(matches), random.pick(matches)];
      const part = ({ 0: match, index }) => ({
        start: index,
        end: index + match.length,
        text: match,
      });
      return change(text, part(a), part(b));
    };
  return [
    onTwo((text, a) => splice(text, a.start, a.end)),
    onTwo((text, a) =>
      splice(
        text,
        a.end,
        a.end,
        text.includes("\n", a.end - 1) && a.text.endsWith("\n") ? a.text : ` ${a.text}`,
      ),
    ),
    onTwo((text, a, b) => splice(text, a.start, a.end, b.text)),
    onTwo((text, a, b) => {
      const [first, last] = a.start < b.start ? [a, b] : [b, a];
      return splice(
        splice(text, last.start, last.end, first.text),
        first.start,
        first.end,
        last.text,
      );
    }),
  ];
}

const MUTATIONS: Mutation[] = [
  ...mutationsOf(LINE),
  ...mutationsOf(TOKEN),
  // A name in place of a name keeps the syntax, and so gets further.
  mutationsOf(/\b[A-Z]\w*/g)[2],
  mutationsOf(/\b[a-z]\w*/g)[2],
  (text, random) => text.slice(0, random.below(text.length)),
  (text, random) => {
    const at = random.below(text.length);
    return splice(text, at, at + 1 + random.below(20));
  },
  (text, random) => {
    const at = random.below(text.length + 1);
    return splice(
      text,
      at,
      at + random.below(2),
      random.pick(ODD).repeat(random.mostly(1, 0.1, [2, 30, 300])),
    );
  },
];

/** One to four mutations. The result can be saved as UTF-8. */
export function mutate(text: string, random: Random): string {
  for (let left = random.mostly(1, 0.4, [2, 3, 4]); left > 0; left--)
    text = random.pick(MUTATIONS)(text, random);
  return Buffer.from(text).toString();
}
