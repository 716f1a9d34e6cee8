// Spark's Scala API for RDDs and DStreams, in the manner of scala.scala. Implicit parameters are left out.
// The Java API and all other classes of Spark come from spark.txt.
package org.apache.spark
import org.apache.spark.broadcast.Broadcast
import org.apache.spark.rdd.RDD
import org.apache.spark.util.{CollectionAccumulator, DoubleAccumulator, LongAccumulator}

class SparkContext(config: SparkConf) {
  def this() = ???
  def this(master: String, appName: String, conf: SparkConf = null) = ???
  def getConf: SparkConf
  def hadoopConfiguration: org.apache.hadoop.conf.Configuration
  def defaultParallelism: Int
  def textFile(path: String, minPartitions: Int = 0): RDD[String]
  def wholeTextFiles(path: String, minPartitions: Int = 0): RDD[(String, String)]
  def binaryRecords(path: String, recordLength: Int): RDD[Array[Byte]]
  def objectFile[T](path: String, minPartitions: Int = 0): RDD[T]
  def sequenceFile[K, V](path: String, keyClass: Class[K], valueClass: Class[V], minPartitions: Int = 0): RDD[(K, V)]
  def sequenceFile[K, V](path: String, minPartitions: Int = 0): RDD[(K, V)]
  def hadoopFile[K, V](path: String, inputFormatClass: Any, keyClass: Class[K], valueClass: Class[V], minPartitions: Int = 0): RDD[(K, V)]
  def hadoopFile[K, V, F](path: String, minPartitions: Int = 0): RDD[(K, V)]
  def hadoopRDD[K, V](conf: Any, inputFormatClass: Any, keyClass: Class[K], valueClass: Class[V], minPartitions: Int = 0): RDD[(K, V)]
  def newAPIHadoopFile[K, V, F](path: String): RDD[(K, V)]
  def newAPIHadoopFile[K, V](path: String, fClass: Any, kClass: Class[K], vClass: Class[V], conf: Any = null): RDD[(K, V)]
  def newAPIHadoopRDD[K, V](conf: Any, fClass: Any, kClass: Class[K], vClass: Class[V]): RDD[(K, V)]
  def parallelize[T](seq: scala.collection.Seq[T], numSlices: Int = 0): RDD[T]
  def makeRDD[T](seq: scala.collection.Seq[T], numSlices: Int = 0): RDD[T]
  def range(start: Long, end: Long, step: Long = 1, numSlices: Int = 0): RDD[Long]
  def emptyRDD[T]: RDD[T]
  def union[T](rdds: scala.collection.Seq[RDD[T]]): RDD[T]
  def union[T](first: RDD[T], rest: RDD[T]*): RDD[T]
  def broadcast[T](value: T): Broadcast[T]
  def longAccumulator(name: String = ""): LongAccumulator
  def doubleAccumulator(name: String = ""): DoubleAccumulator
  def collectionAccumulator[T](name: String = ""): CollectionAccumulator[T]
  def setCheckpointDir(directory: String): Unit
  def stop(): Unit
}
object SparkContext {
  def getOrCreate(config: SparkConf = null): SparkContext
}

package org.apache.spark.rdd
import org.apache.spark.{Partitioner, SparkContext}
import org.apache.spark.api.java.JavaRDD
import org.apache.spark.storage.StorageLevel
import org.apache.spark.util.StatCounter

