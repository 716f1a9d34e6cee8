spark.sql.adaptive.enabled:
  does: Replans a query after each shuffle, from the sizes that were really produced. Stateful streaming queries run without it.
  when: Turn it off only to pin a plan or to rule it out as the cause of a regression.
  risk: Without it, partitions are not coalesced, skewed joins are not split and joins rely on estimates.

spark.sql.adaptive.advisoryPartitionSizeInBytes:
  does: Sets the size that adaptive execution aims at when it merges or splits shuffle partitions.
  when: Raise it for fewer, larger tasks and files, or lower it when tasks spill.
  risk: It measures compressed shuffle bytes, and is only an upper aim while `spark.sql.adaptive.coalescePartitions.parallelismFirst` is on.

spark.sql.adaptive.coalescePartitions.enabled:
  does: Merges neighbouring small shuffle partitions into one task.
  when: Turn it off when few bytes stand for much work, as before an explode or a costly UDF.
  risk: When off, every shuffle runs its full number of tasks, however little they hold.

spark.sql.adaptive.coalescePartitions.initialPartitionNum:
  does: Sets the partitions that a shuffle starts with before merging, in place of `spark.sql.shuffle.partitions`.
  when: Set it high enough for the largest shuffle, since coalescing can only reduce the number.
  risk: A very high number makes masses of tiny blocks to track and fetch.

spark.sql.adaptive.coalescePartitions.minPartitionSize:
  does: Puts a floor under the size of merged partitions.
  when: Raise it when keeping all cores busy yields tasks or files that are too small.
  risk: Small but costly stages lose parallelism.

spark.sql.adaptive.coalescePartitions.parallelismFirst:
  does: Lets merged partitions stay below the advisory size so that all cores have work.
  when: Turn it off on busy clusters, or when output files should be larger.
  risk: Modest shuffles then run on only a few cores.

spark.sql.adaptive.skewJoin.enabled:
  does: Splits oversized partitions of a shuffled join, repeating the matching partition of the other side.
  when: Keep it on wherever join keys are uneven.
  risk: It splits only the preserved side of a left or right outer join and neither side of a full one, and does not help aggregations or windows.

spark.sql.adaptive.skewJoin.skewedPartitionFactor:
  does: Sets how many times the median size a join partition must exceed to count as skewed.
  when: Lower it when stragglers remain that are only a few times the usual size.
  risk: The partition must also exceed `spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes`, so this alone may change nothing.

spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes:
  does: Sets the size that a join partition must exceed to count as skewed.
  when: Lower it when well-compressed partitions are slow but never split.
  risk: Below `spark.sql.adaptive.advisoryPartitionSizeInBytes`, it marks partitions that are too small to be split.

spark.sql.adaptive.forceOptimizeSkewedJoin:
  does: Splits skewed join partitions even when that makes another shuffle necessary.
  when: Turn it on when a skewed join feeds an aggregation or join on the same key.
  risk: The added shuffle can cost more than the skew did.

spark.sql.adaptive.autoBroadcastJoinThreshold:
  does: Sets the measured size up to which a join becomes a broadcast join at run time.
  when: Set it to give run-time decisions another limit than `spark.sql.autoBroadcastJoinThreshold`, which they follow otherwise.
  risk: The table still passes through the driver, and its hash table can be much larger than the measured size.

spark.sql.adaptive.localShuffleReader.enabled:
  does: Reads shuffle output by mapper, on its own host, once a join no longer needs the partitioning.
  when: Turn it off when tasks become uneven after a join turns into a broadcast.
  risk: When off, that data crosses the network needlessly.

spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold:
  does: Prefers a hash join to a sort-merge join when every partition of one side is at most this large.
  when: Set it to skip the sorts in joins with one moderately small side.
  risk: It does nothing below the advisory partition size, and a hash table that outgrows memory fails the task.

spark.sql.adaptive.optimizeSkewsInRebalancePartitions.enabled:
  does: Splits oversized partitions that a REBALANCE hint produces.
  when: Keep it on to even out file sizes in partitioned writes.
  risk: The rows of one key can then end up in several tasks and files.
