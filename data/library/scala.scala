// As much of the Scala library as it takes to follow types through a job. These are signatures to infer with, not Scala's own:
// 2.12 and 2.13 are folded into one, and three stand-ins replace what Scala does with builders and bounds.
// A top-level declaration starts in the first column.
package prelude

// The receiver's own type.
trait This
// The receiver's kind of collection, with other elements.
trait Self[A]
// The least upper bound.
trait Lub[A, B]

package scala
import scala.collection.{immutable, mutable}

trait AnyVal
trait Product
trait App { def args: Array[String] }
trait PartialFunction[A, B] extends Function1[A, B]
abstract class Option[A] extends IterableOnce[A] with Product with Serializable {
  def get: A
  def orNull: A
  def getOrElse[B](default: B): Lub[A, B]
  def orElse[B](other: Option[B]): Option[Lub[A, B]]
  def isDefined: Boolean
  def map[B](f: A => B): Option[B]
  def flatMap[B](f: A => Option[B]): Option[B]
  def collect[B](f: PartialFunction[A, B]): Option[B]
  def filter(p: A => Boolean): Option[A]
  def filterNot(p: A => Boolean): Option[A]
  def fold[B](empty: B)(f: A => B): B
}
object Option {
  def apply[A](value: A): Option[A]
  def empty[A]: Option[A]
}
final case class Some[A](value: A) extends Option[A]
case object None extends Option[Nothing]
object Array {
  def apply[A](items: A*): Array[A]
  def empty[A]: Array[A]
  def fill[A](count: Int)(item: A): Array[A]
  def tabulate[A](count: Int)(f: Int => A): Array[A]
  def range(from: Int, until: Int): Array[Int]
  def ofDim[A](count: Int): Array[A]
  def fill[A](rows: Int, columns: Int)(item: A): Array[Array[A]]
  def ofDim[A](rows: Int, columns: Int): Array[Array[A]]
}
abstract class Enumeration extends Serializable {
  abstract class Value extends Serializable { def id: Int }
  def Value: Value
  def Value(name: String): Value
  def Value(id: Int): Value
  def Value(id: Int, name: String): Value
  def withName(name: String): Value
  def apply(id: Int): Value
}
object Predef {
  def println(value: Any = ""): Unit
  def print(value: Any): Unit
  def require(holds: Boolean, message: Any = ""): Unit
  def assert(holds: Boolean, message: Any = ""): Unit
  def identity[A](value: A): A
  def ??? : Nothing
  implicit class Pairs[K, V](self: IterableOnce[(K, V)]) {
    def toMap: Map[K, V]
    def unzip: (Self[K], Self[V])
  }
  implicit class Nested[A](self: IterableOnce[IterableOnce[A]]) { def flatten: Self[A] }
  implicit class NestedArrays[A](self: IterableOnce[Array[A]]) { def flatten: Self[A] }
  implicit class StringOps(self: String) extends Conversions {
    def apply(index: Int): Char
    def head: Char
    def last: Char
    def size: Int
    def nonEmpty: Boolean
    def toBoolean: Boolean
    def split(separator: Char): Array[String]
    def take(count: Int): String
    def drop(count: Int): String
    def takeRight(count: Int): String
    def dropRight(count: Int): String
    def takeWhile(p: Char => Boolean): String
    def dropWhile(p: Char => Boolean): String
    def filter(p: Char => Boolean): String
    def tail: String
    def reverse: String
    def capitalize: String
    def stripMargin: String
    def stripPrefix(prefix: String): String
    def stripSuffix(suffix: String): String
    def format(values: Any*): String
    def *(times: Int): String
    def r: scala.util.matching.Regex
    def toList: List[Char]
  }
  implicit class RichInt(self: Int) extends Conversions {
    def to(last: Int): Range
    def until(end: Int): Range
  }
  implicit class RichLong(self: Long) extends Conversions {
    def to(last: Long): immutable.NumericRange[Long]
    def until(end: Long): immutable.NumericRange[Long]
  }
  implicit class RichDouble(self: Double) extends Conversions { def round: Long }
  implicit class RichFloat(self: Float) extends Conversions
  implicit class RichShort(self: Short) extends Conversions
  implicit class RichByte(self: Byte) extends Conversions
  implicit class RichChar(self: Char) extends Conversions
  trait Conversions {
    def toInt: Int
    def toLong: Long
    def toDouble: Double
    def toFloat: Float
    def toShort: Short
    def toByte: Byte
    def toChar: Char
  }
  implicit class JavaMap[K, V](self: java.util.Map[K, V]) { def asScala: mutable.Map[K, V] }
  implicit class JavaList[A](self: java.util.List[A]) { def asScala: mutable.Buffer[A] }
  implicit class JavaIterable[A](self: java.lang.Iterable[A]) { def asScala: Iterable[A] }
  implicit class JavaIterator[A](self: java.util.Iterator[A]) { def asScala: Iterator[A] }
  implicit class AnyOps[A](self: A) {
    def ->[B](other: B): (A, B)
    def toString(): String
    def hashCode(): Int
  }
}

