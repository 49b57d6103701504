package org.ferrule;

/** The work on a call that depends only on shapes and patterns, done once. Threads may share it. */
public final class Plan implements AutoCloseable {
  final Handle handle;
  private final Call model;

  Plan(Call planned, long address) {
    handle = new Handle("plan", address);
    model = new Call(planned, null, new Object[0]);
  }

  /**
   * The planned op on new values, to run or differentiate.
   *
   * @param inputs those that are not constant, with the planned shapes, dtypes and patterns; null
   *     for an optional one that was left out
   * @return the call, which has not run yet
   */
  public Call call(Tensor... inputs) {
    return new Call(model, this, inputs.clone());
  }

  /**
   * Runs the planned op on new values.
   *
   * @param inputs as for {@link #call}
   * @return as from {@link Call#run}
   */
  public Tensor run(Tensor... inputs) {
    return call(inputs).run();
  }

  /** Frees the plan. Closing it again does nothing. */
  @Override
  public void close() {
    handle.close();
  }
}
