spark.sql.autoBroadcastJoinThreshold:
  does: Sets the estimated size up to which one side of a join is copied to every executor.
  when: Raise it to join modest dimension tables without a shuffle, or disable it when broadcasts fail.
  risk: Estimates often come from compressed file sizes, so the real table can exhaust the driver's memory.

spark.sql.broadcastTimeout:
  does: Limits the wait for the broadcast side of a join, but only in plans that run without adaptive execution.
  when: Raise it when such a plan times out on a side that is small but slow to compute.
  risk: Adaptive execution waits for its broadcast stages without this limit, so with `spark.sql.adaptive.enabled` on it does not stop a slow one in a batch query.

spark.sql.join.preferSortMergeJoin:
  does: Makes the planner choose a sort-merge join even where a shuffled hash join looks feasible.
  when: Turn it off when sorting dominates joins that have one much smaller side.
  risk: A sort can spill but the hash table cannot, so a skewed partition runs out of memory.

spark.sql.files.maxPartitionBytes:
  does: Limits the bytes of input files that go into one scan task.
  when: Lower it when rows expand greatly after reading, or raise it to cut the number of tasks.
  risk: It counts bytes on disk, and cannot divide a gzip file or a Parquet row group.

spark.sql.files.openCostInBytes:
  does: Adds a notional size to each file when files are packed into scan tasks.
  when: Raise it to spread tiny files over more tasks, or lower it to pack more into each.
  risk: Too low a cost leaves single tasks opening thousands of files in turn.

spark.sql.files.minPartitionNum:
  does: Suggests the least number of tasks for a file scan.
  when: Raise it when a small input feeds costly work on too few cores.
  risk: It is only a hint, and files that cannot be split stay whole.

spark.sql.files.maxRecordsPerFile:
  does: Starts a new output file once a task has written this many rows to the current one.
  when: Set it to bound file size without another shuffle.
  risk: It never merges small files, and each task can leave a small remainder.

spark.sql.files.ignoreCorruptFiles:
  does: Skips the rest of a file that fails to be read, and carries on.
  when: Turn it on only when partial input is better than none.
  risk: The query succeeds with rows missing, and a passing I/O error can be taken for corruption.

spark.sql.files.ignoreMissingFiles:
  does: Skips files that vanished between listing and reading.
  when: Turn it on when a retention job deletes old files during queries.
  risk: If the files were being rewritten, the result silently lacks their rows.

spark.sql.sources.partitionOverwriteMode:
  does: Chooses whether an overwrite clears all matching partitions or only those that get new rows.
  when: Use the dynamic mode to rewrite some partitions and keep the rest.
  risk: The static mode can wipe the whole table, and the dynamic one relies on renames that are slow on object stores.

spark.sql.sources.parallelPartitionDiscovery.threshold:
  does: Sets the number of paths above which files are listed by a Spark job instead of the driver.
  when: Lower it when the driver spends long listing an object store.
  risk: For a few paths, starting a job costs more than it saves.

spark.sql.parquet.compression.codec:
  does: Chooses the codec of the Parquet files that Spark writes.
  when: Change it to trade file size against the CPU spent on writing and reading.
  risk: Older readers may lack the codec, and a writer's own option overrides this one.

spark.sql.parquet.mergeSchema:
  does: Builds a Parquet source's schema from the footers of all its files.
  when: Turn it on, preferably for a single read, when files have different columns.
  risk: Planning gets slow on large tables, and conflicting column types fail.

spark.sql.parquet.filterPushdown:
  does: Hands filters to the Parquet reader, which skips row groups by their statistics.
  when: Turn it off only to work around files with wrong statistics.
  risk: Selective queries then read every row group.

spark.sql.parquet.enableVectorizedReader:
  does: Decodes Parquet in column batches instead of row by row.
  when: Turn it off for a read that hits an encoding or a conversion which the batch reader lacks.
  risk: Every Parquet scan of the session then decodes one row at a time, not just the one that failed.

spark.sql.parquet.columnarReaderBatchSize:
  does: Sets how many rows the vectorized Parquet reader decodes at once.
  when: Lower it when huge strings or very many columns exhaust memory during a scan.
  risk: The work that is done once for each batch is then spread over fewer rows.

spark.sql.parquet.outputTimestampType:
  does: Chooses the physical type of timestamps in written Parquet files.
  when: Choose microseconds for standard files whose timestamp filters can be pushed down.
  risk: Milliseconds drop precision, and some old readers understand only INT96.

spark.sql.parquet.datetimeRebaseModeInRead:
  does: Decides how ancient dates are read from Parquet files that do not say which calendar wrote them.
  when: Set it when such files hold those dates and you know the writer. Left unset, Spark 3 fails the read and Spark 4 takes the dates as they are.
  risk: The wrong choice silently shifts those dates by days.

spark.sql.cbo.enabled:
  does: Lets the optimizer estimate row counts from table and column statistics.
  when: Turn it on for tables that you analyse regularly. Reordering joins also takes `spark.sql.cbo.joinReorder.enabled`.
  risk: Stale statistics can make it broadcast a table that has since grown large.

spark.sql.optimizer.dynamicPartitionPruning.enabled:
  does: Skips partitions of one table by the join keys that survive a filter on the other.
  when: Keep it on for star joins on a partition column.
  risk: On file tables it does nothing for a join on other columns, and unless configured otherwise it needs the filtered side to be broadcast.

spark.sql.optimizer.runtime.bloomFilter.enabled:
  does: Builds a Bloom filter from a join's selective side, to drop rows of the other before the shuffle.
  when: Use it when large shuffled joins discard most of their rows.
  risk: Building the filter is an extra scan, and none is built for a scan below `spark.sql.optimizer.runtime.bloomFilter.applicationSideScanSizeThreshold`.

spark.sql.codegen.wholeStage:
  does: Compiles the neighbouring operators of a stage into one Java loop.
  when: Turn it off to get around a failure or slowness in generated code.
  risk: Rows then pass from operator to operator one call at a time, and file scans stop handing over column batches.

spark.sql.ansi.enabled:
  does: Makes overflow, bad casts and division by zero raise errors instead of giving null or a wrapped value.
  when: Turn it on to have bad values reported, and use `try_cast` and its kin where null is the answer that you want.
  risk: When on, one bad value fails the query; when off, it silently spoils the result.

spark.sql.session.timeZone:
  does: Sets the zone in which timestamps are parsed, printed and cut into dates.
  when: Set it so that results do not depend on the machine's zone.
  risk: Changing it moves rows across day boundaries, and so between date partitions.

spark.sql.caseSensitive:
  does: Makes names that differ only in letter case distinct.
  when: Turn it on to read data that has such columns.
  risk: Queries that spell a name loosely stop resolving.

spark.sql.legacy.timeParserPolicy:
  does: Decides what happens to date patterns and texts that the old and the new parser treat differently.
  when: Set it for queries that rely on the parser of Spark 2. Left unset, Spark 3 raises an upgrade error on such a text and Spark 4 follows the new parser.
  risk: The legacy parser accepts some malformed texts that the new one rejects, such as a date with other characters after it.

spark.sql.extensions:
  does: Names classes that add rules, syntax and functions to each session.
  when: Set it to enable the SQL of a table format such as Delta or Iceberg.
  risk: It must be set before the session exists, and a class that is missing draws only a warning.
