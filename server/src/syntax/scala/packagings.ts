// The parts of a Scala file that lie in different packages.
import type { Span } from "../../base/text";
import { children, type Cst, field } from "../cst";
import type { ClassDecl, Import, Packaging } from "../facts";
import type { ScalaDeclarationReader } from "./declarations";
import { pathOf } from "./types";

/** The file itself, the body of a `package a { ... }`, or a package object. */
interface Block extends Span {
  readonly around: Block | undefined;
  readonly openPackages: readonly string[];
  readonly packageSpan: Span | undefined;
  readonly classes: readonly ClassDecl[];
}

/** Returns the file's own packaging, and then the others, each before those inside it. */
export function packagingsIn(
  root: Cst,
  text: string,
  reader: ScalaDeclarationReader,
  imports: readonly Import[],
): Packaging[] {
  const blocks: Block[] = [];
  const opened = (open: readonly string[], node: Cst): string[] => {
    const path = pathOf(field(node, "name") ?? node, text);
    return [[...open.slice(0, 1), ...path].join("."), ...open];
  };
  const visit = (holder: Cst, header: readonly Cst[], around: Block | undefined): void => {
    const clauses = children(holder, "package_clause");
    const own = [...header, ...clauses.filter((clause) => !field(clause, "body"))];
    const last = own.at(-1);
    const others = holder.children.filter(({ type }) => type !== "package_object");
    const block: Block = {
      start: holder.start,
      end: holder.end,
      around,
      openPackages: own.reduce(opened, around?.openPackages ?? []),
      packageSpan: last && { start: last.start, end: (field(last, "name") ?? last).end },
      classes: [...reader.classesIn(others), ...reader.topLevelObject(holder)],
    };
    blocks.push(block);
    for (const node of children(holder, "package_object")) {
      const openPackages = opened(block.openPackages, node);
      const { start, end } = node;
      const classes = reader.classesIn([node]);
      blocks.push({ ...block, start, end, around: block, openPackages, classes });
    }
    for (const clause of clauses) {
      const body = field(clause, "body");
      if (body) visit(body, [clause], block);
    }
  };
  visit(root, [], undefined);

  const homes = imports.map(({ start }) =>
    blocks.findLast((block) => block.start <= start && start < block.end),
  );
  return blocks.map((block) => {
    const { start, end, openPackages, packageSpan, classes } = block;
    const seen = imports.filter((_, i) => isWithin(block, homes[i]));
    const packageName = openPackages[0] ?? "";
    return { start, end, packageName, packageSpan, openPackages, imports: seen, classes };
  });
}

function isWithin(block: Block | undefined, outer: Block | undefined): boolean {
  return block === outer || (block !== undefined && isWithin(block.around, outer));
}
