spark.sql.shuffle.partitions:
  does: Sets how many partitions the shuffles of DataFrame joins and aggregations start with. Adaptive execution can then merge small ones.
  when: Raise it when reduce tasks spill, and lower it for small data or small streaming state.
  risk: Where nothing merges them, too many make tiny tasks and files, and a stateful stream keeps the number that its checkpoint began with.

spark.default.parallelism:
  does: Sets the partitions of RDD shuffles and of `parallelize` where the code gives no number.
  when: Set it when RDD shuffles should not inherit the partition count of their largest input.
  risk: DataFrame shuffles follow `spark.sql.shuffle.partitions` instead.

spark.shuffle.compress:
  does: Compresses the output of map tasks.
  when: Turn it off only when the data does not compress and CPU is the limit.
  risk: Data that would have compressed then takes more disk and network.

spark.shuffle.spill.compress:
  does: Compresses the spill files of SQL sorts and of RDD aggregations on the reduce side.
  when: Turn it off only for data that does not compress.
  risk: Spills then fill local disks sooner. Those of map tasks that write shuffle output follow `spark.shuffle.compress` instead.

spark.shuffle.file.buffer:
  does: Sets the write buffer of each open shuffle file.
  when: Raise it when map tasks are slowed by many small disk writes.
  risk: A task may hold one for each reduce partition, so heap use multiplies.

spark.shuffle.sort.bypassMergeThreshold:
  does: Sets up to how many reduce partitions a map task writes one file for each and skips sorting.
  when: Raise it when shuffles are just above it and sorting shows in profiles.
  risk: Each partition keeps a file and buffers open, and shuffles that combine on the map side never take this path.

spark.reducer.maxSizeInFlight:
  does: Limits the shuffle data that one reduce task is fetching at any moment.
  when: Raise it when tasks wait on fetches while the network has capacity left.
  risk: Every running reduce task can hold that much, and a single block above the limit is still fetched whole.

spark.reducer.maxReqsInFlight:
  does: Limits the fetch requests that one reduce task has open.
  when: Lower it when a large cluster overwhelms the nodes that serve shuffle data.
  risk: Too low a limit leaves tasks waiting on round trips.

spark.reducer.maxBlocksInFlightPerAddress:
  does: Limits the blocks that one reduce task fetches from one server at a time.
  when: Lower it when requests for masses of small blocks bring down a shuffle service.
  risk: Reading the same data takes more round trips.

spark.network.maxRemoteBlockSizeFetchToMem:
  does: Sets the size above which a fetch is streamed to disk instead of held in memory.
  when: Lower it when skewed shuffle blocks exhaust direct memory.
  risk: More fetches then pay for a disk write and a read.

spark.shuffle.io.maxRetries:
  does: Sets how often a shuffle fetch is repeated after an I/O error.
  when: Raise it when GC pauses or a busy shuffle service cause fetch failures.
  risk: If the data is really gone, recomputing it starts that much later.

spark.shuffle.io.retryWait:
  does: Sets the pause between attempts at a shuffle fetch.
  when: Lengthen it so that the retries outlast a pause or restart of the server.
  risk: A task waits this long for each of `spark.shuffle.io.maxRetries` on a dead node, on top of any connection timeouts.

spark.shuffle.io.numConnectionsPerPeer:
  does: Sets how many connections an executor keeps to each shuffle server.
  when: Raise it when a few large hosts cannot fill their links or disks.
  risk: On a large cluster the sockets multiply and burden the servers.

spark.shuffle.io.preferDirectBufs:
  does: Makes shuffle transfers use buffers outside the heap, but only with `spark.network.sharedByteBufAllocators.enabled` off.
  when: Turn it off in that setup when direct memory is tight and the overhead cannot grow.
  risk: With shared allocators it is ignored, and `spark.network.io.preferDirectBufs` decides.

spark.shuffle.service.enabled:
  does: Has a daemon on each node serve shuffle files, so that they outlive their executor.
  when: Turn it on for dynamic allocation on YARN or a standalone cluster.
  risk: Executors fail to start where the daemon is not running, and Spark provides none on Kubernetes.

spark.shuffle.registration.timeout:
  does: Sets how long an executor waits to register with the external shuffle service.
  when: Raise it when executors die at start on busy nodes.
  risk: A service that does not answer takes longer to be noticed.

spark.shuffle.push.enabled:
  does: Has map tasks push blocks to shuffle services, which merge them for each reducer.
  when: Turn it on for very large shuffles on YARN that suffer from small random reads.
  risk: It writes the data twice, and stays off without YARN, a shuffle service set up for merging and a `spark.serializer` such as Kryo, or with I/O encryption.

spark.shuffle.manager:
  does: Names the implementation that writes and reads shuffle data.
  when: Change it to plug in a remote shuffle service or a native accelerator.
  risk: Its class must be available to the driver and every executor as they start.

spark.local.dir:
  does: Names the scratch folders for shuffle files, spills and blocks cached on disk.
  when: Point it at large local SSDs, with one folder for each.
  risk: YARN's folders and `SPARK_LOCAL_DIRS` override it, and on Kubernetes it only names where empty volumes are mounted in the pod.

spark.network.timeout:
  does: Sets how long network peers may stay silent, wherever no narrower timeout is set.
  when: Raise it when long GC pauses get healthy executors declared lost.
  risk: Real failures are found later, and it must exceed `spark.executor.heartbeatInterval`.

spark.executor.heartbeatInterval:
  does: Sets how often an executor reports to the driver, with the metrics of its tasks.
  when: Lengthen it when the reports of many executors swamp the driver.
  risk: Raising it does not cure heartbeat timeouts, and Spark refuses it unless it is below `spark.network.timeout`.

spark.rpc.message.maxSize:
  does: Limits the size of one control message, such as a serialized task.
  when: Raise it when tasks are rejected as too large and you cannot shrink them.
  risk: Data inside a task is sent with every attempt, whereas a broadcast reaches each executor once.
