taskmanager.memory.process.size:
  does: Sets all the memory of a TaskManager process, from which Flink derives heap, managed, network and JVM shares.
  when: Make it the one size that you set in containers, where it is also the memory requested.
  risk: The heap gets only part of it, and a total too small for the fixed parts stops the TaskManager at start.

taskmanager.memory.flink.size:
  does: Sets a TaskManager's memory without the JVM's metaspace and overhead.
  when: Prefer it on standalone machines, where no container limit has to be met.
  risk: Set beside `taskmanager.memory.process.size`, it fails start-up unless the gap fits metaspace and the overhead's range.

taskmanager.memory.task.heap.size:
  does: Fixes the heap for operators and user code, which is otherwise what the other parts leave over.
  when: Set it with `taskmanager.memory.managed.size` to size a TaskManager from its parts.
  risk: Combined with a total, it easily gives parts that do not add up, and the TaskManager does not start.

taskmanager.memory.task.off-heap.size:
  does: Reserves direct and native memory for user code, and adds it to the JVM's direct memory limit.
  when: Raise it when a connector or library fails with "Direct buffer memory".
  risk: Under a fixed total it comes out of the task heap, and it only postpones the failure if buffers leak.

taskmanager.memory.framework.heap.size:
  does: Accounts for the heap that the TaskManager's own machinery uses.
  when: Raise it when the task heap is fixed and the TaskManager itself needs more room.
  risk: Nothing walls it off from the task heap, so where that is derived from a total, a change leaves the JVM's heap as it was.

taskmanager.memory.framework.off-heap.size:
  does: Reserves direct memory for Flink's own machinery, outside the network buffers.
  when: Raise it along with `taskmanager.memory.framework.off-heap.batch-shuffle.size`, which is cut from it.
  risk: Too little ends in direct buffer errors, and under a fixed total more shrinks the task heap.

taskmanager.memory.framework.off-heap.batch-shuffle.size:
  does: Sets the buffer pool with which a TaskManager reads batch shuffle files.
  when: Raise it when large batch jobs time out waiting for read buffers.
  risk: It is not added to the JVM's direct memory limit, so raising it without `taskmanager.memory.framework.off-heap.size` leaves less for the rest.

taskmanager.memory.managed.size:
  formerly: [taskmanager.memory.size]
  does: Fixes the off-heap memory that RocksDB, batch operators and Python workers share.
  when: Set it when that need is known and should not scale with the process.
  risk: It overrides `taskmanager.memory.managed.fraction`, so a larger container no longer gives RocksDB more.

taskmanager.memory.managed.fraction:
  does: Sets the share of Flink's memory that goes to RocksDB, batch operators and Python workers.
  when: Raise it for large RocksDB state or big sorts, and cut it for streaming jobs that keep state on the heap.
  risk: Under a fixed total each byte comes from the task heap, while a smaller share shrinks RocksDB's cache and write buffers.

taskmanager.memory.managed.consumer-weights:
  does: Splits a slot's managed memory between operators, the state backend and Python.
  when: Change it when a job uses two of these and one is starved.
  risk: A consumer that the job needs but that has no weight gets no memory, and fails.

taskmanager.memory.network.fraction:
  formerly: [taskmanager.network.memory.fraction]
  does: Sets the share of Flink's memory used for the buffers between tasks.
  when: Raise it on "Insufficient number of network buffers", typically after adding parallelism or shuffles.
  risk: The result is clamped by `taskmanager.memory.network.min` and `taskmanager.memory.network.max`, so a change may do nothing.

taskmanager.memory.network.min:
  formerly: [taskmanager.network.memory.min]
  does: Puts a floor under the memory for network buffers.
  when: Raise it for small TaskManagers in wide jobs, or make it equal to the maximum to fix the size.
  risk: The pool is allocated in full at start, and a floor above `taskmanager.memory.network.max` is refused.

taskmanager.memory.network.max:
  formerly: [taskmanager.network.memory.max]
  does: Caps the memory for network buffers.
  when: Lower it so that a very large TaskManager does not spend gigabytes on buffers it never needs.
  risk: Under too low a cap, tasks fail to deploy for lack of buffers, whatever the fraction says.

taskmanager.memory.jvm-metaspace.size:
  does: Limits the memory for class metadata in a TaskManager.
  when: 'Raise it on "OutOfMemoryError: Metaspace", as with large jars or many jobs in a session.'
  risk: If use grows with every submission, a class loader is leaking and more room only delays the crash.

taskmanager.memory.jvm-overhead.fraction:
  does: Leaves a share of the process unassigned, for thread stacks, the code cache and native allocations.
  when: Raise it when the container is killed for memory though the heap looks healthy.
  risk: It is headroom that nothing enforces, and `taskmanager.memory.jvm-overhead.max` can cancel the increase.

taskmanager.memory.jvm-overhead.min:
  does: Puts a floor under a TaskManager's headroom for native memory.
  when: Raise it for small containers that run many threads or native libraries.
  risk: Under a fixed total it shrinks Flink's own memory, and a floor above the maximum is refused.

taskmanager.memory.jvm-overhead.max:
  does: Caps a TaskManager's headroom for native memory.
  when: Raise it with the fraction in large containers where RocksDB or the allocator overshoots.
  risk: If the other sizes leave more overhead than this, the TaskManager refuses to start.

taskmanager.memory.segment-size:
  does: Sets the size of each network buffer and each page of managed memory.
  when: Raise it only when measurements show that per-buffer overhead limits throughput.
  risk: It must be a power of two, and larger buffers mean fewer of them and more data ahead of each barrier.

jobmanager.memory.process.size:
  does: Sets all the memory of the JobManager process, JVM costs included.
  when: Raise it for many jobs, high parallelism, or sources that enumerate a great many splits.
  risk: The heap gets only what metaspace, overhead and off-heap memory leave, and a total too small for those stops the JobManager at start.

jobmanager.memory.flink.size:
  does: Sets the JobManager's heap and off-heap memory together, without metaspace and overhead.
  when: Use it in place of the process size when the JobManager runs outside a container.
  risk: Set beside `jobmanager.memory.process.size`, it fails start-up unless the gap fits metaspace and the overhead's range.

jobmanager.memory.heap.size:
  does: Fixes the JobManager's heap, which holds execution graphs, checkpoint metadata and source coordinators.
  when: Set it when you know the heap that you need and want the total derived from it.
  risk: Combined with a total that does not fit, it stops the JobManager at start.

jobmanager.memory.off-heap.size:
  does: Reserves direct and native memory in the JobManager.
  when: Raise it to leave room in the container for the direct or native memory of an enumerator, a file system or your main method.
  risk: Under a fixed total it comes out of the heap, and it sets the JVM's direct memory limit only with `jobmanager.memory.enable-jvm-direct-memory-limit`.

jobmanager.memory.jvm-metaspace.size:
  does: Limits the memory for class metadata in the JobManager.
  when: Raise it on session clusters that receive many jobs.
  risk: A job that leaks its class loader fills any size in the end, and takes the JobManager down.

jobmanager.memory.jvm-overhead.fraction:
  does: Leaves a share of the JobManager's process for thread stacks and other native memory.
  when: Raise it when its container is killed for memory without a Java error.
  risk: It is clamped by `jobmanager.memory.jvm-overhead.min` and `jobmanager.memory.jvm-overhead.max`, so a change may do nothing.
