/**
 * The flags for a JVM that spends most of its life loading classes. It compiles only hot methods,
 * and takes the classes of the engines and the compilers as well-formed.
 */
export const QUICK_START = [
  "-XX:TieredStopAtLevel=1",
  "-XX:Tier3InvocationThreshold=1000",
  "-XX:Tier3MinInvocationThreshold=500",
  "-XX:Tier3CompileThreshold=10000",
  "-XX:+UseSerialGC",
  "-XX:-UsePerfData",
  "-XX:+UnlockDiagnosticVMOptions",
  "-XX:-BytecodeVerificationRemote",
];
