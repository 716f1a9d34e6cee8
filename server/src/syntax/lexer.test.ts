import { expect, test } from "vitest";
import { lex } from "./lexer";
import { declaredNamesIn, packageIn, parentNamesIn } from "./outline";
import { NameSet } from "./tokens";

function identifiers(language, text) {
  const tokens = lex(language, text);
  return Array.from({ length: tokens.count }, (_, i) => tokens.nameAt(i)).join(" ");
}

test.each([
  ["java", '\uFEFFa /* no /* */ b // no\rc "no \\" no" \'"\' d 0x1F größe', "a b c d größe"],
  ["java", 'a """\nno " \\""" no\n""" b', "a b"],
  ["java", 'a "never closed\nb /* nor this', "a never closed b nor this"],
  ["scala", "a /* no /* no */ no */ b 'symbol '\"' `type \"x` c", "a b symbol type x c"],
  ["scala", 's"no $a$b ${c("no }").d} $$no \\$e" f', "s a b c d e f"],
  ["scala", '$"no" """no \\"""" a s"""no " $b""" c', "$ a s b c"],
  ["scala", 's"${a\nb', "s $ a b"],
  ["python", "a # no\nb 'no # \\' no' '''no\n'no'''' c", "a b c"],
  ["python", 'f"no {a["no"]:#x} {{no}}" rb"no{no}" b // c', "f a x rb b c"],
])("the identifiers of %s %j", (language, text, names) => {
  expect(identifiers(language, text)).toBe(names);
});

test("a search keeps to its span, and finds whole names only", () => {
  const tokens = lex("java", 'map mapper /* map */ "map" map');
  const names = new NameSet(["map"]);
  expect([...tokens.find(names)].map((at) => tokens.startOf(at))).toEqual([0, 27]);
  expect(tokens.mentions(names, { start: 1, end: 27 })).toBe(false);
  expect([tokens.comments(), tokens.strings()]).toEqual([
    [{ start: 11, end: 20 }],
    [{ start: 21, end: 26 }],
  ]);
});

test.each([
  [
    "java",
    "/* package no; */ package a./* x */b; class /* x */ A extends /* ; */ B<C> implements D { record R(int i) {} Object o = A.class; Object record; }",
    ["a.b", ["A", "R"], ["B", "C", "implements", "D", "D"]],
  ],
  [
    "scala",
    "package a.`type`\npackage b // class No\ntrait T extends U(1) with V { object O }",
    ["a.type.b", ["T", "O$"], ["U", "V"]],
  ],
  ["scala", "package a\npackage object b { class C }", ["a", ["package$", "C"], []]],
])("the outline of %s %j", (language, text, outline) => {
  const tokens = lex(language, text);
  const parts = [packageIn, declaredNamesIn, parentNamesIn];
  expect(parts.map((read) => read(language, tokens))).toEqual(outline);
});
