package org.ferrule;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * Derivatives of whole functions, and compiling them. These nest to any order.
 *
 * <pre>{@code
 * TensorFunction slope = Functions.grad(w -> Ops.sum(Ops.square(Ops.matmul(x, w.get(0)))));
 * Tensor dw = slope.call(w).get(0);
 * }</pre>
 *
 * <p>The function is called with recorded values, which have a dtype and a shape but no elements.
 * It runs in a {@link Scope} of its own, so it need not close what it makes.
 */
public final class Functions {
  private Functions() {}

  /**
   * The gradient of a function.
   *
   * @param function returns one floating-point tensor of rank 0
   * @param wrt the positions of the arguments whose gradients are wanted; with none given, the
   *     first
   * @return a function of the same arguments, which returns those gradients
   */
  public static TensorFunction grad(Function<List<Tensor>, Tensor> function, int... wrt) {
    return differentiated(function, wrt, false);
  }

  /**
   * The value and the gradient of a function.
   *
   * @param function as for {@link #grad}
   * @param wrt as for {@link #grad}
   * @return a function of the same arguments, which returns the value and then the gradients
   */
  public static TensorFunction valueAndGrad(Function<List<Tensor>, Tensor> function, int... wrt) {
    return differentiated(function, wrt, true);
  }

  private static TensorFunction differentiated(
      Function<List<Tensor>, Tensor> function, int[] wrt, boolean withValue) {
    Objects.requireNonNull(function, "function");
    int[] positions = wrt.length == 0 ? new int[] {0} : wrt.clone();
    TensorFunction listed = arguments -> Arrays.asList(function.apply(arguments));
    return arguments -> {
      try (Uses uses = new Uses()) {
        return Tensor.all(Native.grad(listed, uses.ofAll(arguments), positions, withValue));
      }
    };
  }

  /**
   * Runs a function, and keeps a copy of what its gradient needs.
   *
   * @param function any function made of Ferrule's ops
   * @param arguments its arguments
   * @param wrt the positions of those whose gradients are wanted; with none given, all that are
   *     floating-point tensors
   * @return its results, with their pullback
   */
  public static Vjp vjp(TensorFunction function, List<Tensor> arguments, int... wrt) {
    Objects.requireNonNull(function, "function");
    Objects.requireNonNull(wrt, "wrt");
    try (Uses uses = new Uses()) {
      return new Vjp(Native.functionVjp(function, uses.ofAll(arguments), wrt));
    }
  }

  /**
   * Runs a function, and finds its derivative along a direction.
   *
   * @param function any function made of Ferrule's ops
   * @param arguments its arguments
   * @param tangents one for each argument; null for one that stays fixed
   * @return its results, with their tangents
   */
  public static Jvp jvp(TensorFunction function, List<Tensor> arguments, List<Tensor> tangents) {
    Objects.requireNonNull(function, "function");
    try (Uses uses = new Uses()) {
      List<Tensor> both =
          Tensor.all(Native.jvp(function, uses.ofAll(arguments), uses.ofSome(tangents)));
      int count = both.size() / 2;
      return new Jvp(both.subList(0, count), both.subList(count, both.size()));
    }
  }

  /**
   * Makes a function that runs as one program. A tensor that it captures is read anew on each call.
   * A number that it captures is fixed, so pass those that change: see {@link
   * Tensor#number(double)}.
   *
   * @param function any function made of Ferrule's ops, which may write to its arguments
   * @param constant the positions of arguments that are copied and packed once
   * @return the compiled function, which the caller or a scope closes
   */
  public static Compiled compile(TensorFunction function, int... constant) {
    Objects.requireNonNull(function, "function");
    return new Compiled(function, Native.compile(Objects.requireNonNull(constant, "constant")));
  }

  /** The native side calls this to record a function. It takes over the arguments' handles. */
  private static long record(TensorFunction function, long[] arguments) {
    Scope scope = Scope.open();
    try (scope; Uses uses = new Uses()) {
      List<Tensor> results = function.apply(Tensor.all(arguments));
      return Native.gather(
          uses.ofAll(Objects.requireNonNull(results, "the function returned null")));
    }
  }
}
