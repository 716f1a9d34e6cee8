spark.locality.wait:
  does: Sets how long the scheduler holds out for a slot near a task's data before trying the next level.
  when: Lower it for short tasks or remote storage, and raise it for long tasks over cached or HDFS data.
  risk: The wait can recur at each level, leaving cores idle for longer than a remote read would take.

spark.locality.wait.process:
  does: Sets how long to hold out for the executor that has a task's data cached.
  when: Raise it when cached partitions or streaming state are costly to move.
  risk: Tasks queue on the few executors that hold the data while others sit idle.

spark.locality.wait.node:
  does: Sets how long to hold out for the host that has a task's data.
  when: Set it to zero when reading from a neighbour is about as fast as from local disk.
  risk: With no wait, more HDFS reads cross the network and lose short-circuit access.

spark.locality.wait.rack:
  does: Sets how long to hold out for the data's rack before taking any slot.
  when: Raise it only when links between racks are the bottleneck.
  risk: Without a real topology mapping, racks say nothing about distance and the wait buys nothing.

spark.shuffle.reduceLocality.enabled:
  does: Makes reduce tasks prefer the hosts that hold a large share of their input, in shuffles with under 1000 tasks on each side.
  when: Turn it off when reduce tasks pile up on a few executors.
  risk: More shuffle data is then fetched over the network.

spark.executor.cores:
  does: Sets the cores of each executor, and so how many tasks it runs at once.
  when: Lower it to give each task more of the heap, or raise it to share broadcasts and caches among more tasks.
  risk: Raising it without `spark.executor.memory` leaves each task less, and brings spills.

spark.executor.instances:
  does: Sets how many executors the application asks YARN or Kubernetes for.
  when: Set it for steady jobs whose cost should be predictable.
  risk: Under dynamic allocation it only sets the least number to start with, and caps nothing.

spark.driver.cores:
  does: Sets the cores of the driver in cluster mode.
  when: Raise it when the driver schedules very many tasks or runs many queries at once.
  risk: A starved driver leaves executors idle, and in client mode no cores are reserved by it.

spark.cores.max:
  does: Caps the cores that an application takes on a standalone cluster.
  when: Set it whenever the cluster is shared.
  risk: Without a cap one application can take every core, and YARN and Kubernetes ignore it.

spark.task.cpus:
  does: Sets how many of an executor's cores each task counts for.
  when: Raise it for tasks that run several threads, or to run fewer at once with more memory each.
  risk: It applies to every stage, so single-threaded ones leave cores unused.

spark.task.maxFailures:
  does: Sets how many failed attempts of one task abort its job on a cluster. Local mode takes the number from the master URL, and otherwise allows one.
  when: Raise it on unreliable nodes or against flaky external systems.
  risk: A deterministic bug is repeated that often, along with the task's side effects.

spark.stage.maxConsecutiveAttempts:
  does: Sets how many attempts in a row a stage gets when shuffle fetches fail.
  when: Raise it on spot machines, where map output is lost often.
  risk: A stage that itself kills executors is recomputed that many times before the job gives up.

spark.scheduler.mode:
  does: Chooses whether the jobs of one application queue in order or share its executors by pool.
  when: Use fair sharing when several threads submit jobs and short ones should not wait.
  risk: Running tasks are never preempted. Jobs that name no pool share one, in which they queue in order on Spark 3.3, or when a pool file does not make it fair.

spark.scheduler.minRegisteredResourcesRatio:
  does: Sets the share of the requested executors that must be up before scheduling starts.
  when: Raise it when the first stage lands on the few executors that came first.
  risk: Start-up can stall for as long as `spark.scheduler.maxRegisteredResourcesWaitingTime`.

spark.scheduler.listenerbus.eventqueue.capacity:
  does: Sets how many events may wait for each group of listeners before new ones are dropped.
  when: Raise it when the driver logs dropped events, which mislead the UI and dynamic allocation.
  risk: The queues take driver heap, and a listener that is always too slow fills any size.

spark.speculation:
  does: Starts a second copy of tasks that run much longer than the others in their stage.
  when: Turn it on when slow machines hold up batch stages.
  risk: It does not help with skew, and writes to external systems can happen twice.

spark.speculation.multiplier:
  does: Sets how many times the median duration a task must run before it gets a copy.
  when: Raise it when tasks vary by nature and copies rarely win.
  risk: A low value spends cores on duplicates of healthy tasks.

spark.speculation.quantile:
  does: Sets the share of a stage's tasks that must have finished before any is copied.
  when: Lower it to act on stragglers earlier.
  risk: The median then comes from the quickest tasks, so normal ones look slow.

spark.speculation.minTaskRuntime:
  does: Sets how long a task must have run before it may be copied.
  when: Raise it when stages of short tasks draw pointless copies.
  risk: Real stragglers go unaided for that long.

spark.excludeOnFailure.enabled:
  does: Stops scheduling on executors and nodes where tasks keep failing.
  when: Turn it on when one bad disk or host uses up a task's attempts.
  risk: A bug in the job can exclude healthy nodes, until a small cluster has nowhere left to run.

spark.decommission.enabled:
  does: Lets an executor that is about to be removed stop taking tasks and wind down in order.
  when: Turn it on for spot machines and clusters that scale down.
  risk: Blocks that only this executor can serve are still lost unless `spark.storage.decommission.enabled` is on too.

spark.storage.decommission.enabled:
  does: Moves cached and shuffle blocks off an executor that is being decommissioned.
  when: Turn it on, with `spark.decommission.enabled`, when recomputing lost blocks is expensive.
  risk: Whatever has not moved in time is lost anyway. Spark 3.3 moves only the kinds that are turned on too, as by `spark.storage.decommission.shuffleBlocks.enabled`.

spark.executor.extraJavaOptions:
  does: Adds JVM options to every executor.
  when: Use it for collector settings, GC logs and system properties.
  risk: Spark refuses a maximum heap size or its own settings here.

spark.driver.extraJavaOptions:
  does: Adds JVM options to the driver.
  when: Use it for collector settings, logging configuration and system properties.
  risk: Set in code, it comes too late for a JVM that is already running, and a maximum heap size is refused.

spark.eventLog.enabled:
  does: Records the application's events, so that a history server can show it after it ends.
  when: Turn it on for any job that you may need to diagnose or compare later.
  risk: The application fails to start if the folder in `spark.eventLog.dir` is missing.

spark.eventLog.rolling.enabled:
  does: Splits the event log into files of bounded size.
  when: Turn it on for streams and other applications that run for days.
  risk: Rolling alone deletes nothing, so the total keeps growing unless the history server compacts it.