abstract class RDD[T] extends Serializable {
  def sparkContext: SparkContext
  def context: SparkContext
  def getNumPartitions: Int
  def toJavaRDD(): JavaRDD[T]
  def setName(name: String): RDD[T]
  def persist(newLevel: StorageLevel = null): RDD[T]
  def cache(): RDD[T]
  def unpersist(blocking: Boolean = false): RDD[T]
  def checkpoint(): Unit
  def localCheckpoint(): RDD[T]
  def map[U](f: T => U): RDD[U]
  def flatMap[U](f: T => IterableOnce[U]): RDD[U]
  def filter(f: T => Boolean): RDD[T]
  def collect[U](f: PartialFunction[T, U]): RDD[U]
  def mapPartitions[U](f: Iterator[T] => Iterator[U], preservesPartitioning: Boolean = false): RDD[U]
  def mapPartitionsWithIndex[U](f: (Int, Iterator[T]) => Iterator[U], preservesPartitioning: Boolean = false): RDD[U]
  def keyBy[K](f: T => K): RDD[(K, T)]
  def glom(): RDD[Array[T]]
  def pipe(command: String): RDD[String]
  def distinct(numPartitions: Int = 0): RDD[T]
  def repartition(numPartitions: Int): RDD[T]
  def coalesce(numPartitions: Int, shuffle: Boolean = false): RDD[T]
  def sample(withReplacement: Boolean, fraction: Double, seed: Long = 0): RDD[T]
  def randomSplit(weights: Array[Double], seed: Long = 0): Array[RDD[T]]
  def union(other: RDD[T]): RDD[T]
  def ++(other: RDD[T]): RDD[T]
  def intersection(other: RDD[T], partitioning: Any = 0): RDD[T]
  def subtract(other: RDD[T], partitioning: Any = 0): RDD[T]
  def cartesian[U](other: RDD[U]): RDD[(T, U)]
  def sortBy[K](f: T => K, ascending: Boolean = true, numPartitions: Int = 0): RDD[T]
  def groupBy[K](f: T => K, numPartitions: Any = 0): RDD[(K, Iterable[T])]
  def zip[U](other: RDD[U]): RDD[(T, U)]
  def zipPartitions[B, V](rdd2: RDD[B], preservesPartitioning: Boolean = false)(f: (Iterator[T], Iterator[B]) => Iterator[V]): RDD[V]
  def zipWithIndex(): RDD[(T, Long)]
  def zipWithUniqueId(): RDD[(T, Long)]
  def foreach(f: T => Unit): Unit
  def foreachPartition(f: Iterator[T] => Unit): Unit
  def collect(): Array[T]
  def toLocalIterator: Iterator[T]
  def take(num: Int): Array[T]
  def takeSample(withReplacement: Boolean, num: Int, seed: Long = 0): Array[T]
  def takeOrdered(num: Int): Array[T]
  def top(num: Int): Array[T]
  def first(): T
  def max(): T
  def min(): T
  def isEmpty(): Boolean
  def count(): Long
  def countApproxDistinct(relativeSD: Double = 0.05): Long
  def countByValue(): scala.collection.Map[T, Long]
  def reduce(f: (T, T) => T): T
  def treeReduce(f: (T, T) => T, depth: Int = 2): T
  def fold(zeroValue: T)(op: (T, T) => T): T
  def aggregate[U](zeroValue: U)(seqOp: (U, T) => U, combOp: (U, U) => U): U
  def treeAggregate[U](zeroValue: U)(seqOp: (U, T) => U, combOp: (U, U) => U, depth: Int = 2): U
  def saveAsTextFile(path: String, codec: Any = null): Unit
  def saveAsObjectFile(path: String): Unit
}
class PairRDDFunctions[K, V] extends Serializable {
  def keys: RDD[K]
  def values: RDD[V]
  def mapValues[U](f: V => U): RDD[(K, U)]
  def flatMapValues[U](f: V => IterableOnce[U]): RDD[(K, U)]
  def sampleByKey(withReplacement: Boolean, fractions: Any, seed: Long = 0): RDD[(K, V)]
  def partitionBy(partitioner: Partitioner): RDD[(K, V)]
  def reduceByKey(func: (V, V) => V, numPartitions: Int = 0): RDD[(K, V)]
  def reduceByKey(partitioner: Partitioner, func: (V, V) => V): RDD[(K, V)]
  def foldByKey(zeroValue: V, numPartitions: Any = 0)(func: (V, V) => V): RDD[(K, V)]
  def aggregateByKey[U](zeroValue: U, numPartitions: Any = 0)(seqOp: (U, V) => U, combOp: (U, U) => U): RDD[(K, U)]
  def combineByKey[C](createCombiner: V => C, mergeValue: (C, V) => C, mergeCombiners: (C, C) => C, numPartitions: Any = 0): RDD[(K, C)]
  def groupByKey(numPartitions: Any = 0): RDD[(K, Iterable[V])]
  def join[W](other: RDD[(K, W)], numPartitions: Any = 0): RDD[(K, (V, W))]
  def leftOuterJoin[W](other: RDD[(K, W)], numPartitions: Any = 0): RDD[(K, (V, Option[W]))]
  def rightOuterJoin[W](other: RDD[(K, W)], numPartitions: Any = 0): RDD[(K, (Option[V], W))]
  def fullOuterJoin[W](other: RDD[(K, W)], numPartitions: Any = 0): RDD[(K, (Option[V], Option[W]))]
  def cogroup[W](other: RDD[(K, W)]): RDD[(K, (Iterable[V], Iterable[W]))]
  def cogroup[W](other: RDD[(K, W)], numPartitions: Int): RDD[(K, (Iterable[V], Iterable[W]))]
  def cogroup[W](other: RDD[(K, W)], partitioner: Partitioner): RDD[(K, (Iterable[V], Iterable[W]))]
  def cogroup[W1, W2](other1: RDD[(K, W1)], other2: RDD[(K, W2)]): RDD[(K, (Iterable[V], Iterable[W1], Iterable[W2]))]
  def groupWith[W](other: RDD[(K, W)]): RDD[(K, (Iterable[V], Iterable[W]))]
  def subtractByKey[W](other: RDD[(K, W)], numPartitions: Any = 0): RDD[(K, V)]
  def sortByKey(ascending: Boolean = true, numPartitions: Int = 0): RDD[(K, V)]
  def repartitionAndSortWithinPartitions(partitioner: Partitioner): RDD[(K, V)]
  def filterByRange(lower: K, upper: K): RDD[(K, V)]
  def lookup(key: K): Seq[V]
  def collectAsMap(): scala.collection.Map[K, V]
  def countByKey(): scala.collection.Map[K, Long]
  def reduceByKeyLocally(func: (V, V) => V): scala.collection.Map[K, V]
}
class DoubleRDDFunctions extends Serializable {
  def sum(): Double
  def mean(): Double
  def variance(): Double
  def stdev(): Double
  def sampleStdev(): Double
  def sampleVariance(): Double
  def stats(): StatCounter
}

