// Sends one value of each generated class through Spark's encoder and back, without a session.
// Each static method `sample...` of the class `spark.probe.samples` gives a value. One line for each
// goes to `spark.probe.output`: the class, the outcome, the schema and the error, with tabs between.
// Where that throws, the job that collects the class runs too, and its stack trace comes last, in Base64.
package probe

import java.io.{PrintWriter, StringWriter}
import java.lang.reflect.{InvocationTargetException, Modifier}
import java.nio.file.{Files, Paths}
import java.util.Base64
import org.apache.spark.sql.{Encoder, Encoders, SparkSession}
import org.apache.spark.sql.catalyst.encoders.encoderFor
import org.apache.spark.sql.types._
import scala.collection.JavaConverters._
import scala.reflect.api.{Mirror, TypeCreator, Universe}
import scala.reflect.runtime.universe

object EncoderProbe {
  private val mirror = universe.runtimeMirror(getClass.getClassLoader)

  def main(args: Array[String]): Unit = {
    val samples = Class.forName(sys.props("spark.probe.samples")).getDeclaredMethods
    val lines = samples.filter(_.getName.startsWith("sample")).map { sample =>
      val answer = roundTrip(sample.invoke(null))
      val trace = if (answer.last.isEmpty) "" else traceOfJob(sample.getReturnType)
      val encoded = Base64.getEncoder.encodeToString(trace.getBytes("UTF-8"))
      (sample.getReturnType.getName +: answer :+ encoded).mkString("\t")
    }
    Files.write(Paths.get(sys.props("spark.probe.output")), lines.toSeq.asJava)
  }

  private def roundTrip(value: Any): Seq[String] = {
    var (stage, schema) = ("make", "")
    try {
      val made = encoderOf(value)
      schema = show(made.schema)
      stage = "write"
      val encoder = encoderFor(made)
      val row = encoder.createSerializer()(value).copy()
      stage = "bind"
      val bound = encoder.resolveAndBind()
      stage = "read"
      val back = bound.createDeserializer()(row)
      Seq(if (same(value, back)) "kept" else "lost", schema, "")
    } catch {
      case error: Throwable => Seq(stage, schema, error.toString.replaceAll("\\s+", " ").take(300))
    }
  }

  private def traceOfJob(cls: Class[_]): String = {
    val job = Class.forName(s"${cls.getPackage.getName}.Collect${cls.getSimpleName}")
    val trace = new StringWriter
    try job.getMethod("run", classOf[SparkSession]).invoke(null, SparkSession.builder().getOrCreate())
    catch { case call: InvocationTargetException => call.getCause.printStackTrace(new PrintWriter(trace)) }
    trace.toString
  }

  private def encoderOf(value: Any): Encoder[Any] = {
    val made = value match {
      case _: Product => Encoders.product(tagOf(value.getClass))
      case _ => Encoders.bean(value.getClass)
    }
    made.asInstanceOf[Encoder[Any]]
  }

  private def tagOf(cls: Class[_]): universe.TypeTag[Product] = {
    val creator = new TypeCreator {
      def apply[U <: Universe with Singleton](other: Mirror[U]): U#Type =
        mirror.classSymbol(cls).toType.asInstanceOf[U#Type]
    }
    universe.TypeTag(mirror, creator)
  }

  /** A `!` marks what cannot be null. */
  private def show(dataType: DataType, nullable: Boolean = true): String = {
    val text = dataType match {
      case StructType(fields) =>
        fields.map(f => s"${f.name}:${show(f.dataType, f.nullable)}").mkString("struct<", ",", ">")
      case ArrayType(element, containsNull) => s"array<${show(element, containsNull)}>"
      case MapType(key, value, containsNull) => s"map<${show(key)},${show(value, containsNull)}>"
      case other => other.typeName
    }
    if (nullable) text else s"$text!"
  }

  private def same(a: Any, b: Any): Boolean = (a, b) match {
    case (null, _) | (_, null) => a == b
    case (x: java.math.BigDecimal, y: java.math.BigDecimal) => x.compareTo(y) == 0
    case (x: Array[_], y: Array[_]) => same(x.toList, y.toList)
    case (x: java.util.Map[_, _], y: java.util.Map[_, _]) => same(x.asScala, y.asScala)
    case (x: java.lang.Iterable[_], y: java.lang.Iterable[_]) => same(x.asScala, y.asScala)
    case (x: Iterable[_], y: Iterable[_]) =>
      x.size == y.size && x.iterator.zip(y.iterator).forall { case (p, q) => same(p, q) }
    case _ if a.getClass != b.getClass => a == b
    case (x: Product, y: Product) => same(x.productIterator.toList, y.productIterator.toList)
    case _ if a.getClass.getName.startsWith("beans.") && !a.getClass.isEnum =>
      fieldsOf(a.getClass).forall(field => same(field.get(a), field.get(b)))
    case _ => a == b
  }

  private def fieldsOf(cls: Class[_]): Seq[java.lang.reflect.Field] = {
    if (cls.getName.startsWith("java.")) return Nil
    val skipped = Modifier.STATIC | Modifier.TRANSIENT
    val own = cls.getDeclaredFields.filter(field => (field.getModifiers & skipped) == 0)
    own.foreach(_.setAccessible(true))
    own.toSeq ++ fieldsOf(cls.getSuperclass)
  }
}
