// Checks a fixture with the rules on encoders only.
import { encoderCannotRead } from "../../server/src/rules/spark/encoder-cannot-read";
import { encoderLosesData } from "../../server/src/rules/spark/encoder-loses-data";
import { noEncoder } from "../../server/src/rules/spark/no-encoder";
import { check } from "./tester";

const rules = [encoderCannotRead, encoderLosesData, noEncoder];

export function checkProducts(fixture: string, spark = "3.5") {
  const imports = `import java.util.UUID; import org.apache.spark.sql._;
    import org.apache.spark.sql.functions._; import org.apache.spark.sql.streaming._;
    import org.apache.spark.sql.expressions.Aggregator;`;
  return check(fixture, { imports, rules, spark });
}

export function checkBeans(fixture: string, spark = "3.5") {
  const imports = `import java.util.*; import org.apache.spark.sql.*;
    import org.apache.spark.api.java.function.*; import org.apache.spark.sql.streaming.*;
    import org.apache.spark.sql.expressions.Aggregator;`;
  return check(fixture, { imports, rules, spark });
}
