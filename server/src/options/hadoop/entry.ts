/** What data/config/hadoop.json says of a key. */
export interface HadoopEntry {
  /** Absent where Hadoop reads the key as text, or in more than one way. */
  readonly type?: "boolean" | "integer" | "long" | "number" | "size" | "duration" | "class";
  readonly default?: string;
  /** The `*-default.xml` that documents it. */
  readonly page?: "core" | "hdfs" | "yarn" | "mapred";
  /** The key is an old name of this one. */
  readonly replacement?: string;
  /**
   * The first release that is known to read `replacement` in its place. Absent where all of Hadoop
   * 3 does.
   */
  readonly renamedIn?: string;
  /** The first minor that has the key. Absent for 3.0. */
  readonly since?: string;
  /** The last minor that has the key. Absent for the newest. */
  readonly until?: string;
}
