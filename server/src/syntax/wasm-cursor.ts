// A tree cursor that calls the exports of web-tree-sitter's wasm module itself. The library's own
// cursor copies its state into the module and back for each call, which costs as much as parsing.
// This one leaves the state where the exports keep it, so no other call may come in between.
// `package.json` pins the version, and a test compares the trees with those of the native binding.
import type { Language, Tree } from "web-tree-sitter";
import { memo } from "../base/memo";
import type { Cursor } from "./cst";

type CursorExport =
  | "new"
  | "delete"
  | "current_node_type_id"
  | "current_field_id"
  | "start_index"
  | "end_index"
  | "goto_first_child"
  | "goto_next_sibling"
  | "goto_parent";

/** The exports that are used here. Each takes the address of a tree. */
export type WasmExports = Record<
  `_ts_tree_cursor_${CursorExport}_wasm` | "_ts_tree_root_node_wasm",
  (tree: number) => number
>;

/** Returns V8's own copy of a string, which it compares with a literal by identity. */
function internalized(name: string | null | undefined): string | undefined {
  return name ? Object.keys({ [name]: true })[0] : undefined;
}

const namesOf = memo(({ types, fields }: Language) => ({
  types: Array.from(types, internalized),
  fields: Array.from(fields, internalized),
}));

export class WasmCursor implements Cursor {
  private readonly tree: number;
  private readonly types: readonly (string | undefined)[];
  private readonly fields: readonly (string | undefined)[];

  constructor(
    private readonly wasm: WasmExports,
    tree: Tree,
  ) {
    this.tree = (tree as unknown as [address: number])[0];
    ({ types: this.types, fields: this.fields } = namesOf(tree.language));
    wasm._ts_tree_root_node_wasm(this.tree);
    wasm._ts_tree_cursor_new_wasm(this.tree);
  }

  get nodeType(): string {
    return this.types[this.wasm._ts_tree_cursor_current_node_type_id_wasm(this.tree)] ?? "ERROR";
  }

  get currentFieldName(): string | undefined {
    return this.fields[this.wasm._ts_tree_cursor_current_field_id_wasm(this.tree)];
  }

  get startIndex(): number {
    return this.wasm._ts_tree_cursor_start_index_wasm(this.tree);
  }

  get endIndex(): number {
    return this.wasm._ts_tree_cursor_end_index_wasm(this.tree);
  }

  gotoFirstChild(): boolean {
    return this.wasm._ts_tree_cursor_goto_first_child_wasm(this.tree) === 1;
  }

  gotoNextSibling(): boolean {
    return this.wasm._ts_tree_cursor_goto_next_sibling_wasm(this.tree) === 1;
  }

  gotoParent(): boolean {
    return this.wasm._ts_tree_cursor_goto_parent_wasm(this.tree) === 1;
  }

  delete(): void {
    this.wasm._ts_tree_cursor_delete_wasm(this.tree);
  }
}
