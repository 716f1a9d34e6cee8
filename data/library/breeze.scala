// Breeze's dense vectors and matrices, in the manner of scala.scala. Implicit parameters are left out.
package breeze.linalg

class DenseVector[@specialized(Double, Int, Float, Long) V](val data: Array[V], val offset: Int = 0, val stride: Int = 1, val length: Int = 0) extends Serializable {
  def this(length: Int) = ???
  def size: Int
  def copy: DenseVector[V]
  def toArray: Array[V]
}
object DenseVector {
  def apply[V](values: Array[V]): DenseVector[V]
  def apply[V](values: V*): DenseVector[V]
  def zeros[V](size: Int): DenseVector[V]
  def ones[V](size: Int): DenseVector[V]
  def fill[V](size: Int)(v: V): DenseVector[V]
  def tabulate[V](size: Int)(f: Int => V): DenseVector[V]
}
class DenseMatrix[@specialized(Double, Int, Float, Long) V](val rows: Int, val cols: Int, val data: Array[V], val offset: Int = 0, val majorStride: Int = 0, val isTranspose: Boolean = false) extends Serializable {
  def this(rows: Int, cols: Int) = ???
  def copy: DenseMatrix[V]
  def toArray: Array[V]
}
object DenseMatrix {
  def zeros[V](rows: Int, cols: Int): DenseMatrix[V]
}
