// Keys that another release of an engine has, and that are spelled much like a key which does
// something else. The spelling is no slip, and changing it would set the wrong thing. They come from
// the strings in the jars of Spark 1.2 to 4.3 and of Flink 1.4 to 1.16.
import { wordSet } from "../base/text";

export const LOOK_ALIKES = wordSet(`
  spark.akka.timeout
  spark.network.ssl.maxEncryptedBlockSize
  spark.shuffle.spill
  spark.sql.codegen
  spark.storage.memoryFraction
  spark.ui.acls.enable
  high-availability.zookeeper.path.latch
  high-availability.zookeeper.path.leader
  high-availability.zookeeper.path.mesos-workers
`);
