// The value that Flink gets for an option, from a list of settings.
import { engineVersion } from "../../project/engines";
import { type Group, type Setting, textOf } from "../setting";
import { flinkOptions, type Options } from "./options";
import { amountOf } from "./startup-checks";

export class Lookup {
  /** A later setting wins over an earlier one. */
  constructor(
    readonly options: Options,
    readonly settings: readonly Setting[],
  ) {}

  static of({ file, settings }: Group): Lookup {
    return new Lookup(
      flinkOptions(file.workspace.toolkit, engineVersion(file, "flink").version),
      settings,
    );
  }

  /** Under the option's key, or else one of its older names. */
  setting(key: string): Setting | undefined {
    const option = this.options.byKey.get(key);
    const names = option ? [key, ...(option.otherKeys ?? [])] : [];
    return names
      .map((name) => this.settings.findLast((setting) => setting.key === name))
      .find(Boolean);
  }

  /** The default where it is not set. Undefined where it cannot be known. */
  text(key: string): string | undefined {
    const setting = this.setting(key);
    if (!setting) return this.options.byKey.get(key)?.default;
    return setting.conditional ? undefined : textOf(setting);
  }

  /** A number as it is, a size in bytes, and a duration in milliseconds. */
  amount(key: string): number | undefined {
    const [option, text] = [this.options.byKey.get(key), this.text(key)];
    return option && text !== undefined ? amountOf(option, text, this.options.version) : undefined;
  }
}
