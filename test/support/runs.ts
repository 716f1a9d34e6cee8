// Replies of the History Server, for the cases that a job on one machine cannot produce.

export function stageJson(stageId: number, fields = {}) {
  const zeros =
    `numActiveTasks numCompleteTasks numFailedTasks numKilledTasks executorRunTime executorCpuTime
    executorDeserializeTime resultSerializationTime jvmGcTime memoryBytesSpilled diskBytesSpilled inputBytes inputRecords
    shuffleReadBytes shuffleReadRecords shuffleWriteBytes shuffleWriteRecords shuffleWriteTime`.split(
      /\s+/,
    );
  const base = {
    stageId,
    attemptId: 0,
    status: "COMPLETE",
    name: `map at Job.scala:${stageId + 10}`,
  };
  return { ...Object.fromEntries(zeros.map((key) => [key, 0])), ...base, ...fields };
}

export function taskJson(taskId: number, fields = {}) {
  const times = { executorRunTime: 600, executorDeserializeTime: 50, resultSerializationTime: 20 };
  const taskMetrics = { ...times, shuffleReadMetrics: { fetchWaitTime: 0 } };
  const base = {
    taskId,
    status: "SUCCESS",
    taskLocality: "ANY",
    launchTime: "2024-05-23T08:50:35.000GMT",
    duration: 1000,
  };
  return { ...base, taskMetrics, ...fields };
}

export function applicationJson(id: string, name = "job") {
  const times = { startTimeEpoch: 0, lastUpdatedEpoch: 60_000, duration: 60_000 };
  return {
    id,
    name,
    attempts: [{ ...times, sparkUser: "spark", completed: true, appSparkVersion: "3.5.1" }],
  };
}
