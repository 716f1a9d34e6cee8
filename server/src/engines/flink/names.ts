// The Flink classes that the analysis knows by name.
const TYPEINFO = "org.apache.flink.api.common.typeinfo";

export const FUNCTION = "org.apache.flink.api.common.functions.Function";
export const TYPE_INFORMATION = `${TYPEINFO}.TypeInformation`;
export const TYPE_HINT = `${TYPEINFO}.TypeHint`;
export const TYPES = `${TYPEINFO}.Types`;
export const TYPE_INFO_ANNOTATION = `${TYPEINFO}.TypeInfo`;
export const TYPE_INFO_FACTORY = `${TYPEINFO}.TypeInfoFactory`;
export const TYPE_SERIALIZER = "org.apache.flink.api.common.typeutils.TypeSerializer";
export const TYPE_EXTRACTOR = "org.apache.flink.api.java.typeutils.TypeExtractor";
export const RESULT_TYPE_QUERYABLE = "org.apache.flink.api.java.typeutils.ResultTypeQueryable";
export const TUPLE = "org.apache.flink.api.java.tuple.Tuple";
export const EITHER = "org.apache.flink.types.Either";
export const ROW = "org.apache.flink.types.Row";
export const VALUE = "org.apache.flink.types.Value";
export const OUTPUT_TAG = "org.apache.flink.util.OutputTag";
export const STATE_DESCRIPTOR = "org.apache.flink.api.common.state.StateDescriptor";
export const DESERIALIZATION_SCHEMA =
  "org.apache.flink.api.common.serialization.AbstractDeserializationSchema";
export const STREAMS = "org.apache.flink.streaming.api.datastream";
export const DATA_STREAM = `${STREAMS}.DataStream`;
export const OPERATOR = `${STREAMS}.SingleOutputStreamOperator`;
export const SCALA_STREAMS = "org.apache.flink.streaming.api.scala";
export const ENVIRONMENT = "org.apache.flink.streaming.api.environment.StreamExecutionEnvironment";
