// The names through which code gets an object that holds settings.
import { words } from "../../../base/text";
import type { LibraryLeads } from "../../../semantic/apis/leads";

export const SETTINGS_HOLDERS: LibraryLeads = {
  prefix: "org.apache",
  classes: words(`
    SparkConf SparkSession SparkSessionBuilder SparkSessionCompanion SQLContext RuntimeConfig
    GraphXUtils TableConfig WritableConfig Configuration DelegatingConfiguration
    UnmodifiableConfiguration`),
  getters: words(`
    config configuration parameters allOptions tableConfig toConfiguration getConfig getConfiguration
    getJobConfiguration getClientConfiguration getTableConfig getParameters getUserFunctionParameters
    getConf getOrCreate hadoopConfiguration session sparkSession sqlContext _sqlContext`),
  makers: ["fileStream"],
};
