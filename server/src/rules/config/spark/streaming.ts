import { memo } from "../../../base/memo";
import { groupsAround } from "../../../options/groups";
import type { Group } from "../../../options/setting";
import { tokensOf } from "../../../project/identifiers";
import type { SourceFile } from "../../../project/workspace";
import { NameSet } from "../../../syntax/tokens";

const STREAMING_NAMES = new NameSet([
  "readStream",
  "writeStream",
  "StreamingContext",
  "JavaStreamingContext",
]);

const streams = memo((file: SourceFile) => tokensOf(file).mentions(STREAMING_NAMES));

/**
 * Tells whether a group is for a streaming job: it has a streaming key, or all the code that it may
 * start streams.
 */
export function isStreamingJob(group: Group): boolean {
  if (group.settings.some(({ key }) => /^spark\.(?:sql\.)?streaming\./.test(key))) return true;
  const code =
    group.medium === "code"
      ? [group]
      : groupsAround(group.file, "spark").filter(({ medium }) => medium === "code");
  return code.length > 0 && code.every(({ file }) => streams(file));
}
