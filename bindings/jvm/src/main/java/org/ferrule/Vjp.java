package org.ferrule;

import java.util.Arrays;
import java.util.List;

/**
 * The result of an op or a function with its pullback, the vector-Jacobian product.
 *
 * <p>An op's shares the inputs that the gradient reads. They may be closed. If one has been written
 * to, as by {@link Call#into} or an optimizer's step, the pullback throws and names it. A
 * function's has its own copy.
 */
public final class Vjp implements AutoCloseable {
  final Handle handle;
  private final List<Tensor> results;

  /** Of the results, and then the pullback. */
  Vjp(long[] addresses) {
    results = Tensor.all(Arrays.copyOf(addresses, addresses.length - 1));
    handle = new Handle("pullback", addresses[addresses.length - 1]);
  }

  /** {@return the first result} It is the same tensor each time, and is closed with this. */
  public Tensor getResult() {
    return results.get(0);
  }

  /** {@return a function's results} They are closed with this. */
  public List<Tensor> getResults() {
    return results;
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
    return pullbackAll(List.of(cotangent));
  }

  /**
   * The same for a function with several results.
   *
   * @param cotangents one for each result; null for zero
   * @return as from {@link #pullback}
   */
  public List<Tensor> pullbackAll(List<Tensor> cotangents) {
    try (Uses uses = new Uses()) {
      return Tensor.all(Native.pullback(uses.of(handle), uses.ofSome(cotangents)));
    }
  }

  /** Closes the pullback and the results. Closing it again does nothing. */
  @Override
  public void close() {
    handle.close();
    results.forEach(Tensor::close);
  }
}
