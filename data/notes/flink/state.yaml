state.backend.type:
  formerly: [state.backend]
  does: Chooses where working state lives, such as objects on the heap or bytes in RocksDB on local disk.
  when: Move to RocksDB when state outgrows the heap or needs incremental checkpoints.
  risk: RocksDB serializes on every access, which magnifies slow serializers, and switching needs a canonical savepoint.

state.changelog.enabled:
  formerly: [state.backend.changelog.enabled]
  does: Streams state changes to durable storage as they happen, so that a checkpoint has little left to upload.
  when: Turn it on when checkpoints must be short and even, as for fresh transactional output.
  risk: It adds constant I/O and more files, and recovery has to replay the log.

state.changelog.storage:
  formerly: [state.backend.changelog.storage]
  does: Chooses where the log of state changes is written.
  when: Choose the file system whenever `state.changelog.enabled` is on outside tests.
  risk: The in-memory store carries changes in the checkpoint's metadata, which does not scale.

state.changelog.periodic-materialize.interval:
  formerly: [state.backend.changelog.periodic-materialize.interval]
  does: Sets how often the underlying backend is snapshotted so that the changelog can be cut.
  when: Shorten it when replaying the log makes recovery slow.
  risk: Frequent snapshots bring back the upload load that the changelog was meant to spread.

state.latency-track.keyed-state-enabled:
  formerly: [state.backend.latency-track.keyed-state-enabled]
  does: Samples how long reads and writes of keyed state take, and reports that as metrics.
  when: Turn it on to learn whether state access is what slows an operator.
  risk: It adds histograms for every state and subtask, and a clock reading around each sampled access.

state.backend.rocksdb.localdir:
  formerly: [state.backend.rocksdb.checkpointdir]
  does: Names the local folders in which RocksDB keeps its working files.
  when: Point it at a local SSD when the temporary folder is small or slow.
  risk: Flushes, compactions and reads that miss the cache all go to these folders, so a slow volume slows the job.

state.backend.rocksdb.memory.managed:
  does: Makes all RocksDB instances in a slot share one budget, taken from managed memory.
  when: Turn it off only to size caches and write buffers yourself.
  risk: Without a budget, memory grows with the number of states and can get the container killed.

state.backend.rocksdb.memory.fixed-per-slot:
  does: Gives the RocksDB instances of each slot a fixed budget in place of managed memory.
  when: Use it when RocksDB's share should not follow the managed memory settings.
  risk: Flink's memory sums leave it out, so you must keep room for it, times the slots, in the container.

state.backend.rocksdb.memory.fixed-per-tm:
  does: Gives all RocksDB instances of a TaskManager one shared budget.
  when: Use it when slots hold very uneven amounts of state.
  risk: It is ignored while `state.backend.rocksdb.memory.managed` is on or a budget per slot is set.

state.backend.rocksdb.memory.write-buffer-ratio:
  does: Sets the share of RocksDB's budget that memtables may fill.
  when: Raise it when a write-heavy job flushes many small files.
  risk: The block cache shrinks to match, so more reads go to disk.

state.backend.rocksdb.memory.high-prio-pool-ratio:
  does: Sets the share of the cache in which index and filter blocks are protected from eviction by data.
  when: Raise it when large state keeps reloading those blocks.
  risk: It squeezes out data blocks, and is refused if it and `state.backend.rocksdb.memory.write-buffer-ratio` would fill the whole cache.

state.backend.rocksdb.memory.partitioned-index-filters:
  does: Splits index and filter blocks so that only the parts in use need to be cached.
  when: Turn it on when state is far larger than the cache and reads thrash it.
  risk: A cold lookup takes an extra read, and it applies only under a shared memory budget.

state.backend.rocksdb.predefined-options:
  does: Picks a ready-made set of RocksDB options for a kind of disk.
  when: Try one as a first step before tuning single options.
  risk: Single options override it, and a shared memory budget replaces its cache size.

state.backend.rocksdb.options-factory:
  does: Names a class that adjusts RocksDB's options in code.
  when: Use it for options that have no key.
  risk: It overrides the keys, but a shared memory budget still replaces its block cache. Native objects that it does not register for closing leak.

state.backend.rocksdb.thread.num:
  does: Limits the background flushes and compactions that each RocksDB database runs at once.
  when: Raise it when writes stall on pending compactions while the disk has capacity left.
  risk: The threads take CPU from record processing, and do not help a saturated disk.

state.backend.rocksdb.checkpoint.transfer.thread.num:
  does: Sets how many threads each stateful operator uses to upload and download RocksDB files.
  when: Raise it when checkpoints or restores move many files to and from an object store.
  risk: It multiplies by the subtasks, and can exhaust connection pools or draw throttling.