package scala.math

object package {
  def abs[A](value: A): A
  def max[A](a: A, b: A): A
  def min[A](a: A, b: A): A
  def round(value: Double): Long
  def sqrt(value: Double): Double
  def pow(base: Double, exponent: Double): Double
  def log(value: Double): Double
  def exp(value: Double): Double
  def floor(value: Double): Double
  def ceil(value: Double): Double
  def random: Double
}
trait Ordered[A] extends Comparable[A]
trait Ordering[A] extends java.util.Comparator[A] with Serializable { def reverse: Ordering[A] }
trait Arithmetic[A] extends Predef.Conversions with Serializable {
  def +(other: A): A
  def -(other: A): A
  def *(other: A): A
  def /(other: A): A
  def max(other: A): A
  def min(other: A): A
  def abs: A
}
final class BigDecimal(val bigDecimal: java.math.BigDecimal) extends Arithmetic[BigDecimal] {
  def setScale(scale: Int, mode: Any = 0): BigDecimal
}
object BigDecimal { def apply(value: Any*): BigDecimal }
final class BigInt(val bigInteger: java.math.BigInteger) extends Arithmetic[BigInt]
object BigInt { def apply(value: Any*): BigInt }

package scala.concurrent.duration

abstract class Duration extends Serializable
object Duration { def apply(length: Long, unit: java.util.concurrent.TimeUnit): FiniteDuration }
final class FiniteDuration(val length: Long, val unit: java.util.concurrent.TimeUnit) extends Duration
object FiniteDuration { def apply(length: Long, unit: java.util.concurrent.TimeUnit): FiniteDuration }

package scala.util

abstract class Either[A, B] extends Product with Serializable {
  def map[C](f: B => C): Either[A, C]
  def toOption: Option[B]
  def isLeft: Boolean
  def isRight: Boolean
}
final case class Left[A, B](value: A) extends Either[A, B]
final case class Right[A, B](value: B) extends Either[A, B]
abstract class Try[A] extends Product with Serializable {
  def get: A
  def getOrElse[B](default: B): Lub[A, B]
  def map[B](f: A => B): Try[B]
  def toOption: Option[A]
  def isSuccess: Boolean
}
object Try { def apply[A](value: A): Try[A] }
final case class Success[A](value: A) extends Try[A]
final case class Failure[A](exception: Throwable) extends Try[A]
class Random(seed: Long = 0) extends Serializable {
  def nextInt(bound: Int = 0): Int
  def nextLong(): Long
  def nextDouble(): Double
  def nextGaussian(): Double
  def nextBoolean(): Boolean
}
object Random extends Random

package scala.util.matching

class Regex extends Serializable {
  def findFirstIn(text: CharSequence): Option[String]
  def replaceAllIn(text: CharSequence, replacement: String): String
  def split(text: CharSequence): Array[String]
}

package scala.collection

