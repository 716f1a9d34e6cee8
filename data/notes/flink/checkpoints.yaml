execution.checkpointing.interval:
  does: Turns on periodic checkpoints and sets how often one starts.
  when: Shorten it to replay less after a failure, or to make transactional sinks publish sooner.
  risk: Too short an interval spends the job's time on snapshots, and a sink that starts a file at each checkpoint writes many small ones.

execution.checkpointing.interval-during-backlog:
  does: Sets a separate checkpoint interval for as long as a source reports that it is working through a backlog.
  when: Lengthen it to speed up a backfill or the snapshot phase of change capture.
  risk: A failure in that phase replays more, and a value other than zero may not be below `execution.checkpointing.interval`.

execution.checkpointing.mode:
  does: Chooses whether tasks align barriers, so that each record affects restored state exactly once.
  when: Relax it when duplicates are harmless and alignment adds too much latency.
  risk: Without alignment, records can count twice after recovery; with it, output is still duplicated unless the sink is transactional or idempotent.

execution.checkpointing.timeout:
  does: Sets how long a checkpoint may run before it is abandoned.
  when: Raise it when large uploads or back pressure make sound checkpoints expire.
  risk: Expiries count against `execution.checkpointing.tolerable-failed-checkpoints`, and a long timeout hides a stuck job.

execution.checkpointing.min-pause:
  does: Holds back a periodic checkpoint until this long after the last one completed.
  when: Set it when checkpoints take about as long as their interval and crowd out processing.
  risk: It stretches the real interval, which delays sink commits. Checkpoints can still overlap when `execution.checkpointing.max-concurrent-checkpoints` is above one.

execution.checkpointing.max-concurrent-checkpoints:
  does: Limits how many checkpoints may be in progress at once.
  when: Raise it only when checkpoints are slow from waiting, not from load, and must stay frequent.
  risk: Overlapping checkpoints compete for I/O, and unaligned checkpoints do not support them.

execution.checkpointing.tolerable-failed-checkpoints:
  does: Sets how many checkpoints in a row may expire or fail to be stored before the job fails over. An error in a task's synchronous snapshot fails it at once.
  when: Raise it to ride out short outages of the checkpoint storage.
  risk: A job can then look healthy while its last good checkpoint ages and its sinks commit nothing.

execution.checkpointing.externalized-checkpoint-retention:
  does: Decides whether checkpoints outlive a job that fails for good or is cancelled.
  when: Retain them to be able to resume by hand without a savepoint.
  risk: Retained checkpoints are yours to delete, and a newer incremental one may still use files in an older job's folder.

execution.checkpointing.dir:
  formerly: [state.checkpoints.dir, state.backend.fs.checkpointdir]
  does: Names the folder under which each job writes its checkpoint data and metadata.
  when: Point it at durable storage that every JobManager and TaskManager can reach, for any production job.
  risk: A local path cannot be restored from another machine, and a bucket's expiry rule can delete files that are still in use.

execution.checkpointing.savepoint-dir:
  formerly: [state.savepoints.dir, savepoints.state.backend.fs.dir]
  does: Names the folder for savepoints whose request gives no target.
  when: Set it so that stopping and upgrading a job needs no path each time.
  risk: Without it such requests fail, and savepoints pile up there until you remove them.

execution.checkpointing.storage:
  formerly: [state.checkpoint-storage]
  does: Chooses whether checkpoint data goes to a file system or through the JobManager's heap.
  when: Set it only to override the choice that follows from `execution.checkpointing.dir`.
  risk: The JobManager holds only very small state, and checkpoints fail once that outgrows its limit.

execution.checkpointing.incremental:
  formerly: [state.backend.incremental]
  does: Makes a checkpoint upload only the state files that are new since the last one.
  when: Turn it on for RocksDB state that is large and changes slowly.
  risk: The heap backend ignores it, and checkpoints share files, so deleting old ones by hand can break the newest.

execution.checkpointing.num-retained:
  formerly: [state.checkpoints.num-retained]
  does: Sets how many completed checkpoints a job keeps.
  when: Raise it to be able to go back by hand to a point before bad data arrived.
  risk: Each one costs storage, and automatic recovery still takes the latest.

