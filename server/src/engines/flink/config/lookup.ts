// The values that Flink gets from some groups together, for the checks that take several keys.
import { type Job, jobWithOnly } from "../../../jobs/job";
import { settingFor } from "../../../jobs/setting-for";
import { flinkOptions, type Options } from "../../../options/flink/options";
import { amountOf } from "../../../options/flink/startup-checks";
import type { Group, Setting } from "../../../options/setting";
import { engineVersion } from "../../../project/engines";

export class Lookup {
  private readonly options: Options;

  private constructor(private readonly job: Job) {
    const { file } = job;
    this.options = flinkOptions(file.workspace.toolkit, engineVersion(file, "flink").version);
  }

  /** An earlier group wins over a later one. */
  static of(first: Group, ...rest: Group[]): Lookup {
    return new Lookup(jobWithOnly(first, ...rest));
  }

  /** Returns the setting of an option, under its key or one of its older names. */
  setting(key: string): Setting | undefined {
    return this.options.byKey.has(key) ? settingFor(this.job, key).settings[0] : undefined;
  }

  /** Returns the value or else the default, and undefined where neither is known. */
  value(key: string): string | undefined {
    const answer = settingFor(this.job, key);
    if (answer.kind !== "known" || typeof answer.value !== "string") return undefined;
    return answer.value === "" ? undefined : answer.value;
  }

  /** Returns a number as it is, a size in bytes, and a duration in milliseconds. */
  amount(key: string): number | undefined {
    const [option, text] = [this.options.byKey.get(key), this.value(key)];
    return option && text !== undefined ? amountOf(option, text, this.options.version) : undefined;
  }
}
