fs.defaultFS:
  does: Names the file system of paths that have no scheme.
  when: Point it at the cluster's NameNode or name service.
  risk: If it is not picked up, such paths go to the local disk of whichever machine runs the code.

dfs.replication:
  does: Sets how many copies HDFS keeps of each file that this client creates.
  when: Lower it for scratch data, or raise it for small files that every node reads.
  risk: Existing files keep their number, and a single copy is lost with one disk.

dfs.blocksize:
  does: Sets the block size of new HDFS files, which often also decides how they are split into tasks.
  when: Raise it for very large files, to ease the NameNode's load.
  risk: Large blocks can mean fewer parallel readers, and existing files keep their size.

dfs.client.use.datanode.hostname:
  does: Makes the client reach DataNodes by host name instead of the address that they registered.
  when: Turn it on when DataNodes are behind NAT or in containers.
  risk: If the client cannot resolve those names, listings work but reads and writes fail.

dfs.client.socket-timeout:
  does: Sets how long the client waits on a silent DataNode.
  when: Raise it when overloaded DataNodes cause read timeouts.
  risk: Moving on to another replica takes that much longer.

dfs.client.block.write.replace-datanode-on-failure.policy:
  does: Decides when a failed DataNode in a write pipeline is replaced.
  when: Relax it on clusters too small to have a spare node.
  risk: Without replacement, a long write goes on with fewer copies and can lose data.

dfs.client.hedged.read.threadpool.size:
  does: Gives the client threads to ask a second replica when a positional read is slow.
  when: Set it when a few slow disks dominate read latency.
  risk: The duplicate reads add load, and sequential reads are not hedged.

dfs.datanode.max.transfer.threads:
  does: Limits the block reads and writes that a DataNode serves at once.
  when: Raise it when jobs with many open files exceed the xceiver limit.
  risk: Each transfer is a thread with its own memory, and setting it on a client does nothing.

dfs.namenode.handler.count:
  does: Sets how many threads of the NameNode answer calls.
  when: Raise it when calls queue on a large cluster.
  risk: Calls that change the namespace still take turns on its lock, however many threads there are.

io.file.buffer.size:
  does: Sets the buffer of Hadoop's line readers, codecs, sequence files and local file streams.
  when: Raise it for large sequential I/O.
  risk: Opening an HDFS file for reading ignores it, and Spark replaces it with `spark.buffer.size`.

fs.trash.interval:
  does: Sets how many minutes files stay in the trash before they are purged.
  when: Set it to be able to undo mistaken deletions from the shell.
  risk: Deletions through the FileSystem API bypass the trash, and a value other than zero on the NameNode overrides the client's.
