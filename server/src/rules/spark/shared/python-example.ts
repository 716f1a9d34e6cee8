/** Returns a PySpark script for a manual page, with a session called `spark`. */
export function pythonExample(code: string, imports = ""): string {
  return `${imports}from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
${code}
`;
}
