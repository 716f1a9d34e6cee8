// Settings to start a context with. Beside each is what Spark's error says, or nothing if it
// starts.
const DYNAMIC =
  "dynamicAllocation.enabled=true;dynamicAllocation.shuffleTracking.enabled=true;dynamicAllocation";

const CASES: [settings: string, error?: RegExp][] = [
  [
    "executor.memory=450m;memory.fraction=1;scheduler.mode=fair;io.compression.codec=ZSTD;shuffle.manager=SORT",
  ],
  [
    "kryoserializer.buffer.max=2047m;rpc.message.maxSize=2047;master=local[2, 3];executor.extraJavaOptions=-Xms1g",
  ],
  [
    "serializer=org.apache.spark.serializer.KryoSerializer;kryoserializer.buffer=2m;kryoserializer.buffer.max=1m",
  ],
  ["executor.memory=449m", /Executor memory/],
  ["executor.memory=4096", /Executor memory/],
  ["memory.fraction=1.5", /between 0 and 1/],
  ["memory.fraction=-0.1", /between 0 and 1/],
  ["scheduler.mode=ROUND_ROBIN", /scheduler.mode/],
  ["scheduler.mode=NONE", /NONE/],
  ["kryoserializer.buffer.max=2g", /2048/],
  ["kryoserializer.buffer=2048m", /2048/],
  ["rpc.message.maxSize=2048", /2047/],
  ["io.compression.codec=gzip", /gzip/],
  ["shuffle.manager=hash", /hash/],
  ["serializer=kryo", /ClassNotFound/],
  ["serializer=org.apache.spark.serializer.KyroSerializer", /ClassNotFound/],
  ["submit.deployMode=Cluster", /deployMode/],
  ["master=local[0]", /0 threads/],
  ["master=local[two]", /Master URL/],
  ["master=Local[*]", /Master URL/],
  ["master=yarn-client", /Master URL/],
  ["executor.extraJavaOptions=-Xmx4g", /max heap/],
  ["executor.extraJavaOptions=-Dspark.x=1", /Spark options/],
  ["logConf=yes", /yes/],
  ["executor.heartbeatInterval=119s"],
  ["executor.heartbeatInterval=120s", /heartbeatInterval/],
  ["executor.heartbeatInterval=120s;network.timeout=121"],
  ["network.timeout=60s"],
  ["network.timeout=59s", /timeoutInterval/],
  ["network.timeout=30s;network.timeoutInterval=30s"],
  ["network.timeout=30s;storage.blockManagerHeartbeatTimeoutMs=60s"],
  ["storage.blockManagerHeartbeatTimeoutMs=59s", /timeoutInterval/],
  [
    "storage.blockManagerHeartbeatTimeoutMs=60s;executor.heartbeatInterval=61s",
    /heartbeatInterval/,
  ],
  [`${DYNAMIC}.minExecutors=4;dynamicAllocation.maxExecutors=4`],
  [`${DYNAMIC}.minExecutors=5;dynamicAllocation.maxExecutors=4`, /less than or equal/],
  [`${DYNAMIC}.maxExecutors=0`, /cannot be 0/],
  [`${DYNAMIC}.minExecutors=-1`, /positive/],
  [
    "dynamicAllocation.enabled=false;dynamicAllocation.minExecutors=5;dynamicAllocation.maxExecutors=4",
  ],
];

export const STARTS = CASES.map(([settings, error]) => ({
  settings: Object.fromEntries(
    settings.split(";").map((pair) => `spark.${pair}`.split(/=(.*)/, 2)),
  ) as Record<string, string>,
  error,
}));
