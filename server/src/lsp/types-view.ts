import { RequestType } from "vscode-languageserver/node";
import type { Location } from "../base/text";
import {
  hasEntries,
  type InventoryItem,
  schemaEntries,
  stateEntries,
  typeEntries,
} from "../features/inventory";
import { detailOf, labelOf, omittedInWords, type TreeNode } from "../features/serializer-tree";
import type { SchemaNode } from "../features/spark-schema";
import {
  TYPES_CHANGED,
  TYPES_REQUEST,
  type TypeItem,
  type TypesAnswer,
  type TypesChanged,
} from "./protocol";
import { withoutFrameNames } from "../documents/notebooks/scala-frame";
import type { Feature, Session } from "./session";

/** Lists the types and states of the workspace, for a tree view. */
export const typesView: Feature = (session) => {
  const { connection } = session;
  connection.onRequest(
    new RequestType<unknown, TypesAnswer, void>(TYPES_REQUEST),
    session.handler(() => itemsOf(session)),
  );
  if (session.options.typeNotifications)
    session.onChanged(() =>
      connection.sendNotification(TYPES_CHANGED, {
        isEmpty: !hasEntries(session.workspace),
      } satisfies TypesChanged),
    );
  return {};
};

function itemsOf({ workspace, documents }: Session): TypesAnswer {
  const locationOf = (at: Location): TypeItem["location"] => documents.location(at);
  const partsOf = (node: TreeNode, holder: Location): TypeItem[] => [
    ...node.parts.map((part) => itemOf(part, node.at ?? holder)),
    ...(node.omitted > 0
      ? [
          {
            label: omittedInWords(node.omitted),
            detail: "",
            kryo: false,
            location: locationOf(node.at ?? holder),
            children: [],
          },
        ]
      : []),
  ];
  const itemOf = (node: TreeNode, holder: Location): TypeItem => ({
    label: labelOf(node),
    detail: detailOf(node),
    kryo: node.kryo !== "none",
    location: locationOf(node.at ?? holder),
    children: partsOf(node, holder),
  });
  const top = ({ name, summary, hasKryo, at }: InventoryItem, children: TypeItem[]): TypeItem => ({
    label: withoutFrameNames(name),
    detail: summary,
    kryo: hasKryo,
    location: locationOf(at),
    children,
  });
  const columnItems = (columns: readonly SchemaNode[], holder: Location): TypeItem[] =>
    columns.map(({ name, type, hasFault, at = holder, parts }) => ({
      label: name,
      detail: type,
      kryo: false,
      fault: hasFault,
      location: locationOf(at),
      children: columnItems(parts, at),
    }));
  return {
    types: [
      ...typeEntries(workspace).map((entry) => top(entry, partsOf(entry.tree, entry.at))),
      ...schemaEntries(workspace).map((entry) => ({
        ...top(entry, columnItems(entry.columns, entry.at)),
        fault: entry.hasFault,
      })),
    ],
    states: stateEntries(workspace).map((entry) =>
      top(
        entry,
        entry.trees.map((tree) => itemOf(tree, entry.at)),
      ),
    ),
  };
}