package org.apache.spark.graphx
import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.rdd.RDD
import org.apache.spark.storage.StorageLevel

case class Edge[@specialized(Char, Int, Boolean, Byte, Long, Float, Double) ED](var srcId: Long = 0, var dstId: Long = 0, var attr: ED = null)
abstract class Graph[VD, ED] extends Serializable
object Graph {
  def apply[VD, ED](vertices: RDD[(Long, VD)], edges: RDD[Edge[ED]], defaultVertexAttr: VD = null, edgeStorageLevel: StorageLevel = null, vertexStorageLevel: StorageLevel = null): Graph[VD, ED]
  def fromEdges[VD, ED](edges: RDD[Edge[ED]], defaultValue: VD, edgeStorageLevel: StorageLevel = null, vertexStorageLevel: StorageLevel = null): Graph[VD, ED]
  def fromEdgeTuples[VD](rawEdges: RDD[(Long, Long)], defaultValue: VD, uniqueEdges: Any = null, edgeStorageLevel: StorageLevel = null, vertexStorageLevel: StorageLevel = null): Graph[VD, Int]
}
object GraphXUtils {
  def registerKryoClasses(conf: SparkConf): Unit
}
object GraphLoader {
  def edgeListFile(sc: SparkContext, path: String, canonicalOrientation: Boolean = false, numEdgePartitions: Int = 0, edgeStorageLevel: StorageLevel = null, vertexStorageLevel: StorageLevel = null): Graph[Int, Int]
}

package org.apache.spark.sql

class DatasetHolder[T] {
  def toDS(): Dataset[T]
  def toDF(colNames: String*): Dataset[Row]
}
object Row {
  def apply(values: Any*): Row
  def fromSeq(values: scala.collection.Seq[Any]): Row
  def fromTuple(tuple: Product): Row
}
final class DataFrameNaFunctions {
  def drop(args: Any*): Dataset[Row]
  def fill(args: Any*): Dataset[Row]
  def replace[T](columns: Any, replacement: Any): Dataset[Row]
}
final class DataFrameStatFunctions {
  def crosstab(col1: String, col2: String): Dataset[Row]
  def freqItems(args: Any*): Dataset[Row]
  def sampleBy[T](col: Any, fractions: Any, seed: Long): Dataset[Row]
}
object package {
  type DataFrame = Dataset[Row]
}

package org.apache.spark.sql.catalyst

object ScalaReflection {
  def schemaFor[T]: Schema
}

package org.apache.spark.sql.catalyst.encoders

object ExpressionEncoder {
  def apply[T](): org.apache.spark.sql.Encoder[T]
}

package org.apache.spark.streaming
import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.rdd.RDD
import org.apache.spark.streaming.dstream.DStream

class StreamingContext(conf: SparkConf, batchDuration: Duration) {
  def this(sparkContext: SparkContext, batchDuration: Duration) = ???
  def sparkContext: SparkContext
  def socketTextStream(hostname: String, port: Int, storageLevel: Any = null): DStream[String]
  def textFileStream(directory: String): DStream[String]
  def queueStream[T](queue: scala.collection.mutable.Queue[RDD[T]], oneAtATime: Boolean = true): DStream[T]
  def checkpoint(directory: String): Unit
  def start(): Unit
}

