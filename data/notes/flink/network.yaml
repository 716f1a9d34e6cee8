execution.buffer-timeout.interval:
  formerly: [execution.buffer-timeout]
  does: Sets how long a partly filled network buffer may wait before it is sent.
  when: Lower it when a quiet stream needs low latency, since each shuffle can add this wait.
  risk: Very low values send many nearly empty buffers and cut throughput.

taskmanager.network.memory.buffer-debloat.enabled:
  does: Adapts the usable size of network buffers to the measured throughput.
  when: Turn it on when queued data makes checkpoints slow or large under back pressure.
  risk: It lags behind bursty load, and does not reduce the memory that is reserved.

taskmanager.network.memory.buffer-debloat.target:
  does: Sets how long a task should need to work off its queued input when debloating is on.
  when: Lower it to move barriers through a back-pressured job faster.
  risk: Too little queued data leaves tasks idle between buffers.

taskmanager.network.memory.buffers-per-channel:
  does: Sets how many buffers belong to each channel alone.
  when: Raise it for fast links with long round trips, or lower it to hold less data in flight.
  risk: It multiplies by the channels, which grow with the square of the parallelism in a shuffle.

taskmanager.network.memory.floating-buffers-per-gate:
  does: Sets the extra buffers that the channels of one input or output share on demand.
  when: Raise it when a few busy channels cannot keep the link full.
  risk: More queued data slows aligned checkpoints and enlarges unaligned ones.

taskmanager.network.memory.max-overdraft-buffers-per-gate:
  does: Lets a back-pressured task borrow buffers to finish the record that it is on.
  when: Raise it when large records or fan-out hold up unaligned checkpoints.
  risk: The borrowed buffers add to the checkpoint, and exist only if the pool has some to spare.

taskmanager.network.sort-shuffle.min-buffers:
  does: Sets the least number of buffers that each output of a batch sort shuffle gets.
  when: Raise it for large batch jobs, so that shuffle files are written and read in longer runs.
  risk: Tasks fail for lack of buffers unless network memory grows too.

taskmanager.network.request-backoff.max:
  formerly: [taskmanager.net.request-backoff.max]
  does: Bounds how long a task keeps asking for an upstream partition that is not there yet.
  when: Raise it when slow deployments end in `PartitionNotFoundException`.
  risk: A partition that is really gone takes longer to be reported.

pekko.ask.timeout:
  formerly: [akka.ask.timeout]
  does: Sets how long Flink's processes wait for the answer to a remote call.
  when: Raise it when deploying large jobs ends in `AskTimeoutException`.
  risk: A call that will never be answered takes that much longer to fail.

pekko.framesize:
  formerly: [akka.framesize]
  does: Limits the size of one control message between JobManager and TaskManagers.
  when: Raise it when deployments or checkpoint acknowledgements are rejected as oversized.
  risk: Both the sender and the receiver need the new limit.