state.backend.rocksdb.writebuffer.size:
  does: Sets how large one state's memtable grows before it is flushed.
  when: Raise it when write-heavy state is flushed into many small files.
  risk: A shared budget forces earlier flushes anyway, and without one the memory multiplies by the states.

state.backend.rocksdb.writebuffer.count:
  does: Limits how many memtables each state may hold, counting those that wait to be flushed.
  when: Raise it when bursts of writes stall behind a flush.
  risk: It takes more memory, and cannot make up for a disk that is always too slow.

state.backend.rocksdb.writebuffer.number-to-merge:
  does: Sets how many full memtables are combined into one flush.
  when: Raise it when the same keys are overwritten often, so that fewer versions reach disk.
  risk: Full memtables wait in memory for the others, and `state.backend.rocksdb.writebuffer.count` limits how many there can be.

state.backend.rocksdb.block.cache-size:
  does: Sizes each state's cache of uncompressed blocks.
  when: Raise it for read-heavy state when you run RocksDB without a shared budget.
  risk: It is ignored while `state.backend.rocksdb.memory.managed` is on, and otherwise multiplies by the states.

state.backend.rocksdb.block.blocksize:
  does: Sets how much data RocksDB reads and caches as one unit.
  when: Raise it to shrink indexes or to speed up scans over map state.
  risk: Each point lookup that misses the cache reads and decompresses more than it needs.

state.backend.rocksdb.use-bloom-filter:
  does: Adds a filter to each new file, so that lookups skip files that lack the key.
  when: Turn it on when many reads are for absent keys, as in deduplication.
  risk: Filters compete for the cache, and do not speed up iteration.

state.backend.rocksdb.bloom-filter.bits-per-key:
  does: Sets how much filter space each key gets, and so how rarely a file is read in vain.
  when: Raise it when false positives still cause many disk reads.
  risk: It does nothing without `state.backend.rocksdb.use-bloom-filter`, and `state.backend.rocksdb.memory.partitioned-index-filters` puts a filter of ten bits in its place.

state.backend.rocksdb.compaction.style:
  does: Chooses how RocksDB merges its files, trading rewrites against disk space.
  when: Try universal compaction when rewriting saturates the disk.
  risk: Universal takes more disk space and makes reads search more files, and FIFO deletes the oldest files, live state included.

state.backend.rocksdb.compaction.level.use-dynamic-size:
  does: Derives the target size of each level from the size of the last one.
  when: Turn it on to bound the space that obsolete data takes in large state.
  risk: Files of existing state were laid out for the old targets, and RocksDB advises against switching once a database has data.

state.backend.rocksdb.compaction.level.target-file-size-base:
  does: Sets the size that compaction aims at for its output files.
  when: Raise it when large state makes too many files to open and upload.
  risk: An incremental checkpoint uploads each rewritten file whole, however little of it changed.

state.backend.rocksdb.compaction.level.max-size-level-base:
  does: Sets how much the base level holds before data is pushed to the next.
  when: Raise it to hold the same state in fewer levels.
  risk: The targets of the deeper levels are multiples of it, so they all move with it.

state.backend.rocksdb.compaction.filter.periodic-compaction-time:
  does: Compacts files that have reached this age, so that state past its TTL leaves the disk.
  when: Shorten it when expired entries linger in files that nothing touches.
  risk: Rewritten files cost I/O, and are uploaded again by the next incremental checkpoint.

state.backend.rocksdb.compression.per.level:
  does: Chooses the compression of RocksDB's files, level by level.
  when: Skip it on the upper levels to save CPU, or compress the last harder to save disk.
  risk: Uncompressed levels enlarge both local files and incremental checkpoints.

state.backend.rocksdb.files.open:
  does: Limits the files that each RocksDB database keeps open.
  when: Set a limit when TaskManagers fail with "Too many open files".
  risk: Under a low limit, reads keep reopening files and reloading their indexes.

state.backend.rocksdb.timer-service.factory:
  does: Chooses whether timers are stored in RocksDB or on the heap.
  when: Move them to the heap when they are few and their cost shows in profiles.
  risk: Heap timers must fit in memory, and are written in the synchronous part of each checkpoint.

state.backend.rocksdb.use-ingest-db-restore-mode:
  does: Rescales by clipping and importing whole RocksDB files, and not by copying key after key.
  when: Turn it on when restoring large state at a new parallelism is slow.
  risk: It helps only where a subtask merges the files of several others, and some releases accept the key but keep the feature off.

state.backend.rocksdb.log.level:
  does: Sets how much RocksDB writes to its own log.
  when: Raise the detail to investigate write stalls and compactions.
  risk: Each database keeps only a few log files of bounded size, so at a verbose level older entries are soon gone.
