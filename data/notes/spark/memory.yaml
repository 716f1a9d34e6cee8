spark.executor.memory:
  does: Sets the heap of each executor, which all its running tasks share.
  when: Raise it when tasks spill heavily, spend long in GC or run out of heap.
  risk: The container is larger by the overhead, and more heap does not cure kills caused by native or Python memory.

spark.executor.memoryOverhead:
  does: Adds room beside the heap in each executor's container, for native memory and child processes.
  when: Raise it when YARN or Kubernetes kills executors for exceeding their memory.
  risk: It overrides `spark.executor.memoryOverheadFactor`, and does nothing for a Java heap error.

spark.executor.memoryOverheadFactor:
  does: Sizes an executor's room beside the heap as a share of the heap.
  when: Raise it for jobs that lean on Python or native code, so that the room scales with the executor.
  risk: It is ignored once `spark.executor.memoryOverhead` is set.

spark.driver.memory:
  does: Sets the driver's heap, which holds plans, task bookkeeping, collected results and broadcasts being built.
  when: Raise it for large collects, large broadcast joins or very many tasks.
  risk: In client mode the JVM is running before your code sets it, so give it to spark-submit or put it in a properties file.

spark.driver.memoryOverhead:
  does: Adds room beside the heap in the driver's container.
  when: Raise it when a driver that uses pandas or native code is killed for memory.
  risk: It applies only in cluster mode, and does not enlarge the heap.

spark.driver.memoryOverheadFactor:
  does: Sizes the driver's room beside the heap as a share of the heap.
  when: Raise it when the driver does much of its work in Python.
  risk: It is ignored once `spark.driver.memoryOverhead` is set.

spark.driver.maxResultSize:
  does: Aborts an action whose serialized task results add up to more than this.
  when: Raise it for a deliberate large collect or broadcast, along with `spark.driver.memory`.
  risk: Lifting the limit trades a failed job for a driver that runs out of memory.

spark.memory.fraction:
  does: Sets the share of the usable heap that execution and caching have between them.
  when: Lower it when your own objects need more room, or raise it when SQL work spills and little else is on the heap.
  risk: Spark does not track the rest, so too high a share ends in long GC or a heap error instead of a spill.

spark.memory.storageFraction:
  does: Sets the part of Spark's memory in which cached blocks are safe from eviction by running tasks.
  when: Raise it when a cache that is costly to rebuild keeps being evicted.
  risk: A full cache then leaves tasks less, and they spill sooner.

spark.memory.offHeap.enabled:
  does: Lets sorts, joins and aggregations keep their binary data outside the heap.
  when: Turn it on when large SQL workloads lose much time to GC.
  risk: It fails without a positive `spark.memory.offHeap.size`, and ordinary objects stay on the heap.

spark.memory.offHeap.size:
  does: Sets the memory outside the heap that each executor may use for execution and caching.
  when: Size it to the execution memory that you want off the heap, and shrink the heap to match.
  risk: With `spark.memory.offHeap.enabled` it enlarges the container; without it, sorts, joins and aggregations do not use it.

spark.executor.pyspark.memory:
  does: Gives the Python workers of an executor a budget of their own, added to the container.
  when: Set it to get a Python error from a greedy UDF instead of a killed container.
  risk: It is divided among the executor's cores and limits address space, so libraries that map much memory fail early.

spark.python.worker.memory:
  does: Sets how much a Python worker uses for RDD aggregation and sorting before it spills.
  when: Raise it when PySpark RDD shuffles spill a lot.
  risk: It applies to each worker, and is no limit on what UDFs allocate.

spark.python.worker.reuse:
  does: Keeps Python workers alive between tasks.
  when: Turn it off when a library leaks memory or state from one task to the next.
  risk: Each task then starts a fresh worker, and loads its imports and broadcasts again.

spark.cleaner.periodicGC.interval:
  does: Sets how often the driver forces a collection, which is what frees unreferenced shuffles and broadcasts.
  when: Shorten it when a long-lived application with a roomy driver fills the executors' disks.
  risk: Each run can pause the driver, and data that is still referenced stays.

spark.sql.inMemoryColumnarStorage.compressed:
  does: Encodes each column of a cached DataFrame with a scheme that suits its values.
  when: Turn it off only when memory is ample and building the cache is too slow.
  risk: The cache grows, and more of it is evicted or goes to disk.

spark.sql.inMemoryColumnarStorage.batchSize:
  does: Sets how many rows of a cached DataFrame are stored as one column batch.
  when: Lower it when caching very wide rows runs out of memory.
  risk: Small batches compress less and carry more overhead.