trait IterableOnce[A] {
  def foreach[U](f: A => U): Unit
  def exists(p: A => Boolean): Boolean
  def forall(p: A => Boolean): Boolean
  def count(p: A => Boolean): Int
  def find(p: A => Boolean): Option[A]
  def contains(item: Any): Boolean
  def isEmpty: Boolean
  def nonEmpty: Boolean
  def size: Int
  def length: Int
  def sum: A
  def product: A
  def min: A
  def max: A
  def minBy[B](f: A => B): A
  def maxBy[B](f: A => B): A
  def reduce(f: (A, A) => A): A
  def reduceLeft(f: (A, A) => A): A
  def reduceOption(f: (A, A) => A): Option[A]
  def foldLeft[B](zero: B)(f: (B, A) => B): B
  def foldRight[B](zero: B)(f: (A, B) => B): B
  def mkString: String
  def mkString(separator: String): String
  def mkString(start: String, separator: String, end: String): String
  def iterator: Iterator[A]
  def toIterator: Iterator[A]
  def toArray: Array[A]
  def toList: List[A]
  def toSeq: immutable.Seq[A]
  def toIndexedSeq: immutable.IndexedSeq[A]
  def toVector: Vector[A]
  def toSet: immutable.Set[A]
  def toBuffer: mutable.Buffer[A]
}
trait Transforming[A] extends IterableOnce[A] {
  def map[B](f: A => B): Self[B]
  def flatMap[B](f: A => IterableOnce[B]): Self[B]
  def collect[B](f: PartialFunction[A, B]): Self[B]
  def filter(p: A => Boolean): This
  def filterNot(p: A => Boolean): This
  def withFilter(p: A => Boolean): This
  def partition(p: A => Boolean): (This, This)
  def take(count: Int): This
  def drop(count: Int): This
  def slice(from: Int, until: Int): This
  def takeWhile(p: A => Boolean): This
  def dropWhile(p: A => Boolean): This
  def fold(zero: A)(f: (A, A) => A): A
  def scanLeft[B](zero: B)(f: (B, A) => B): Self[B]
  def zip[B](other: IterableOnce[B]): Self[(A, B)]
  def zipWithIndex: Self[(A, Int)]
  def ++[B](other: IterableOnce[B]): Self[Lub[A, B]]
}
trait Iterator[A] extends Transforming[A] {
  def hasNext: Boolean
  def next(): A
  def grouped(size: Int): Iterator[immutable.Seq[A]]
  def sliding(size: Int, step: Int = 1): Iterator[immutable.Seq[A]]
}
object Iterator extends Factory { def single[A](item: A): Iterator[A] }
trait Iterable[A] extends Transforming[A] {
  def head: A
  def last: A
  def headOption: Option[A]
  def lastOption: Option[A]
  def tail: This
  def init: This
  def takeRight(count: Int): This
  def dropRight(count: Int): This
  def groupBy[K](f: A => K): immutable.Map[K, This]
  def grouped(size: Int): Iterator[This]
  def sliding(size: Int, step: Int = 1): Iterator[This]
}
object Iterable extends Factory
// On an object, `Self` is the class of the same name.
trait Factory {
  def apply[A](items: A*): Self[A]
  def empty[A]: Self[A]
  def fill[A](count: Int)(item: A): Self[A]
  def tabulate[A](count: Int)(f: Int => A): Self[A]
  def range[A](from: A, until: A): Self[A]
}
trait MapFactory {
  def apply[K, V](pairs: (K, V)*): Self[(K, V)]
  def empty[K, V]: Self[(K, V)]
}
trait Seq[A] extends Iterable[A] {
  def apply(index: Int): A
  def lift(index: Int): Option[A]
  def indexOf(item: Any): Int
  def indices: Range
  def reverse: This
  def distinct: This
  def sorted: This
  def sortBy[B](f: A => B): This
  def sortWith(less: (A, A) => Boolean): This
  def updated(index: Int, item: A): This
  def :+[B](item: B): Self[Lub[A, B]]
  def +:[B](item: B): Self[Lub[A, B]]
}
trait Set[A] extends Iterable[A] {
  def apply(item: A): Boolean
  def +(item: A): This
  def -(item: A): This
  def union(other: Set[A]): This
  def intersect(other: Set[A]): This
  def diff(other: Set[A]): This
}
trait Map[K, V] extends Iterable[(K, V)] {
  def apply(key: K): V
  def get(key: K): Option[V]
  def getOrElse[B](key: K, default: B): Lub[V, B]
  def keys: Iterable[K]
  def keySet: Set[K]
  def values: Iterable[V]
  def mapValues[W](f: V => W): Self[(K, W)]
  def filterKeys(p: K => Boolean): This
  def updated[W](key: K, value: W): Self[(K, Lub[V, W])]
  def +[W](pair: (K, W)): Self[(K, Lub[V, W])]
  def -(key: K): This
}

