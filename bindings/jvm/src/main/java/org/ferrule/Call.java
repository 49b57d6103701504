package org.ferrule;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * An op with its arguments, from {@link Calls} or {@link Plan#call}, to run, plan or differentiate.
 *
 * <p>A call holds no native memory, and its tensors must be open whenever it is used. Setting an
 * option changes the call and returns it; once they are set, many threads may use it.
 */
public class Call {
  private final String name;
  private final int op;
  private final Object[] attributes;
  private Object[] inputs;
  private Plan plan;
  private int threads;
  private String backend;

  Call(String name, int op, int inputCount, int attributeCount) {
    this.name = name;
    this.op = op;
    inputs = new Object[inputCount];
    attributes = new Object[attributeCount];
  }

  /** The op of another call, without its arguments. */
  Call(Call model, Plan plan, Object[] inputs) {
    this(model.name, model.op, 0, 0);
    this.plan = plan;
    this.inputs = inputs;
    threads = model.threads;
    backend = model.backend;
  }

  final <T> T required(String argument, T value) {
    return Objects.requireNonNull(value, () -> name + ": argument '" + argument + "' is null");
  }

  final void input(int position, Object tensorOrNumber) {
    inputs[position] = tensorOrNumber;
  }

  final void inputs(String argument, List<Tensor> tensors) {
    Tensor[] copy = required(argument, tensors).toArray(new Tensor[0]);
    for (Tensor tensor : copy) {
      required(argument, tensor);
    }
    inputs = copy;
  }

  final void attribute(int position, Object value) {
    if (value instanceof int[] items) {
      attributes[position] = Arrays.stream(items).asLongStream().toArray();
    } else if (value instanceof long[] items) {
      attributes[position] = items.clone();
    } else if (value instanceof double[] items) {
      attributes[position] = items.clone();
    } else {
      attributes[position] = value == null ? Encoding.NONE : value;
    }
  }

  /**
   * Has one back end run this call, and its gradient or plan. If that declines, running throws a
   * {@link BackendException} with the reason.
   *
   * @param name such as {@code "native"}, {@code "mkl"}, {@code "eigen"} or {@code "onednn"}
   * @return this call
   */
  public Call backend(String name) {
    backend = required("backend", name);
    return this;
  }

  /**
   * Sets how many threads this call, and its gradient or plan, may use.
   *
   * @param count 1 to 1024
   * @return this call
   */
  public Call threads(int count) {
    threads = Ferrule.checkedThreads(count);
    return this;
  }

  private long[] encode(Uses uses) {
    return new Encoding(uses)
        .word(op)
        .word(plan == null ? 0 : uses.of(plan.handle))
        .values(inputs)
        .values(attributes)
        .word(threads)
        .value(backend)
        .words();
  }

  /**
   * Runs the op.
   *
   * @return its first result, or null for an optimizer's step, which works in place
   */
  public final Tensor run() {
    try (Uses uses = new Uses()) {
      long result = Native.run(encode(uses));
      return result == 0 ? null : new Tensor(result);
    }
  }

  /**
   * Runs the op.
   *
   * @return all its results
   */
  public final List<Tensor> runAll() {
    try (Uses uses = new Uses()) {
      return Tensor.all(Native.runAll(encode(uses)));
    }
  }

  /**
   * Runs the op, and writes its first result into a tensor.
   *
   * @param out has the result's shape, dtype and pattern; it may be a view, or an input
   */
  public final void into(Tensor out) {
    try (Uses uses = new Uses()) {
      Native.into(encode(uses), uses.of(required("out", out)));
    }
  }

  /**
   * Runs the op, and keeps what its gradient needs.
   *
   * @param wrt the positions of the inputs whose gradients are wanted; with none given, all that
   *     are floating-point tensors. In a plan's call, the constant inputs are not counted.
   * @return the first result, with its pullback
   */
  public final Vjp vjp(int... wrt) {
    try (Uses uses = new Uses()) {
      return new Vjp(Native.vjp(encode(uses), required("wrt", wrt)));
    }
  }

  /**
   * Does the work that depends only on shapes and patterns, such as finding the pattern of a sparse
   * product.
   *
   * @param constant the positions of inputs whose values are fixed too. The plan keeps a copy of
   *     each, packed or factorised. An input that is a plain number is always fixed.
   * @return the plan
   */
  public final Plan plan(int... constant) {
    try (Uses uses = new Uses()) {
      IntStream numbers =
          IntStream.range(0, inputs.length).filter(i -> inputs[i] instanceof Number);
      IntStream fixed = IntStream.concat(IntStream.of(required("constant", constant)), numbers);
      return new Plan(this, Native.plan(encode(uses), fixed.toArray()));
    }
  }
}
