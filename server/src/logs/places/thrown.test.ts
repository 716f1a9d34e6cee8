import { expect, test } from "vitest";
import { explainedIn } from "../../../../test/support/shop-logs";

const PROJECT = `//- Recipe.java
public class Recipe implements java.io.Serializable {
  final java.util.List<String> steps;
  Recipe(String... given) { steps = com.google.common.collect.ImmutableList.copyOf(given); }
}
//- Shuffle.java
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.*;
public class Shuffle {
  public static void main(String[] args) {
    SparkConf conf = new SparkConf().set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
    JavaRDD<String> names = new JavaSparkContext(conf).textFile("names");
    JavaRDD<Recipe> recipes = names.map(name -> new Recipe(name));
    recipes.repartition(2).count();
  }
}
`;

test("a serialization trace leads to the finding of check, and to the field that it names", () => {
  const log = `com.esotericsoftware.kryo.KryoException: java.lang.UnsupportedOperationException
Serialization trace:
steps (Recipe)
\tat com.esotericsoftware.kryo.serializers.ObjectField.read(ObjectField.java:144)
`;
  expect(explainedIn(PROJECT, log)).toEqual([
    "error spark/kryo-cannot-serialize [steps] The job failed while serializing Recipe.steps",
    expect.stringMatching(/^error spark\/kryo-cannot-serialize \[repartition\] /),
  ]);
});