package scala.collection.immutable
import scala.collection.{Factory, MapFactory}

trait Seq[A] extends scala.collection.Seq[A]
object Seq extends Factory
trait IndexedSeq[A] extends Seq[A]
object IndexedSeq extends Factory
abstract class List[A] extends Seq[A] with Serializable {
  def ::[B](item: B): List[Lub[A, B]]
  def :::[B](other: List[B]): List[Lub[A, B]]
}
object List extends Factory
case object Nil extends List[Nothing]
abstract class Vector[A] extends IndexedSeq[A] with Serializable
object Vector extends Factory
abstract class ArraySeq[A] extends IndexedSeq[A] with Serializable
object ArraySeq extends Factory
abstract class Range extends IndexedSeq[Int] with Serializable { def by(step: Int): Range }
abstract class NumericRange[A] extends IndexedSeq[A] with Serializable { def by(step: A): NumericRange[A] }
class Queue[A] extends Seq[A] with Serializable
object Queue extends Factory
trait Set[A] extends scala.collection.Set[A]
object Set extends Factory
final class HashSet[A] extends Set[A] with Serializable
object HashSet extends Factory
trait SortedSet[A] extends Set[A]
object SortedSet extends Factory
final class TreeSet[A] extends SortedSet[A] with Serializable
object TreeSet extends Factory
trait Map[K, V] extends scala.collection.Map[K, V]
object Map extends MapFactory
final class HashMap[K, V] extends Map[K, V] with Serializable
object HashMap extends MapFactory
trait SortedMap[K, V] extends Map[K, V]
object SortedMap extends MapFactory
final class TreeMap[K, V] extends SortedMap[K, V] with Serializable
object TreeMap extends MapFactory
class ListMap[K, V] extends Map[K, V] with Serializable
object ListMap extends MapFactory
trait SortedSet[A] extends Set[A]
object SortedSet extends Factory
trait SortedMap[K, V] extends Map[K, V]
object SortedMap extends MapFactory

package scala.collection.mutable
import scala.collection.{Factory, MapFactory}

trait Growable[A] {
  def +=(item: A): This
  def ++=(items: IterableOnce[A]): This
  def -=(item: Any): This
  def append(item: A): Unit
  def add(item: A): Boolean
}
trait Buffer[A] extends scala.collection.Seq[A] with Growable[A]
object Buffer extends Factory
class ArrayBuffer[A] extends Buffer[A] with Serializable
object ArrayBuffer extends Factory
class ListBuffer[A] extends Buffer[A] with Serializable
object ListBuffer extends Factory
class Queue[A] extends Buffer[A] with Serializable
object Queue extends Factory
trait Set[A] extends scala.collection.Set[A] with Growable[A]
object Set extends Factory
class HashSet[A] extends Set[A] with Serializable
object HashSet extends Factory
class LinkedHashSet[A] extends Set[A] with Serializable
object LinkedHashSet extends Factory
trait Map[K, V] extends scala.collection.Map[K, V] with Growable[(K, V)] {
  def put(key: K, value: V): Option[V]
  def getOrElseUpdate(key: K, value: V): V
}
object Map extends MapFactory
class HashMap[K, V] extends Map[K, V] with Serializable
object HashMap extends MapFactory
class LinkedHashMap[K, V] extends Map[K, V] with Serializable
object LinkedHashMap extends MapFactory
class TreeSet[A] extends Set[A] with Serializable
object TreeSet extends Factory
