// The names through which code gets an RDD, a DStream or a Dataset.
import { words } from "../../base/text";
import type { LibraryLeads } from "./lead-search";
import { Leads } from "./leads";
import { sparkUsers } from "./spark";

export const SPARK_DATA: LibraryLeads = {
  prefix: "org.apache.spark",
  classes: words(`
    RDD PairRDDFunctions DoubleRDDFunctions Graph GraphLoader
    JavaRDDLike AbstractJavaRDDLike JavaRDD JavaPairRDD JavaDoubleRDD JavaHadoopRDD JavaNewHadoopRDD
    DStream InputDStream ReceiverInputDStream PairDStreamFunctions
    JavaDStreamLike AbstractJavaDStreamLike JavaDStream JavaPairDStream JavaInputDStream
    JavaPairInputDStream JavaReceiverInputDStream JavaPairReceiverInputDStream
    JavaMapWithStateDStream
    Dataset DataFrame DatasetHolder KeyValueGroupedDataset RelationalGroupedDataset
    DataFrameNaFunctions DataFrameStatFunctions DataFrameReader DataFrameWriter DataFrameWriterV2
    DataStreamReader DataStreamWriter`),
  getters: words(`
    read readStream toDF toDS emptyRDD emptyDataFrame emptyDataset getPersistentRDDs tables`),
  makers: words(`
    sql table range load jdbc jsonFile parquetFile executeCommand createDataFrame createDataset
    createExternalTable localSeqToDatasetHolder baseRelationToDataFrame
    parallelize parallelizeDoubles parallelizePairs makeRDD textFile wholeTextFiles binaryFiles
    binaryRecords objectFile sequenceFile hadoopFile hadoopRDD newAPIHadoopFile newAPIHadoopRDD
    checkpointFile
    binaryRecordsStream fileStream queueStream rawSocketStream receiverStream socketStream
    socketTextStream textFileStream`),
};

export const sparkLeads = new Leads(SPARK_DATA, sparkUsers);
