package org.ferrule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/** Tests whose tensors are closed after each. */
abstract class Scoped {
  private final Scope scope = Scope.open();

  @AfterEach
  void closeTensors() {
    scope.close();
  }

  static Tensor vector(double... elements) {
    return Tensor.of(elements);
  }

  /** [[1, 0, 2], [0, 3, 0]] */
  static Tensor sparse() {
    return Tensor.csr(new double[] {1, 2, 3}, new int[] {0, 2, 1}, new int[] {0, 2, 3}, 2, 3);
  }

  static void assertElements(Tensor tensor, double... expected) {
    assertArrayEquals(
        expected, (tensor.isSparse() ? Ops.toDense(tensor) : tensor).toDoubleArray(), 1e-9);
  }

  static void assertRefused(Class<? extends Throwable> type, String cause, Executable call) {
    String message = assertThrows(type, call).getMessage();
    assertTrue(message.contains(cause), message);
  }

  static void assertRefused(String cause, Executable call) {
    assertRefused(IllegalArgumentException.class, cause, call);
  }
}
