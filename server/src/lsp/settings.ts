import {
  DidChangeConfigurationNotification,
  MessageType,
  ShowMessageNotification,
} from "vscode-languageserver/node";
import * as z from "zod";
import type { Version } from "../base/version";
import { SUPPORTED, supportedVersion, type Engine } from "../project/supported";
import type { Feature, Session } from "./session";

const SECTION = "kryolens";

const Section = z.record(z.string(), z.unknown()).catch({});

/**
 * The editor's settings. A client that cannot be asked for them sends them as initialization
 * options, or when they change.
 */
export const settings: Feature = (session) => {
  const { connection, client } = session;
  const initial = Section.parse(session.params.initializationOptions);
  const load = (sent: unknown): void =>
    session.update(async () => {
      const current: unknown = client.workspace?.configuration
        ? await connection.workspace.getConfiguration(SECTION)
        : sent;
      const values = { ...initial, ...Section.parse(current) };
      session.showsCodeLens = values.codeLens !== false;
      session.against = typeof values.against === "string" ? values.against.trim() : undefined;
      session.workspace.overrides.set({
        flink: version(session, "flink", values.flinkVersion),
        spark: version(session, "spark", values.sparkVersion),
        allTypes: values.allTypes === true ? true : undefined,
      });
    });

  session.onInitialized(() => {
    if (client.workspace?.didChangeConfiguration?.dynamicRegistration) {
      void connection.client.register(DidChangeConfigurationNotification.type, {
        section: SECTION,
      });
    }
    load(undefined);
  });
  connection.onDidChangeConfiguration((change) => load(Section.parse(change.settings)[SECTION]));
  return {};
};

function version(session: Session, engine: Engine, setting: unknown): Version | undefined {
  if (setting === undefined || setting === null || setting === "") return undefined;
  const minor = typeof setting === "string" ? supportedVersion(engine, setting.trim()) : undefined;
  if (minor) return minor;
  const choices = SUPPORTED[engine].map((each) => `"${each}"`).join(", ");
  const message = `The setting ${SECTION}.${engine}Version is ignored: it must be one of ${choices}.`;
  void session.connection.sendNotification(ShowMessageNotification.type, {
    type: MessageType.Warning,
    message,
  });
  return undefined;
}
