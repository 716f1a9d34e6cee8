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
  SHOW_TYPE_COMMAND,
  TYPES_CHANGED,
  TYPES_REQUEST,
  type TypeItem,
  type TypeReference,
  type TypesAnswer,
  type TypesChanged,
} from "../server/src/lsp/protocol";

const VIEW = "kryolens.types";
/** The most that the editor opens at once. */
const OPENED_LEVELS = 3;
const WARNING = new ThemeIcon("warning", new ThemeColor("list.warningForeground"));
const PLAIN = new ThemeIcon("symbol-field");

class Row extends TreeItem {
  item: TypeItem | undefined;

  constructor(
    readonly parent: Row | undefined,
    override readonly id: string,
    label: string,
    readonly items: readonly TypeItem[],
    state: TreeItemCollapsibleState,
  ) {
    super(label, items.length > 0 ? state : TreeItemCollapsibleState.None);
  }
}

/**
 * The "Flink and Spark types" view, which is hidden while it would be empty. The editor asks for its
 * rows only while it is in sight.
 */
export function showTypesView(client: LanguageClient): Disposable {
  const changed = new EventEmitter<undefined>();
  const view = window.createTreeView<Row>(VIEW, {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (row) => row,
      getParent: (row) => row.parent,
      getChildren: (row) => (row ? rowsIn(client, row) : groups(client)),
    },
  });
  const refresh = ({ isEmpty }: TypesChanged): void => {
    void commands.executeCommand("setContext", "kryolens.hasTypes", !isEmpty);
    changed.fire(undefined);
  };
  const show = async (type: TypeReference): Promise<void> => {
    const row = await rowOf(client, type);
    if (row) await view.reveal(row, { focus: true, expand: OPENED_LEVELS });
  };
  return Disposable.from(
    view,
    changed,
    commands.registerCommand(SHOW_TYPE_COMMAND, show),
    client.onNotification(TYPES_CHANGED, refresh),
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) refresh({ isEmpty: true });
    }),
  );
}

/** A class that gets several encoders has a row for each, and they differ in their details. */
async function rowOf(client: LanguageClient, type: TypeReference): Promise<Row | undefined> {
  const { uri, range } = type.location;
  const isOfClass = ({ location }: TypeItem): boolean =>
    location.uri === uri &&
    location.range.start.line === range.start.line &&
    location.range.start.character === range.start.character;
  const rows = (await groups(client))
    .flatMap((group) => rowsIn(client, group))
    .filter(({ item }) => item && isOfClass(item));
  return rows.find(({ item }) => item?.detail === type.detail) ?? rows[0];
}

async function groups(client: LanguageClient): Promise<Row[]> {
  if (client.state !== State.Running) return [];
  const { types, states } = await client.sendRequest<TypesAnswer>(TYPES_REQUEST, {});
  return Object.entries({ Types: types, States: states })
    .filter(([, items]) => items.length > 0)
    .map(([label, items]) => {
      const row = new Row(undefined, label, label, items, TreeItemCollapsibleState.Expanded);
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
    `${items.length} in all`,
    ...(spark.length < items.length ? [withKryo] : []),
    ...(spark.length > 0 ? [withFault] : []),
  ].join(", ");
}

/** An id is made of labels, so that a row stays open while edits move it. */
function rowsIn(client: LanguageClient, parent: Row): Row[] {
  const seen = new Map<string, number>();
  return parent.items.map((item) => {
    const { label, detail, kryo, fault, location, children } = item;
    const namesakes = seen.get(label) ?? 0;
    seen.set(label, namesakes + 1);
    const { uri, range } = client.protocol2CodeConverter.asLocation(location);
    const row = new Row(
      parent,
      `${parent.id}/${label}#${namesakes}`,
      label,
      children,
      TreeItemCollapsibleState.Collapsed,
    );
    row.item = item;
    row.description = detail;
    row.tooltip = `${label}\n${detail}`;
    row.iconPath = kryo || fault ? WARNING : PLAIN;
    row.command = { title: "Open", command: "vscode.open", arguments: [uri, { selection: range }] };
    return row;
  });
}
