// For each generated class, a job that puts its sample in a Dataset and collects it.

/** The probe finds the job of a class `S1` under the name `CollectS1`, in the same package. */
export function collectJob(style: "product" | "bean", holder: string, name: string) {
  if (style === "product")
    return {
      path: `products/Collect${name}.scala`,
      text: `package products
import org.apache.spark.sql.{Encoders, SparkSession}
object Collect${name} {
  def run(spark: SparkSession): Unit = {
    val rows = spark.createDataset(Seq(${holder}.sample${name}))(Encoders.product[${name}])
    rows.collect()
  }
}
`,
    };
  return {
    path: `beans/Collect${name}.java`,
    text: `package beans;
import java.util.List;
import org.apache.spark.sql.*;
public class Collect${name} {
  public static void run(SparkSession spark) {
    Dataset<${holder}.${name}> rows = spark.createDataset(List.of(${holder}.sample${name}()), Encoders.bean(${holder}.${name}.class));
    rows.collectAsList();
  }
}
`,
  };
}
