package org.ferrule;

import java.util.List;

/**
 * A function that is recorded once for each set of dtypes, shapes, strides and patterns, and then
 * replayed; from {@link Functions#compile}. Many threads may call it at once.
 */
public final class Compiled implements TensorFunction, AutoCloseable {
  final Handle handle;
  private final TensorFunction function;

  Compiled(TensorFunction function, long address) {
    this.function = function;
    handle = new Handle("compiled function", address);
  }

  @Override
  public List<Tensor> apply(List<Tensor> arguments) {
    try (Uses uses = new Uses()) {
      return Tensor.all(Native.replay(uses.of(handle), function, uses.ofAll(arguments)));
    }
  }

  /**
   * Describes the program for some arguments, and leaves them as they are.
   *
   * @param arguments as for a call
   * @param withTimes whether to run it, and tell each step's time
   * @return its steps, the back end of each, and its memory
   */
  public String program(List<Tensor> arguments, boolean withTimes) {
    try (Uses uses = new Uses()) {
      return Native.program(uses.of(handle), function, uses.ofAll(arguments), withTimes);
    }
  }

  /** Frees its programs. Closing it again does nothing. */
  @Override
  public void close() {
    handle.close();
  }
}
