package org.ferrule;

import java.util.List;

/**
 * An op's result with its pullback, the vector-Jacobian product.
 *
 * <p>It shares the inputs that the gradient reads. They may be closed. If one has been written to,
 * as by {@link Call#into} or an optimizer's step, the pullback throws and names it.
 */
public final class Vjp implements AutoCloseable {
  final Handle handle;
  private final Tensor result;

  Vjp(Tensor result, long pullback) {
    this.result = result;
    handle = new Handle("pullback", pullback);
  }

  /** {@return the op's first result} It is the same tensor each time, and is closed with this. */
  public Tensor getResult() {
    return result;
  }

  /**
   * Turns the gradient of the result into the gradients of the inputs.
   *
   * @param cotangent has the result's shape and dtype. For a sparse result it may be dense or
   *     sparse, and is read at the result's entries.
   * @return one gradient for each input that was asked for, in that order; that of a sparse input
   *     has its pattern
   */
  public List<Tensor> pullback(Tensor cotangent) {
    try (Uses uses = new Uses()) {
      return Tensor.all(Native.pullback(uses.of(handle), uses.of(cotangent)));
    }
  }

  /** Closes the pullback and the result. Closing it again does nothing. */
  @Override
  public void close() {
    handle.close();
    result.close();
  }
}
