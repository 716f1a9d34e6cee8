restart-strategy.type:
  formerly: [restart-strategy]
  does: Chooses whether, how soon and how often a job restarts after a task fails.
  when: Set it whenever you tune a strategy's keys, or choose no restarts for tests that should fail at once.
  risk: Only the keys of the strategy named here are read, and none while it is unset. Unlimited restarts turn one bad record into an endless loop.

restart-strategy.fixed-delay.attempts:
  does: Sets how many restarts are allowed before the job fails, if `restart-strategy.type` names the fixed-delay strategy.
  when: Raise it for a job that should outlast more failures.
  risk: Healthy running does not reset the count, so rare faults end a long-lived job eventually.

restart-strategy.fixed-delay.delay:
  does: Sets the wait before each restart, if `restart-strategy.type` names the fixed-delay strategy.
  when: Lengthen it to give an external system time to come back.
  risk: A short wait burns through `restart-strategy.fixed-delay.attempts` within one outage.

restart-strategy.failure-rate.max-failures-per-interval:
  does: Sets how many failures within the interval the failure-rate strategy tolerates.
  when: Raise it when routine events, such as node drains, cause several failures close together.
  risk: If that many restarts cannot fit in the interval, the limit never trips.

restart-strategy.failure-rate.failure-rate-interval:
  does: Sets the window over which the failure-rate strategy counts failures.
  when: Make it span several restart cycles, so that a crash loop is caught.
  risk: A window shorter than one cycle lets the job restart forever.

restart-strategy.failure-rate.delay:
  does: Sets the wait before each restart under the failure-rate strategy.
  when: Lengthen it so that a brief outage costs one failure and not many.
  risk: A long wait adds downtime, and can space failures so widely that the limit never trips.

restart-strategy.exponential-delay.initial-backoff:
  does: Sets the first wait, from which later ones grow, if `restart-strategy.type` names the exponential strategy.
  when: Raise it when an immediate retry nearly always fails again.
  risk: Every isolated failure costs this much downtime, and it may not exceed the maximum.

restart-strategy.exponential-delay.max-backoff:
  does: Caps the growing wait between restarts, if `restart-strategy.type` names the exponential strategy.
  when: Set it to the longest that the job may stay down once the cause is gone.
  risk: A low cap keeps hammering a dependency that is trying to recover.

restart-strategy.exponential-delay.backoff-multiplier:
  does: Sets the factor by which each further restart waits longer, if `restart-strategy.type` names the exponential strategy.
  when: Raise it to back away faster from an overloaded dependency.
  risk: With a large factor, a few failures already bring the longest wait.

restart-strategy.exponential-delay.reset-backoff-threshold:
  does: Sets how long a job must run cleanly for the wait to return to its initial value, if `restart-strategy.type` names the exponential strategy.
  when: Make it longer than the job takes to run into a recurring fault.
  risk: If it is too short, each failure of a crash loop counts as the first.

restart-strategy.exponential-delay.jitter-factor:
  does: Varies each wait at random by up to this share, if `restart-strategy.type` names the exponential strategy.
  when: Raise it when many jobs fail together and reconnect to one system.
  risk: Without jitter they all come back at the same moment.

restart-strategy.exponential-delay.attempts-before-reset-backoff:
  does: Limits the restarts in a row before the job fails, if `restart-strategy.type` names the exponential strategy.
  when: Set it so that a permanent fault ends in a failed job that alerts someone.
  risk: A low limit also ends the job during an outage that would have passed.

jobmanager.execution.failover-strategy:
  does: Chooses whether a failure restarts all tasks or only the pipelined regions that it affects.
  when: Restart everything only when tasks depend on each other in ways that Flink cannot see.
  risk: Regions gain nothing in a streaming job that one `keyBy` or rebalance ties together, and the adaptive streaming scheduler ignores this key.

heartbeat.timeout:
  does: Sets how long a silent TaskManager or JobManager is presumed alive.
  when: Raise it when GC pauses or network hiccups cause needless failovers.
  risk: A hung machine is noticed that much later, and the value may not be below `heartbeat.interval`.

heartbeat.interval:
  does: Sets how often the JobManager asks TaskManagers for a sign of life.
  when: Shorten it to notice an unreachable TaskManager sooner.
  risk: Heartbeats carry reports, so frequent ones load the JobManager of a large cluster.

task.cancellation.timeout:
  does: Sets how long a task may take to cancel before its whole TaskManager is shut down.
  when: Raise it when closing a connector is slow but does finish.
  risk: With the watchdog off or very patient, one stuck task holds up the restart.

high-availability.type:
  formerly: [high-availability, recovery.mode]
  does: Chooses the service that elects a leader and remembers running jobs and their latest checkpoints.
  when: Set it in production, even with one JobManager, so that its replacement resumes the jobs.
  risk: Without it a JobManager crash forgets them; with it, `high-availability.storageDir` is required.

high-availability.storageDir:
  formerly: [high-availability.zookeeper.storageDir, recovery.zookeeper.storageDir]
  does: Names the folder for the job graphs and checkpoint records that a new leader needs.
  when: Point it at durable shared storage whenever high availability is on.
  risk: Deleting its files while ZooKeeper or Kubernetes still points to them makes recovery fail.

high-availability.cluster-id:
  formerly: [high-availability.zookeeper.path.namespace, recovery.zookeeper.path.namespace]
  does: Separates one cluster's recovery data from that of others.
  when: Give each standalone cluster that shares a ZooKeeper its own.
  risk: Two clusters with one id compete for leadership and recover each other's jobs.
