table.exec.state.ttl:
  does: Drops the state of SQL joins, aggregations and the like for keys that have not been updated for this long.
  when: Set it whenever a streaming query's keys keep growing.
  risk: A key that returns after expiry starts from nothing, so counts restart and joins miss matches without an error.

table.exec.mini-batch.enabled:
  does: Buffers input rows so that state is read and written once per key and batch.
  when: Turn it on when streaming aggregations are limited by state access.
  risk: It delays results, and needs both `table.exec.mini-batch.allow-latency` and `table.exec.mini-batch.size`.

table.exec.mini-batch.allow-latency:
  does: Sets how long rows may be buffered before a mini-batch is processed.
  when: Raise it to fold more updates of a key into one.
  risk: Results and watermarks are held back by as much, and it must be positive once mini-batches are on.

table.exec.mini-batch.size:
  does: Limits the rows that an operator buffers in one mini-batch.
  when: Raise it when batches fill long before their time is up.
  risk: Buffered rows take memory, and all must be processed before a checkpoint can pass.

table.exec.source.idle-timeout:
  does: Marks a source as idle after this long without rows, so that it stops holding back watermarks.
  when: Set it when an empty partition keeps windows from firing.
  risk: When the source wakes, its rows may be behind the watermark and be dropped as late.

table.exec.resource.default-parallelism:
  does: Sets the parallelism of SQL operators, ahead of `parallelism.default`.
  when: Use it to size the SQL part of a job apart from the rest.
  risk: While it is set, changing the job's parallelism does not reach those operators.

table.exec.sink.upsert-materialize:
  does: Decides whether a stateful step repairs the order of changes before a sink with a primary key.
  when: Turn it off only when you know that the changes of each key arrive in order.
  risk: With it, state can grow large; without it, a late retraction can delete a row that should stay.

table.exec.sink.not-null-enforcer:
  does: Chooses between failing and dropping the row when a null reaches a NOT NULL column of a sink.
  when: Drop rows when stopping the job would cost more than losing them.
  risk: Dropped rows vanish without a trace.

table.exec.source.cdc-events-duplicate:
  does: Adds a stateful step that removes repeated change events by primary key.
  when: Turn it on when the change capture tool delivers at least once.
  risk: The table needs a primary key, and the latest row of every key is kept in state.

table.exec.async-lookup.buffer-capacity:
  does: Limits the lookups that each subtask of an asynchronous lookup join has in flight.
  when: Raise it when the join waits on latency and the store has capacity left.
  risk: It multiplies by the parallelism, and can overload the store.

table.exec.async-lookup.timeout:
  does: Sets how long an asynchronous lookup may take, retries included.
  when: Raise it for a slow store or a lookup with delayed retries.
  risk: One lookup that exceeds it fails the task.

table.optimizer.agg-phase-strategy:
  does: Chooses whether rows are partly aggregated before the shuffle.
  when: Use two phases when a few hot keys overload single subtasks.
  risk: In streaming, a group aggregation is split only with `table.exec.mini-batch.enabled` and functions that can merge.

table.optimizer.distinct-agg.split.enabled:
  does: In streaming mode, spreads a distinct aggregation over buckets of the distinct value, then combines the buckets.
  when: Turn it on when `COUNT(DISTINCT ...)` is skewed by hot groups.
  risk: It adds a shuffle and more state, and the new plan does not fit old savepoints.

table.optimizer.join.broadcast-threshold:
  does: Sets the estimated size up to which a batch join copies one side to every subtask.
  when: Raise it to avoid shuffling a large table against a modest one.
  risk: A low estimate sends a large table to every subtask, and streaming joins ignore it.

table.optimizer.join-reorder-enabled:
  does: Lets the planner reorder joins by estimated cost.
  when: Turn it on for batch queries over many tables that have statistics.
  risk: Without good statistics, its order can be worse than the one you wrote.

table.local-time-zone:
  does: Sets the zone in which TIMESTAMP_LTZ values are cast, printed and cut into windows.
  when: Set it so that daily windows and time functions do not depend on the machine.
  risk: Changing it moves window boundaries, so new results no longer line up with old ones.

table.dml-sync:
  does: Makes an INSERT wait for its job to end before the next statement runs.
  when: Turn it on in batch scripts whose statements build on each other.
  risk: An unbounded INSERT never returns.
