parallelism.default:
  does: Sets the number of subtasks for operators that are given none of their own. The adaptive batch scheduler takes it as an upper bound instead.
  when: Raise it when subtasks are evenly busy and the job falls behind.
  risk: It does not cure a hot key, and keyed state cannot be spread wider than its maximum parallelism.

pipeline.max-parallelism:
  does: Sets the number of key groups, which is the most subtasks that keyed state can ever be spread over.
  when: Choose it before the first run, at least as high as any parallelism that the job will need.
  risk: Changing it makes existing keyed state unrestorable, and subtasks get unequal numbers of key groups unless the parallelism divides it.

taskmanager.numberOfTaskSlots:
  does: Sets how many parallel slices of a job one TaskManager runs.
  when: Raise it to run more subtasks in each JVM, or lower it to isolate them from each other.
  risk: Slots split managed memory but share heap and CPU, so one bad task harms them all.

pipeline.operator-chaining.enabled:
  formerly: [pipeline.operator-chaining]
  does: Runs neighbouring operators in one thread, with no network buffers between them.
  when: Turn it off for a while to see which operator of a chain is the busy one.
  risk: Without chains, every record is serialized between every two operators.

pipeline.auto-generate-uids:
  does: Lets Flink derive an operator's id from the shape of the graph when you give it none.
  when: Turn it off so that a missing `uid` fails at submission.
  risk: Derived ids change when the graph does, and saved state then no longer finds its operator.

pipeline.auto-watermark-interval:
  does: Sets how often periodic watermark generators are asked to emit.
  when: Lower it to fire windows and event-time timers with less delay.
  risk: Watermarks go to every downstream channel, so frequent ones are costly, and zero stops periodic ones altogether.

execution.runtime-mode:
  does: Chooses between running all tasks at once as a stream, and running them in stages as a batch.
  when: Use batch for bounded input when only the final result matters.
  risk: Batch refuses unbounded sources and takes no checkpoints.

execution.batch-shuffle-mode:
  does: Chooses whether batch stages pass data on as it is produced or only once it is complete.
  when: Pipeline the exchanges when there are slots for all stages at once and latency matters.
  risk: The adaptive batch scheduler, which batch jobs get unless `jobmanager.scheduler` names another, refuses pipelined exchanges.

execution.batch.speculative.enabled:
  formerly: [jobmanager.adaptive-batch-scheduler.speculative.enabled]
  does: Starts a second attempt of a slow batch task on another machine.
  when: Turn it on when a few weak nodes hold up whole stages.
  risk: It does not help with skewed data, and side effects in functions can happen twice.

jobmanager.scheduler:
  does: Chooses the scheduler, and with it whether parallelism adapts to free slots or to data volume.
  when: Use the adaptive one for streaming jobs that should rescale in place or run on fewer slots.
  risk: Each rescale restarts the job from a checkpoint.

slot.request.timeout:
  does: Sets how long a job waits for the slots that it asked for.
  when: Raise it when new nodes or large images take minutes to arrive.
  risk: A job that can never get its slots takes that much longer to say so. The adaptive streaming scheduler has its own timeouts and ignores this one.

classloader.resolve-order:
  does: Chooses whether the job's jar or Flink's classpath wins when both have a class, except for the packages that always come from the parent.
  when: Put the parent first when a class that is loaded twice cannot be cast to itself.
  risk: Flink's copy of a library then shadows yours, which can end in `NoSuchMethodError`.

io.tmp.dirs:
  formerly: [taskmanager.tmp.dirs]
  does: Names the local folders for spills and batch shuffle files. Unless they are placed elsewhere, RocksDB's files all go to one of them, picked at random.
  when: Point it at large, fast disks, with one folder for each.
  risk: A full disk or a cleaner of temporary files breaks running jobs.

env.java.opts.all:
  formerly: [env.java.opts]
  does: Adds JVM options to every Flink process.
  when: Use it for system properties and module openings that all processes need.
  risk: Where the shipped configuration has `--add-opens` flags here, your value replaces them, and Flink needs them on newer JDKs.

env.java.opts.taskmanager:
  does: Adds JVM options to TaskManagers only.
  when: Use it to choose a collector, or to get GC logs and heap dumps.
  risk: Heap and direct memory flags here conflict with those that Flink computes from its memory keys.

metrics.latency.interval:
  does: Makes sources emit markers that measure the travel time to each operator.
  when: Turn it on briefly to find where records queue.
  risk: Its histograms are costly at high parallelism, and markers skip the time that records spend in windows.
