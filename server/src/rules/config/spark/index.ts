import type { Rule } from "../../rule";
import { driverAlreadyStarted } from "./driver-already-started";
import { dynamicAllocationBounds } from "./dynamic-allocation-bounds";
import { heartbeatTimeout } from "./heartbeat-timeout";
import { kryoBufferAboveMax } from "./kryo-buffer-above-max";
import { kryoNotEnabled } from "./kryo-not-enabled";
import { localityWait } from "./locality-wait";
import { misplacedOption } from "./misplaced-option";
import { unknownKeyword } from "./unknown-keyword";
import { streamingSpeculation } from "./streaming-speculation";
import { setTooLate } from "./set-too-late";

export const SPARK_RULES: readonly Rule[] = [
  kryoNotEnabled,
  kryoBufferAboveMax,
  dynamicAllocationBounds,
  heartbeatTimeout,
  setTooLate,
  driverAlreadyStarted,
  localityWait,
  streamingSpeculation,
  misplacedOption,
  unknownKeyword,
];
