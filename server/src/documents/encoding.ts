// How the text of a file shows that its bytes were not UTF-8.

/**
 * Stands for undecodable bytes in a `config.yaml`. The usual replacement character would not do: a
 * valid file may hold that one, and Flink loads it. This one is no character at all.
 */
export const UNDECODABLE = "\uFFFF";
