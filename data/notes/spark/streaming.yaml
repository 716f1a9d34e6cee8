spark.sql.streaming.checkpointLocation:
  does: Names the parent folder for the offsets and state of queries that give no location themselves.
  when: Point it at durable storage, and name each query.
  risk: An unnamed query gets a random subfolder, so it starts afresh on every run.

spark.sql.streaming.stateStore.providerClass:
  does: Chooses the store for streaming state, on the heap or in RocksDB.
  when: Choose RocksDB when state crowds the executors' heap.
  risk: An existing checkpoint keeps its original store, and RocksDB's native memory needs room in the container.

spark.sql.streaming.minBatchesToRetain:
  does: Sets how many past batches stay recoverable in the checkpoint.
  when: Lower it when old state files take too much storage.
  risk: You can rewind the query less far by hand.

spark.sql.streaming.maxBatchesToRetainInMemory:
  does: Sets how many versions of state the heap store keeps loaded.
  when: Lower it when state crowds the executors' heap.
  risk: A version that is not loaded must be rebuilt from the checkpoint's files.

spark.sql.streaming.stateStore.minDeltasForSnapshot:
  does: Sets how many files of changes build up before state is written as a snapshot.
  when: Raise it when writing snapshots of large state is too costly.
  risk: Recovery has more changes to replay.

spark.sql.streaming.stateStore.maintenanceInterval:
  does: Sets how often executors snapshot state and delete its old files in the background.
  when: Shorten it when very frequent batches pile up files.
  risk: Each round lists and writes to the checkpoint's storage for every state partition.

spark.sql.streaming.stateStore.rocksdb.changelogCheckpointing.enabled:
  does: Commits a batch by uploading its changes, and leaves RocksDB snapshots to the background.
  when: Turn it on when committing state dominates batch time.
  risk: Recovery has to replay the changes since the last snapshot.

spark.sql.streaming.stateStore.rocksdb.boundedMemoryUsage:
  does: Makes all RocksDB stores of an executor share one memory budget.
  when: Turn it on when executors with many state partitions are killed for memory.
  risk: Too small a budget causes constant flushes and cache misses.

spark.sql.streaming.noDataMicroBatches.enabled:
  does: Runs batches without new input, so that timeouts fire and finished windows are emitted.
  when: Turn it off when those empty batches cost more than prompt output is worth.
  risk: Results and state cleanup then wait for the next data to arrive.

spark.sql.streaming.multipleWatermarkPolicy:
  does: Chooses whether the slowest or the fastest input sets a query's watermark.
  when: Follow the fastest only when a stalled input must not hold back results.
  risk: Rows of the slower inputs can then be dropped as late, and an existing checkpoint keeps its original policy.

spark.sql.streaming.schemaInference:
  does: Lets a file stream infer its schema from the files that are there at start.
  when: Turn it on for exploration only.
  risk: A restart can infer another schema, which may not fit the query or its state.

spark.streaming.backpressure.enabled:
  does: Adapts the input rate of a DStream job to how fast recent batches ran.
  when: Turn it on when bursts make batches queue up.
  risk: Structured Streaming ignores it, and the first batch has no measurement to go by.

spark.streaming.stopGracefullyOnShutdown:
  does: Lets a DStream job finish the data that it has received when the JVM is told to exit.
  when: Turn it on so that a redeployment does not cut batches short.
  risk: Structured Streaming ignores it, and the cluster manager may kill the process before it is done.