execution.checkpointing.unaligned.enabled:
  formerly: [execution.checkpointing.unaligned]
  does: Lets barriers overtake queued records, which are then saved with the checkpoint.
  when: Turn it on when back pressure makes checkpoints slow or expire.
  risk: Checkpoints grow by the data in flight. It is ignored in at-least-once mode, and forward, rescale and broadcast connections stay aligned.

execution.checkpointing.aligned-checkpoint-timeout:
  formerly: [execution.checkpointing.alignment-timeout]
  does: Above zero, starts each checkpoint aligned, and switches it to unaligned once it has taken this long.
  when: Set it to pay for saving in-flight data only under back pressure.
  risk: It does nothing without `execution.checkpointing.unaligned.enabled`.

execution.checkpointing.unaligned.interruptible-timers.enabled:
  does: Lets operators that support it pause a long run of timers to take an unaligned checkpoint.
  when: Turn it on when checkpoints stall while many windows fire at once.
  risk: It needs unaligned checkpoints, and cannot interrupt a single slow timer.

execution.checkpointing.checkpoints-after-tasks-finish:
  formerly: [execution.checkpointing.checkpoints-after-tasks-finish.enabled]
  does: Keeps checkpoints going after some of a job's tasks have finished.
  when: Leave it on for jobs that mix bounded and unbounded sources.
  risk: When off, checkpoints stop as the first task ends; when on, tasks wait for a final checkpoint before they exit.

execution.checkpointing.snapshot-compression:
  does: Compresses keyed state with Snappy in the heap backend's checkpoints and in canonical savepoints.
  when: Turn it on when those are limited by the network or by storage.
  risk: It costs CPU, and RocksDB's checkpoints, full or incremental, still upload its files as they are.

execution.checkpointing.data-inline-threshold:
  formerly: [state.storage.fs.memory-threshold, state.backend.fs.memory-threshold]
  does: Sets the size below which a piece of state goes into the metadata file, and not into a file of its own.
  when: Raise it when checkpoints create masses of tiny files.
  risk: Inlined state passes through the JobManager, and at high parallelism can exhaust its heap or the RPC frame.

execution.checkpointing.write-buffer-size:
  formerly: [state.storage.fs.write-buffer-size, state.backend.fs.write-buffer-size]
  does: Sets the buffer of each stream that writes checkpoint data.
  when: Raise it for file systems on which small writes are expensive.
  risk: A value below `execution.checkpointing.data-inline-threshold` has no effect, since the larger of the two is used.

execution.checkpointing.file-merging.enabled:
  does: Packs many small pieces of checkpoint state into shared files.
  when: Turn it on when file counts strain the NameNode or run up object store requests.
  risk: A shared file stays until all its pieces are obsolete, so checkpoints take more space.

execution.checkpointing.local-backup.dirs:
  formerly: [taskmanager.state.local.root-dirs]
  does: Names the local folders that hold the copies of state used for local recovery.
  when: Put them on the same volume as RocksDB's files, so that copies can be hard links.
  risk: On a disk that vanishes with the pod, the copies are lost and recovery downloads everything.

execution.state-recovery.from-local:
  formerly: [state.backend.local-recovery]
  does: Lets a restarted task read keyed state from a copy on its own TaskManager.
  when: Turn it on when downloading large state dominates recovery time.
  risk: The copies take local disk, and help neither after rescaling nor when that disk is lost.

execution.state-recovery.path:
  formerly: [execution.savepoint.path]
  does: Names the savepoint or retained checkpoint from which a job starts.
  when: Set it for one submission, to upgrade, move or rescale a job.
  risk: Left in a shared file, it takes every later fresh submission back to that old state.

execution.state-recovery.ignore-unclaimed-state:
  formerly: [execution.savepoint.ignore-unclaimed-state]
  does: Lets a restore discard saved state that matches no operator in the job.
  when: Turn it on for the one deployment that removes a stateful operator.
  risk: An operator whose id changed by accident then starts empty, and the job does not fail.

execution.state-recovery.claim-mode:
  formerly: [execution.savepoint-restore-mode]
  does: Decides whether the job takes ownership of the snapshot from which it starts.
  when: Claim the snapshot to spare an incremental job a full first checkpoint.
  risk: Flink may build on a claimed snapshot and later delete it, so you must neither remove it nor start another job from it.
