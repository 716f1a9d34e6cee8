format:
  does: Names the format of the records. Its options start with its name, as in `json.`.
  when: Use it for files, and for Kafka messages whose key is not read or written.
  risk: Where it is set beside `value.format`, it wins, and options that start with `value.json.` fail.
value.format:
  does: Names the format of a message's value. Its options start with `value.`, as in `value.json.`.
  when: Use it together with `key.format`, and always with upsert-kafka.
  risk: An option that starts with the format's bare name fails when a query is planned.
key.fields:
  does: Lists the physical columns that make up a message's key, with semicolons between them.
  when: Set it with `key.format`, so that rows with one key stay in order in one partition.
  risk: The columns are in the value too, unless `value.fields-include` is `EXCEPT_KEY`.
scan.startup.mode:
  does: Says where reading starts when the job has no state to restore.
  when: Set it where the job must read the history, or must skip it.
  risk: A job that restores from a checkpoint or a savepoint goes on from there, whatever this says.
properties.group.id:
  does: Names the consumer group to which the source commits its offsets.
  when: Set it to start from the group's offsets, or to watch the lag with Kafka's tools.
  risk: A new group has no offsets, and the job then fails unless `properties.auto.offset.reset` is set.
sink.delivery-guarantee:
  does: Says whether a failure may lose or repeat the messages that the sink writes.
  when: Choose `exactly-once` where consumers cannot bear duplicates. It needs checkpoints.
  risk: With `exactly-once`, consumers that read committed data see it only after each checkpoint.
sink.transactional-id-prefix:
  does: Starts the ids of the sink's Kafka transactions.
  when: Set it for `exactly-once`, to a name that no other sink on the cluster has.
  risk: Two sinks with one prefix fence each other's producers, and both fail.
json.ignore-parse-errors:
  formerly: [value.json.ignore-parse-errors, key.json.ignore-parse-errors]
  does: Skips a record that does not parse, and reads a field that does not parse as NULL.
  when: Set it where one bad message must not stop the job.
  risk: Data is dropped without a word, also after a change of the producer's schema.
scan.watermark.idle-timeout:
  does: Marks a source as idle after this long without records, so that watermarks move on.
  when: Set it where some partitions get no data for a while, and windows do not close.
  risk: The records that then come from an idle partition may be late, and windows drop them.
rows-per-second:
  does: Limits how fast datagen makes rows.
  when: Lower it for a demonstration, and raise it for a load test.
  risk: Without `number-of-rows` or a sequence, the table never ends.
