// Files of settings as people save and mistype them.
import type { Random } from "../../shapes/random";

function saved(random: Random, lines: string[]) {
  const eol = random.mostly("\n", 0.4, ["\r\n", "\r\n", "\r"]);
  return random.mostly("", 0.15, ["\uFEFF"]) + lines.join(eol) + random.mostly(eol, 0.2, [""]);
}

function some(random: Random, make: (index: number) => string[]) {
  return Array.from({ length: random.pick([1, 2, 3, 4]) }, (_, index) => make(index)).flat();
}

const TEXTS = [
  "4g",
  "a b",
  "a=b",
  "a:b",
  "hdfs://nn:8020/a",
  '"4"',
  "'a b'",
  "a#b",
  "größe",
  "a;b",
  "local[*]",
  "it's",
];

export function properties(random: Random) {
  const escapes = [
    "C:\\temp",
    "C:\\\\temp",
    "C:\\users",
    "\\u0041",
    "a\\",
    "a, \\ ",
    "\\n",
    "a\\t",
    "\\ a",
    "",
    "=",
    "a\\\\",
  ];
  const line = () =>
    random.mostly("", 0.2, [" ", "\t", "\f", "# ", "! "]) +
    `spark.own.${random.mostly(random.pick(["a", "b", "c"]), 0.1, ["d\\ e", "f\\=g", "h\\"])}` +
    random.pick([" ", "   ", "\t", "=", " = ", ":", ": ", "\t=\t", " : = ", "=="]) +
    random.mostly(random.pick(TEXTS), 0.3, escapes) +
    random.mostly("", 0.2, [" ", "\t", " # note"]);
  return saved(
    random,
    some(random, () => [...random.mostly([], 0.2, [[""], ["# note \\"], ["  "]]), line()]),
  );
}

export function flinkLines(random: Random) {
  const line = () =>
    random.mostly("", 0.15, ["  ", "\t", "# "]) +
    `own.${random.pick(["a", "b", "c"])}` +
    random.mostly(": ", 0.3, [":", ":\t", " : ", ":   ", " = ", "=", " ", "\t: ", ": \t"]) +
    random.mostly(random.pick(TEXTS), 0.2, ["a: b", "[a, b]", "{a: 1}", "C:\\temp", "007"]) +
    random.mostly("", 0.2, [" ", "\t", " # note", "\t#note"]);
  return saved(
    random,
    some(random, () => [
      ...random.mostly([], 0.2, [[""], ["# note"], ["---"], ["own.empty:", "own.z: 1"]]),
      line(),
    ]),
  );
}

const NUMBERS = [
  "007",
  "1.10",
  "0x10",
  "0o17",
  "1e3",
  "+5",
  "-0",
  ".5",
  "5.",
  "1_000",
  "12345678901234567890",
  "0.0001",
  "1.5e10",
  ".inf",
];
const WORDS = [
  "yes",
  "off",
  "True",
  "FALSE",
  "tRue",
  "2024-01-01",
  "12:30",
  '"a\\tb"',
  "a\tb",
  "!!str 010",
  "&v text",
  "[a, b]",
  "{x: 1}",
  "[]",
  "{}",
];
const FAULTS = [
  "",
  "~",
  "null",
  "a: b",
  '"open',
  "[a, b",
  "*none",
  "*v",
  "`a`",
  "%a",
  '"a" b',
  '"C:\\dir"',
  "- a",
  '"a"#b',
];

export function flinkYaml(random: Random) {
  const unit = random.mostly("  ", 0.25, ["    ", " ", "    ", "\t"]);
  const entries = (indent: string, depth: number): string[] =>
    some(random, (index) => {
      const key =
        random.mostly(indent, 0.01, [`${indent} `]) +
        random.mostly(`k${index}`, 0.08, ["k0", '"q.r"', "s.t", "1", "on"]);
      const filler = random.mostly<string[]>([], 0.1, [
        [""],
        ["# note"],
        ["  "],
        ["\t"],
        ["\t# note"],
      ]);
      const end = random.mostly("", 0.12, [" ", " # note", " # note", "\t", "\t# note"]);
      if (depth < 2 && random.chance(0.2))
        return [`${key}:${end}`, ...filler, ...entries(indent + unit, depth + 1)];
      if (random.chance(0.08)) {
        const [head, ...rest] = random.pick([
          ["", "- a", "- 2"],
          [" |", "a", "b"],
          [" >-", "a", "b"],
          [" a", "b"],
          [" [a,", "b]"],
          [' "a', 'b"'],
        ]);
        const inner = random.mostly(indent + unit, 0.3, [indent]);
        return [`${key}:${head}`, ...rest.map((line) => inner + line)];
      }
      const value = random.mostly(random.pick(random.pick([TEXTS, NUMBERS, WORDS])), 0.04, FAULTS);
      return [
        key +
          random.mostly(": ", 0.08, [":   ", " : ", ":\t", ":", " = ", ": \t", "\t: "]) +
          value +
          end,
        ...filler,
      ];
    });
  const last = random.mostly<string[]>([], 0.05, [["..."], ["---"], ["---", "a: 1"]]);
  return saved(random, [
    ...random.mostly([], 0.2, [["---"], ["# note"]]),
    "parallelism.default: 2",
    ...entries("", 0),
    ...last,
  ]);
}

export function hadoopXml(random: Random) {
  const indent = random.pick(["  ", "\t", ""]);
  const odd = [
    "",
    " a ",
    "a &amp; b",
    "&#65;",
    "<![CDATA[a<b]]>",
    "a<!-- note -->b",
    "a&b",
    "a<b",
    "&nbsp;",
    "a > b",
  ];
  const property = () => {
    const name = random.mostly(`own.${random.pick(["a", "b", "c"])}`, 0.1, [" own.a ", "\town.b"]);
    const value = random.mostly(random.pick(TEXTS), 0.25, odd);
    if (random.chance(0.15)) return [`<property name="${name}" value='${value}'/>`];
    const fields = [
      `<name>${name}</name>`,
      random.mostly(`<value>${value}</value>`, 0.1, [
        "<value/>",
        "<Value>a</Value>",
        "<value>a<value>",
      ]),
    ];
    const more = random.mostly("", 0.3, [
      "<final>true</final>",
      "<final> true </final>",
      "<description>Note</description>",
      "<!-- a -- b -->",
    ]);
    return [
      "<property>",
      ...(random.chance(0.1) ? fields.reverse() : fields),
      more,
      random.mostly("</property>", 0.03, [""]),
    ];
  };
  const head = random.mostly(['<?xml version="1.0"?>'], 0.3, [
    [],
    ["<!-- note -->"],
    ["", '<?xml version="1.0"?>'],
    ["<!DOCTYPE configuration>"],
  ]);
  const body = some(random, property).map((line) => indent + line);
  return saved(random, [
    ...head,
    "<configuration>",
    ...body,
    random.mostly("</configuration>", 0.05, ["", "</configuration>a"]),
  ]);
}
