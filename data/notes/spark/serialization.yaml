spark.serializer:
  does: Chooses the serializer for RDD shuffles, serialized caches and broadcast values. Shuffles of primitives and strings can get Kryo regardless.
  when: Switch to Kryo, before the context starts, when RDDs of JVM objects are shuffled or cached.
  risk: DataFrame shuffles and Python UDFs have their own formats, and the serializer of a running context cannot be changed.

spark.kryo.registrationRequired:
  does: Makes Kryo fail on a class that is not registered, instead of writing out its name.
  when: Turn it on in tests to find every class that should be registered.
  risk: Array classes and some of Spark's own need registering too, and a rare code path can fail late in production.

spark.kryo.classesToRegister:
  does: Gives the listed classes numeric ids, which Kryo writes in place of their names.
  when: List the classes that fill your shuffles and caches, with their array classes.
  risk: A name that cannot be loaded fails as Kryo is set up, and RDDs of those classes gain nothing unless `spark.serializer` is Kryo.

spark.kryo.registrator:
  does: Names classes that register types with each new Kryo instance in code.
  when: Use one when a type needs its own serializer, not just an id.
  risk: It must be loadable on every executor and register in the same order everywhere, or ids will disagree.

spark.kryo.referenceTracking:
  does: Makes Kryo write an object once however often a record refers to it.
  when: Turn it off to save CPU when records are plain trees.
  risk: Without it a cycle overflows the stack, and shared objects come back as separate copies.

spark.kryo.unsafe:
  does: Makes Kryo read and write through direct memory access.
  when: Turn it off when the bytes must be read by Kryo's ordinary streams.
  risk: Its bytes differ from those of the safe streams, so writer and reader must agree on it.

spark.kryo.pool:
  does: Reuses configured Kryo instances instead of building one for each use.
  when: Turn it off only to rule out a custom serializer that keeps state between uses.
  risk: Every new instance repeats all registrations, which is slow for short tasks.

spark.kryoserializer.buffer:
  does: Sets the size at which each Kryo output buffer starts.
  when: Raise it when most objects are large and the buffer keeps having to grow.
  risk: Every output buffer takes this much however little it holds, while a buffer overflow is about `spark.kryoserializer.buffer.max`.

spark.kryoserializer.buffer.max:
  does: Caps the growth of a Kryo buffer, and so the largest value that can be serialized in one piece.
  when: Raise it on "Buffer overflow". Before Spark 3.4, that often comes from collecting large partitions.
  risk: At 2048m or more Spark refuses to start, so anything that large must be split.

spark.serializer.objectStreamReset:
  does: Sets after how many objects Java serialization forgets those that it has written.
  when: Lower it when streams of large objects keep too much alive on the heap.
  risk: Each reset writes the class descriptions again, and never resetting holds on to every object.

spark.rdd.compress:
  does: Compresses cached RDD partitions that are stored in serialized form.
  when: Turn it on when a serialized cache nearly fits and CPU is to spare.
  risk: Every read has to decompress, and partitions cached as objects in memory are unaffected.

spark.io.compression.codec:
  does: Chooses the codec for shuffle files, spills, broadcasts and compressed RDD blocks.
  when: Change it to trade CPU against the disk and network that shuffles take.
  risk: A tighter codec costs CPU, and the files that the job outputs are not affected.

spark.io.compression.zstd.level:
  does: Sets how hard zstd works on Spark's internal data.
  when: Raise it when shuffle volume matters more than CPU.
  risk: Higher levels take more CPU and memory, and it applies only to data whose codec is zstd.

spark.broadcast.compress:
  does: Compresses broadcast values before they are sent.
  when: Turn it off only for values that are compressed already.
  risk: Uncompressed pieces take more network and more storage memory on every executor.

spark.broadcast.blockSize:
  does: Sets the size of the pieces in which executors fetch a broadcast from each other.
  when: Raise it when a huge broadcast splits into too many blocks to track cheaply.
  risk: Large pieces leave less to share between peers, so distribution slows.

spark.sql.execution.arrow.pyspark.enabled:
  does: Moves data as Arrow batches in `toPandas` and when a DataFrame is made from pandas.
  when: Turn it on when those conversions are slow.
  risk: It does not affect UDFs, and `toPandas` still brings the whole result to the driver.

spark.sql.execution.arrow.pyspark.fallback.enabled:
  does: Lets a pandas conversion go on without Arrow when Arrow cannot handle the schema.
  when: Turn it off so that the slow path shows as an error.
  risk: When on, an unsupported column makes the conversion far slower with only a warning.

spark.sql.execution.arrow.maxRecordsPerBatch:
  does: Limits the rows in each Arrow batch that goes to Python.
  when: Lower it when wide rows make pandas UDFs run out of memory.
  risk: Small batches add overhead, and a grouped function that takes a DataFrame still gets its whole group.

spark.sql.execution.pythonUDF.arrow.enabled:
  does: Feeds ordinary Python UDFs through Arrow in place of pickle.
  when: Turn it on when moving rows to and from Python dominates a UDF's time.
  risk: Results that do not match the declared type are coerced differently, and the function still runs row by row.