package org.apache.spark.streaming.dstream
import org.apache.spark.rdd.RDD
import org.apache.spark.storage.StorageLevel
import org.apache.spark.streaming.{Duration, Time}

abstract class DStream[T] extends Serializable {
  def persist(level: StorageLevel = null): DStream[T]
  def cache(): DStream[T]
  def checkpoint(interval: Duration): DStream[T]
  def map[U](mapFunc: T => U): DStream[U]
  def flatMap[U](flatMapFunc: T => IterableOnce[U]): DStream[U]
  def filter(filterFunc: T => Boolean): DStream[T]
  def mapPartitions[U](mapPartFunc: Iterator[T] => Iterator[U], preservePartitioning: Boolean = false): DStream[U]
  def transform[U](transformFunc: RDD[T] => RDD[U]): DStream[U]
  def transform[U](transformFunc: (RDD[T], Time) => RDD[U]): DStream[U]
  def foreachRDD(foreachFunc: RDD[T] => Unit): Unit
  def foreachRDD(foreachFunc: (RDD[T], Time) => Unit): Unit
  def glom(): DStream[Array[T]]
  def repartition(numPartitions: Int): DStream[T]
  def union(that: DStream[T]): DStream[T]
  def window(windowDuration: Duration, slideDuration: Duration = null): DStream[T]
  def reduce(reduceFunc: (T, T) => T): DStream[T]
  def reduceByWindow(reduceFunc: (T, T) => T, windowDuration: Duration, slideDuration: Duration): DStream[T]
  def count(): DStream[Long]
  def countByValue(numPartitions: Int = 0): DStream[(T, Long)]
  def print(num: Int = 10): Unit
}
abstract class InputDStream[T] extends DStream[T]
abstract class ReceiverInputDStream[T] extends InputDStream[T]
class PairDStreamFunctions[K, V] extends Serializable {
  def mapValues[U](mapValuesFunc: V => U): DStream[(K, U)]
  def flatMapValues[U](flatMapValuesFunc: V => IterableOnce[U]): DStream[(K, U)]
  def groupByKey(numPartitions: Any = 0): DStream[(K, Iterable[V])]
  def groupByKeyAndWindow(windowDuration: Duration, slideDuration: Duration = null): DStream[(K, Iterable[V])]
  def reduceByKey(reduceFunc: (V, V) => V, numPartitions: Any = 0): DStream[(K, V)]
  def reduceByKeyAndWindow(reduceFunc: (V, V) => V, windowDuration: Duration, slideDuration: Duration = null): DStream[(K, V)]
  def combineByKey[C](createCombiner: V => C, mergeValue: (C, V) => C, mergeCombiner: (C, C) => C, partitioner: Any): DStream[(K, C)]
  def updateStateByKey[S](updateFunc: (Seq[V], Option[S]) => Option[S], numPartitions: Any = 0): DStream[(K, S)]
  def join[W](other: DStream[(K, W)], numPartitions: Any = 0): DStream[(K, (V, W))]
  def leftOuterJoin[W](other: DStream[(K, W)], numPartitions: Any = 0): DStream[(K, (V, Option[W]))]
  def cogroup[W](other: DStream[(K, W)], numPartitions: Any = 0): DStream[(K, (Iterable[V], Iterable[W]))]
}

package org.apache.spark.prelude
import org.apache.spark.rdd.RDD
import org.apache.spark.streaming.dstream.DStream

// The implicit conversions that Spark's companions and a session's `implicits` bring into scope.
object Conversions {
  implicit class PairRDDFunctions[K, V](self: RDD[(K, V)]) extends org.apache.spark.rdd.PairRDDFunctions[K, V]
  implicit class DoubleRDDFunctions[T](self: RDD[T]) extends org.apache.spark.rdd.DoubleRDDFunctions
  implicit class PairDStreamFunctions[K, V](self: DStream[(K, V)]) extends org.apache.spark.streaming.dstream.PairDStreamFunctions[K, V]
  implicit class RDDDatasetHolder[T](self: RDD[T]) extends org.apache.spark.sql.DatasetHolder[T]
  implicit class SeqDatasetHolder[T](self: scala.collection.Seq[T]) extends org.apache.spark.sql.DatasetHolder[T]
}
