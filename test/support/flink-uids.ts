// The job that the tests of the uid rules share.

/** An operator that keeps state. */
export const SUM = "s.keyBy(n -> n).reduce(Long::sum)";

export const job = (body: string, more = "") => `
    //- Job.java
    class Job { void run(StreamExecutionEnvironment env, DataStream<Long> s, boolean b, int k) {
      ${body}
    } ${more} }`;
