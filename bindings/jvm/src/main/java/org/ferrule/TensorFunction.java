package org.ferrule;

import java.util.Arrays;
import java.util.List;

/** A function from tensors to tensors, which {@link Functions} can differentiate or compile. */
@FunctionalInterface
public interface TensorFunction {
  /**
   * Runs the function.
   *
   * @param arguments tensors, or numbers from {@link Tensor#number(double)}
   * @return its results
   */
  List<Tensor> apply(List<Tensor> arguments);

  /**
   * Runs the function.
   *
   * @param arguments as for {@link #apply}
   * @return its results
   */
  default List<Tensor> call(Tensor... arguments) {
    return apply(Arrays.asList(arguments));
  }
}
