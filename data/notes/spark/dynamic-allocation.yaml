spark.dynamicAllocation.enabled:
  does: Adds executors while tasks are queued and releases those that idle.
  when: Turn it on for shared clusters and for work whose stages differ widely in size.
  risk: It refuses to start unless shuffle data is kept some other way, as by a shuffle service, tracking or migration.

spark.dynamicAllocation.minExecutors:
  does: Sets the number of executors below which the application does not shrink.
  when: Raise it so that interactive queries need not wait for new executors.
  risk: They are held even when idle, and a value above `spark.dynamicAllocation.maxExecutors` is refused.

spark.dynamicAllocation.maxExecutors:
  does: Caps the executors that dynamic allocation asks for.
  when: Set it on any cluster that is shared or billed by use.
  risk: Without a cap, one stage of many small tasks can claim the whole cluster.

spark.dynamicAllocation.initialExecutors:
  does: Sets how many executors are requested at start.
  when: Raise it when the first stage is heavy and ramping up wastes time.
  risk: The minimum or `spark.executor.instances` wins if it is larger.

spark.dynamicAllocation.executorIdleTimeout:
  does: Sets how long an executor may go without tasks before it is released.
  when: Lengthen it when executors are dropped between stages only to be requested again.
  risk: It does not release executors that hold cached blocks or tracked shuffle data.

spark.dynamicAllocation.cachedExecutorIdleTimeout:
  does: Sets how long an idle executor that holds cached blocks is kept.
  when: Set it for notebooks, where forgotten caches pin executors.
  risk: The blocks go with the executor, and are recomputed on next use.

spark.dynamicAllocation.schedulerBacklogTimeout:
  does: Sets how long tasks must be queued before the first extra executors are requested.
  when: Lengthen it so that short bursts do not scale the application up.
  risk: Real load waits that much longer for capacity.

spark.dynamicAllocation.sustainedSchedulerBacklogTimeout:
  does: Sets the time between further, doubling requests while tasks stay queued.
  when: Lengthen it to ramp up more gently.
  risk: A large stage runs underpowered for longer.

spark.dynamicAllocation.executorAllocationRatio:
  does: Scales down the executors requested, relative to one slot for every running or queued task.
  when: Lower it when tasks are so short that new executors arrive with nothing to do.
  risk: Stages of long tasks then run in several waves.

spark.dynamicAllocation.shuffleTracking.enabled:
  does: Keeps executors alive while their shuffle output may be needed, in place of a shuffle service.
  when: Use it for dynamic allocation on Kubernetes.
  risk: Executors can linger until the driver's GC clears the shuffle, so little may be released.

spark.dynamicAllocation.shuffleTracking.timeout:
  does: Sets how long an idle executor is kept only for the shuffle data of finished jobs.
  when: Set it when shuffle tracking keeps the application from shrinking.
  risk: A later job that would have reused that data has to recompute it.
