header:
  does: Treats the first line of each file as the names of the columns.
  when: Set it on both the reader and the writer for files that carry their column names.
  risk: Without it, a reader takes the names for a row of data and calls the columns `_c0`, `_c1` and so on.
inferSchema:
  does: Works out the type of each column from the data.
  when: Use it to explore. Give a job a schema instead.
  risk: It costs one more pass over the input, and the types can change with the data.
sep:
  formerly: [delimiter]
  does: Sets the text that stands between two fields.
  when: Set it for files that use tabs, semicolons or bars.
  risk: With the wrong one, each line becomes a single column, and nothing fails.
multiLine:
  does: Lets one record span several lines.
  when: Set it for indented JSON, and for CSV with line breaks inside quotes.
  risk: A file can then not be split, so one task reads all of it.
escape:
  does: Sets the character that escapes a quote inside a quoted field.
  when: Set it to a double quote for files that double their quotes, as spreadsheets do.
  risk: With the wrong one, a field that holds a quote spills into the next columns.
mergeSchema:
  does: Joins the schemas of all files, and not only one file's.
  when: Set it where columns were added over time.
  risk: Without it, a column that only some files have may be missing.
checkpointLocation:
  does: Names the folder in which a streaming query keeps its offsets and state.
  when: Give each query a lasting folder of its own.
  risk: A query that restarts without its checkpoint starts from nothing, and repeats or skips data.
maxFilesPerTrigger:
  does: Caps the number of new files in one micro-batch.
  when: Set it where a backlog would make the first batch too large.
  risk: A cap below the rate at which files arrive lets the stream fall behind for good.
startingOffsets:
  does: Says where in each Kafka partition a new query starts.
  when: Set it to `earliest` to read what the topic holds already.
  risk: It has no effect on a query that resumes from a checkpoint.
failOnDataLoss:
  does: Stops the query when offsets that it has yet to read are gone from Kafka.
  when: Switch it off only where a gap in the data is acceptable.
  risk: When it is off, lost records leave only a line in the log.
maxOffsetsPerTrigger:
  does: Caps the number of Kafka records in one micro-batch, over all partitions.
  when: Set it so that a restart after a long pause does not read the whole backlog at once.
  risk: A cap below the rate of the topic makes the lag grow without end.
numPartitions:
  does: Caps the number of JDBC connections that are open at once.
  when: Set it to what the database can serve.
  risk: A reader stays on one connection unless it also has `partitionColumn` and both bounds.
fetchsize:
  does: Sets how many rows the JDBC driver fetches in one round trip.
  when: Set it for drivers that fetch very few rows, or the whole result, by default.
  risk: A whole result can exhaust an executor's memory.
partitionOverwriteMode:
  does: Decides whether an overwrite replaces all partitions, or only those that get rows.
  when: Set it to `dynamic` to reload some partitions of a table.
  risk: A static overwrite deletes the partitions that the new data lacks.
