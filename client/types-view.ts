import {
  commands,
  Disposable,
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  window,
} from "vscode";
import { State, type LanguageClient } from "vscode-languageclient/node";
import {
  TYPES_CHANGED,
  TYPES_REQUEST,
  type TypeItem,
  type TypesAnswer,
} from "../server/src/lsp/protocol";

const VIEW = "kryolens.types";
const WARNING = new ThemeIcon("warning", new ThemeColor("list.warningForeground"));
const PLAIN = new ThemeIcon("symbol-field");

class Row extends TreeItem {
  constructor(
    override readonly id: string,
    label: string,
    readonly items: readonly TypeItem[],
    state: TreeItemCollapsibleState,
  ) {
    super(label, items.length > 0 ? state : TreeItemCollapsibleState.None);
  }
}

/** The "Flink and Spark types" view. The editor asks for its rows only while it is in sight. */
export function showTypesView(client: LanguageClient): Disposable {
  const changed = new EventEmitter<undefined>();
  const view = window.createTreeView<Row>(VIEW, {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (row) => row,
      getChildren: (row) => (row ? rowsIn(client, row) : groups(client)),
    },
  });
  void commands.executeCommand("setContext", "kryolens.started", true);
  const refresh = (): void => changed.fire(undefined);
  return Disposable.from(
    view,
    changed,
    client.onNotification(TYPES_CHANGED, refresh),
    client.onDidChangeState(refresh),
  );
}

async function groups(client: LanguageClient): Promise<Row[]> {
  if (client.state !== State.Running) return [];
  const { types, states } = await client.sendRequest<TypesAnswer>(TYPES_REQUEST, {});
  return Object.entries({ Types: types, States: states })
    .filter(([, items]) => items.length > 0)
    .map(([label, items]) => {
      const row = new Row(label, label, items, TreeItemCollapsibleState.Expanded);
      row.description = countsOf(items);
      return row;
    });
}

/** Only Spark's items say whether they have a fault, and only Flink's fall back to Kryo. */
function countsOf(items: readonly TypeItem[]): string {
  const spark = items.filter(({ fault }) => fault !== undefined);
  const withKryo = `${items.filter(({ kryo }) => kryo).length} with Kryo`;
  const withFault = `${spark.filter(({ fault }) => fault).length} with a fault`;
  return [
    items.length,
    ...(spark.length < items.length ? [withKryo] : []),
    ...(spark.length > 0 ? [withFault] : []),
  ].join(", ");
}

/** An id is made of labels, so that a row stays open while edits move it. */
function rowsIn(client: LanguageClient, parent: Row): Row[] {
  const seen = new Map<string, number>();
  return parent.items.map(({ label, detail, kryo, fault, location, children }) => {
    const namesakes = seen.get(label) ?? 0;
    seen.set(label, namesakes + 1);
    const { uri, range } = client.protocol2CodeConverter.asLocation(location);
    const row = new Row(
      `${parent.id}/${label}#${namesakes}`,
      label,
      children,
      TreeItemCollapsibleState.Collapsed,
    );
    row.description = detail;
    row.tooltip = `${label}\n${detail}`;
    row.iconPath = kryo || fault ? WARNING : PLAIN;
    row.command = { title: "Open", command: "vscode.open", arguments: [uri, { selection: range }] };
    return row;
  });
}
