// Jobs in two versions. `«old¦new»` in a source marks what differs, and the comment `//!` the line
// that a finding belongs on.
import { FLINK_IMPORTS } from "../../support/flink";

export interface Pair {
  name: string;
  /** The members of the class `Job`. */
  body: string;
  /** The one route that it takes: within 1.20, or from there to 2.3. */
  only?: "1.20" | "across";
  /** `Job` is an object that uses Flink's Scala API. */
  isScala?: boolean;
  /** `npm run oracle:state` restores it within 2.3 as well. */
  alsoOn2?: boolean;
  /** It is restored on RocksDB as well as on the heap. */
  rocksDb?: boolean;
  /** Flink chooses its maximum parallelism. Other jobs get 1, which starts faster. */
  derivesMaxParallelism?: boolean;
  /** The versions of the job that depend on flink-avro. */
  avro?: ("before" | "after")[];
}

const IMPORTS = [
  FLINK_IMPORTS.replace("import lombok.*;", ""),
  "import org.apache.flink.streaming.api.functions.windowing.*; import org.apache.flink.streaming.api.windowing.windows.*;",
  "import org.apache.flink.streaming.api.functions.co.*; import org.apache.flink.streaming.api.checkpoint.*;",
  "import org.apache.flink.runtime.state.FunctionInitializationContext; import org.apache.flink.runtime.state.FunctionSnapshotContext;",
  "import org.apache.flink.api.common.eventtime.WatermarkStrategy; import java.math.*; import com.esotericsoftware.kryo.*; import com.esotericsoftware.kryo.io.*; import probe.Probe;",
  "import org.apache.flink.streaming.api.functions.async.*; import org.apache.flink.cep.*; import org.apache.flink.cep.pattern.Pattern;",
  "import org.apache.flink.streaming.api.windowing.assigners.*; import org.apache.flink.streaming.api.windowing.triggers.*;",
  "import org.apache.flink.connector.file.sink.FileSink; import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;",
].join(" ");

const SCALA_IMPORTS =
  "import org.apache.flink.streaming.api.scala._; import org.apache.flink.streaming.api.{datastream, environment}; import probe.Probe";

export const fileNameOf = ({ isScala }: Pair) => (isScala ? "Job.scala" : "Job.java");

export function sourceOf({ body, isScala }: Pair, side: "before" | "after", packageName: string) {
  const members = body.replace(/«([^¦]*)¦([^»]*)»/g, side === "before" ? "$1" : "$2");
  if (isScala) return `package ${packageName}; ${SCALA_IMPORTS}\nobject Job {\n${members}\n}\n`;
  return `package ${packageName}; ${IMPORTS}\npublic class Job {\n${members}\n}\n`;
}

export const pojo = (fields: string, name = "Order") =>
  `public static class ${name} {\n${fields}\n}\n`;
/** Not public, so it goes to Kryo. */
export const kryo = (fields: string, name = "Order") => `static class ${name} {\n${fields}\n}\n`;
export const ORDER = pojo("public String id;");

export function build(statements: string) {
  return `
    public static void build(StreamExecutionEnvironment env, DataStream<Long> in) {
      ${statements}
    }`;
}

export interface Keeper {
  type?: string;
  /** The class of the value, where that is not `type`. */
  actual?: string;
  key?: string;
  setup?: string;
  uid?: string;
  descriptor?: string;
  /** Statements that use the descriptor `d`. */
  use?: string;
}

/** A keyed function that saves one value on the first run, and reads it on the second. */
export function keeper({
  type = "Order",
  actual = type,
  key = "Long",
  setup = "",
  uid = '.uid("keeper")',
  ...rest
}: Keeper) {
  const {
    descriptor = `var d = new ValueStateDescriptor<>("kept", ${type}.class);`,
    use = `var s = getRuntimeContext().getState(d); Probe.read(s.value()); s.update(Probe.value(${actual}.class));`,
  } = rest;
  return `
    public static class Keeper extends RichMapFunction<Long, Long> {
      public Long map(Long n) throws Exception {
        ${descriptor}
        ${use}
        return n;
      }
    }
    ${build(`${setup}
      in.keyBy(n -> Probe.key(${key}.class))${key.includes("«") ? " //!" : ""}
        .map(new Keeper())${uid}
        .print();`)}`;
}

/** Writes the one field of `Order` that both versions have. */
export const ORDER_SERIALIZER = `
  public static class OrderSerializer extends Serializer<Order> implements java.io.Serializable {
    public void write(Kryo kryo, Output out, Order order) { out.writeLong(7); out.writeString(order.id); }
    public Order read(Kryo kryo, Input in, Class type) { Order order = new Order(); in.readLong(); order.id = in.readString(); return order; }
  }`;
