// Whether and how a job's state outlives a run.
import { memo } from "../../../base/memo";
import { jobsOf } from "../../../jobs/flink";
import { CHECKPOINT_INTERVAL, RUNTIME_MODE, STATE_BACKEND } from "../../../jobs/flink-code";
import { anyFlinkJobAround, flinkJobOf } from "../../../jobs/flink-jobs";
import { byLaunch } from "../../../jobs/job";
import { candidateText, settingFor } from "../../../jobs/setting-for";
import { type Setting, textOf } from "../../../options/setting";
import type { SourceFile } from "../../../project/workspace";

const ZERO = /^0+\s*[a-z]*$/i;

/** Tells whether any code or configuration of the file's project turns checkpoints on. */
export const takesCheckpoints = memo((file: SourceFile): boolean =>
  settingFor(anyFlinkJobAround(file), CHECKPOINT_INTERVAL).settings.some(
    (interval) => !ZERO.test(textOf(interval) ?? ""),
  ),
);

/** Tells whether every job of a file may run in batch mode, without checkpoints or savepoints. */
export const runsAsBatch = memo((file: SourceFile): boolean => {
  // One batch job in a library says nothing about the rest of that library.
  const isTiedToFile = ({ group }: Setting): boolean =>
    group.medium !== "code" ||
    group.file === file ||
    jobsOf(group.file).some((main) => jobsOf(file).includes(main));
  const isBatch = (mode: Setting): boolean =>
    textOf(mode)?.toLowerCase() === "batch" && isTiedToFile(mode);
  return byLaunch(flinkJobOf(file)).every((job) =>
    settingFor(job, RUNTIME_MODE).settings.some(isBatch),
  );
});

/** Tells whether a job of the file's project is seen to keep its state in RocksDB. */
export const usesRocksDb = memo((file: SourceFile): boolean =>
  settingFor(anyFlinkJobAround(file), STATE_BACKEND).candidates.some((backend) =>
    // The value is the backend's short name, or the name of its class or of its factory.
    /^rocksdb$|RocksDBStateBackend(?:Factory)?$/i.test(candidateText(backend)),
  ),
);
