// Whether and how a job's state outlives a run.
import { memo } from "../../../base/memo";
import { jobsOfProgram } from "../../../jobs/flink";
import { CHECKPOINT_INTERVAL, RUNTIME_MODE, STATE_BACKEND } from "../../../jobs/flink-code";
import { flinkJobs } from "../../../jobs/flink-jobs";
import type { FlinkProgram } from "../../../jobs/flink-programs";
import { candidateText, settingFor } from "../../../jobs/setting-for";
import { textOf } from "../../../options/setting";
import type { SourceFile } from "../../../project/workspace";

const OFF = /^(?:0+|-\d+)\s*[a-z]*$/i;

/** Tells whether a program's own code, or the configuration for it, turns checkpoints on. */
export const takesCheckpoints = memo((program: FlinkProgram): boolean =>
  jobsOfProgram(program).every((job) =>
    settingFor(flinkJobs.asSeen(job), CHECKPOINT_INTERVAL).settings.some(
      (interval) => !OFF.test(textOf(interval) ?? ""),
    ),
  ),
);

/** Tells whether a program may run in batch mode, without checkpoints or savepoints. */
export const runsAsBatch = memo((program: FlinkProgram): boolean =>
  jobsOfProgram(program).every((job) => {
    // One batch job in a library says nothing about the rest of that library.
    const settings = job.main ? flinkJobs.asPossible(job) : flinkJobs.asSeen(job);
    return settingFor(settings, RUNTIME_MODE).settings.some(
      (mode) =>
        textOf(mode)?.toLowerCase() === "batch" &&
        (mode.group.medium !== "code" ||
          program.paths.has(mode.group.file.path) ||
          job.main?.paths.has(mode.group.file.path)),
    );
  }),
);

/** Tells whether a job that runs a file is seen to keep its state in RocksDB. */
export const usesRocksDb = memo((file: SourceFile): boolean =>
  settingFor(flinkJobs.running(file), STATE_BACKEND).candidates.some((backend) =>
    // The value is the backend's short name, or the name of its class or of its factory.
    /^rocksdb$|RocksDBStateBackend(?:Factory)?$/i.test(candidateText(backend)),
  ),
);
