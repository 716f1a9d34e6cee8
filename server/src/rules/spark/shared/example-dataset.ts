// The examples in the manual pages of the rules on encoders.

/** A job that makes a Dataset of `Order`, which has one more field. */
export function exampleProduct(field: string, action: string): string {
  return `import org.apache.spark.sql.SparkSession

case class Order(count: Int, ${field})

object Job {
  def run(spark: SparkSession, orders: Seq[Order]): Unit = {
    import spark.implicits._
    orders.toDS().${action}()
  }
}
`;
}

/** A job that reads beans back from a Dataset. */
export function exampleBean(setter: string): string {
  return `import java.util.List;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;

public class Job {
  public static class Order {
    private int count;
    public int getCount() { return count; }
    ${setter}
  }

  static Order first(SparkSession spark, List<Order> orders) {
    return spark.createDataset(orders, Encoders.bean(Order.class)).first();
  }
}
`;
}
