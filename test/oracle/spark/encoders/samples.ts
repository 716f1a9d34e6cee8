/** A type, and an expression that gives a value of it. */
export type Sample = readonly [type: string, value: string];

/** Reads lines of the form `type = value`. */
export function samples(lines: string): Sample[] {
  return lines
    .trim()
    .split("\n")
    .map((line) => line.trim().split(" = ") as [string, string]);
}

/** A generated class, with the classes that only it uses. */
export interface Shape {
  name: string;
  declarations: string;
  /** An expression that gives an instance. */
  value: string;
}
