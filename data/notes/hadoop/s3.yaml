fs.s3a.endpoint:
  does: Names the server to which S3A sends its requests.
  when: Set it for an S3-compatible store or a private endpoint.
  risk: It applies to every bucket that has no setting of its own, including those on AWS.

fs.s3a.path.style.access:
  does: Puts the bucket in the URL's path instead of its host name.
  when: Turn it on for stores without a DNS name for each bucket, as is usual with MinIO.
  risk: Without it, requests to such a store fail with an unknown host.

fs.s3a.aws.credentials.provider:
  does: Lists the sources of credentials that S3A tries, in order.
  when: Set it to use a role or a web identity instead of stored keys.
  risk: The first source that answers wins, so stray keys can shadow the identity that you meant.

fs.s3a.connection.maximum:
  does: Limits the HTTP connections of each S3A file system.
  when: Raise it on "Timeout waiting for connection from pool", and keep it above `fs.s3a.threads.max`.
  risk: Streams that are never closed drain a pool of any size.

fs.s3a.threads.max:
  does: Sizes the thread pools in which an S3A file system runs uploads, copies and other background work.
  when: Raise it when writes and renames leave bandwidth unused.
  risk: More threads need more connections, and more room for buffered blocks.

fs.s3a.multipart.size:
  does: Sets the size of the parts in which large files are uploaded.
  when: Raise it for files so large that they would exceed S3's limit on parts.
  risk: Each open output buffers whole parts, on disk or in memory.

fs.s3a.fast.upload.buffer:
  does: Chooses whether parts wait for upload on disk, on the heap or in direct memory.
  when: Use memory when local disk is scarce and few files are open at once.
  risk: Writers that outrun the network can then exhaust memory.

fs.s3a.committer.name:
  does: Chooses how the output of tasks is committed to S3.
  when: Choose the magic or a staging committer to avoid renames, which S3 does by copying.
  risk: Spark's Parquet writes need the bindings of spark-hadoop-cloud to use it, and those refuse dynamic partition overwrite with a committer that lacks it.

fs.s3a.readahead.range:
  does: Sets how far S3A reads on in an open request instead of starting a new one after a seek.
  when: Raise it when columnar reads make many short forward jumps.
  risk: The bytes in between are downloaded and thrown away.
