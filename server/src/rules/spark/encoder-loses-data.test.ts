import { test } from "vitest";
import { checkBeans, checkProducts } from "../../../../test/support/spark-encoders";

const ROUND_TRIP = "spark.createDataset(wells, Encoders.bean(Well.class)).first()";

function job(well: string, code = ROUND_TRIP) {
  return `
    //- Job.java
    class Job { void run(SparkSession spark, List<Well> wells) { ${code}; } }
    //- Well.java${well}`;
}

test("reports each field that lacks a real accessor", () => {
  checkBeans(
    job(`
    public class Well {
      private int depth;
      //          ^^^^^ error: setDepth returns a value, so it is no setter
      private Boolean dry;
      //              ^^^ error: isDry is a getter only if
      private int age;
      //          ^^^ error: takes another type
      public String name;
      //            ^^^^ error: a public field is no property
      private int visits;
      //          ^^^^^^ error: it has no setter
      public int getDepth() { return depth; }
      public Well setDepth(int depth) { this.depth = depth; return this; }
      public Boolean isDry() { return dry; }
      public void setDry(Boolean dry) { this.dry = dry; }
      public int getAge() { return age; }
      public void setAge(Integer age) { this.age = age; }
      public int getVisits() { return visits; }
      public void visit() { visits++; }
    }`),
  );
});

test("is silent on fields that are constant, derived, or kept by another accessor", () => {
  checkBeans(
    job(`
    public class Well {
      private final String kind = "well";
      private String name, upper, cached, scratch;
      private boolean isDry;
      private long millis;
      public transient int hits;
      public String getKind() { return kind; }
      public String getName() { return name; }
      public void setName(String name) { this.name = name; upper = name.toUpperCase(); }
      public String getUpper() { return upper; }
      public String getCached() { if (cached == null) cached = name; return cached; }
      public boolean isDry() { return isDry; }
      public void setDry(boolean dry) { isDry = dry; }
      public void setMillis(long millis) { this.millis = millis; }
      public long getTime() { return millis; }
      public void setTime(long time) { millis = time; }
    }`),
  );
});

test("reports a missing setter only where rows become objects", () => {
  const well = `
    public class Well {
      private int depth;
      public int getDepth() { return depth; }
      public Well setDepth(int depth) { this.depth = depth; return this; }
    }`;
  checkBeans(job(well, "spark.createDataset(wells, Encoders.bean(Well.class)).show()"));
  checkBeans(job(well, "spark.createDataFrame(wells, Well.class).first()"));
});

test("is silent where the objects go from one function to the next without rows", () => {
  const mapped =
    "spark.range(1).map((MapFunction<Long, Well>) id -> null, Encoders.bean(Well.class))";
  checkBeans(job("\n    public class Well { public int depth; }", `${mapped}.reduce(null)`));
});

test("sees Lombok's accessors", () => {
  checkBeans(
    job(`
    @lombok.Data @lombok.experimental.Accessors(chain = true)
    public class Well {
      private int depth;
      //          ^^^^^ error: returns a value
    }`),
  );
  checkBeans(
    job("\n    @lombok.Data public class Well { private Boolean isDry; private boolean isDeep; }"),
  );
});

test("reports a type that Spark takes for a bean, by version", () => {
  const well = (mark: string) => `
    @lombok.Data public class Well {
      Map<String, Object> notes;
      //                  ^^^^^ error: takes Object in the field notes for a bean
      HashSet<String> tags;
      ${mark}
    }`;
  checkBeans(job(well("//              ^^^^ error: HashSet<String>")), "3.5");
  checkBeans(job(well("")), "4.1");
});

test("reports a record in a DataFrame", () => {
  const well = `
    public record Well(int depth) {}
    //            ^^^^ error: silently writes no column`;
  checkBeans(job(well, "spark.createDataFrame(wells, Well.class)"));
});

test("reports a subclass that is put into a property of its parent's type", () => {
  const well = (mark: string) => `
    @lombok.Data public class Well {
      Pump pump;
      ${mark}
      @lombok.Data public static class Pump { int power; }
      @lombok.Data public static class SolarPump extends Pump { int panels; }
    }`;
  const code = (pump: string) => `wells.get(0).setPump(new Well.${pump}()); ${ROUND_TRIP}`;
  checkBeans(job(well("//   ^^^^ error: writes the Well.SolarPump"), code("SolarPump")));
  checkBeans(job(well(""), code("Pump")));
});

test("reports the days of a Period where the code makes some", () => {
  const fixture = (period: string, mark: string) => `
    //- Job.scala
    case class Lease(term: java.time.Period)
    ${mark}
    class Job(spark: SparkSession) {
      import spark.implicits._
      Seq(Lease(java.time.Period.${period})).toDS()
    }`;
  checkProducts(fixture("ofDays(10)", "//               ^^^^ warning: drops its days"));
  checkProducts(fixture("of(1, 2, 0)", ""));
  checkProducts(fixture("ofMonths(2)", ""));
});

test("reports an Either or a Try as the result of a UDF", () => {
  checkProducts(`
    //- Job.scala
    object Job {
      val parse = udf((text: String) => scala.util.Try(text.toInt))
      //          ^^^ error: Try[Int] is abstract
      val safe = udf((text: String) => scala.util.Try(text.toInt).toOption)
    }`);
});
