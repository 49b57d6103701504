package org.ferrule;

import java.util.List;

/**
 * The threads and back ends of this package's ops. They start out as the environment's variables
 * say. DiffKt's libraries follow those variables alone.
 */
public final class Ferrule {
  private Ferrule() {}

  /** {@return the native library's version} */
  public static String getVersion() {
    return Native.version();
  }

  /** {@return how many threads an op may use} */
  public static int getNumThreads() {
    return Native.threads();
  }

  /**
   * Sets how many threads an op may use.
   *
   * @param threads 1 to 1024
   */
  public static void setNumThreads(int threads) {
    Native.setThreads(checkedThreads(threads));
  }

  static int checkedThreads(int threads) {
    if (threads < 1) {
      throw new IllegalArgumentException("threads: got " + threads + ", expected 1 or more");
    }
    return threads;
  }

  /** {@return the back ends that an op is offered to, in order} */
  public static List<String> getPreferredBackends() {
    return List.of(Native.backends().split(","));
  }

  /**
   * Sets the back ends that an op is offered to. {@link Call#backend} chooses for one call.
   *
   * @param names in order of preference, such as {@code List.of("mkl", "native")}
   */
  public static void setPreferredBackends(List<String> names) {
    if (names.isEmpty()) {
      throw new IllegalArgumentException(
          "setPreferredBackends: got an empty list, expected a name or more");
    }
    Native.setBackends(Native.utf8(String.join(",", names)));
  }

  /** {@return whether only the first back end may run an op} */
  public static boolean isStrict() {
    return Native.isStrict();
  }

  /**
   * Sets whether an op that the first back end declines throws a {@link BackendException}.
   *
   * @param strict false offers it to the next
   */
  public static void setStrict(boolean strict) {
    Native.setStrict(strict);
  }

  /** {@return the back ends that can be used on this machine} This loads their libraries. */
  public static List<String> backends() {
    return List.of(Native.usableBackends().split(","));
  }

  /** {@return the back end that ran this thread's last op, or an empty string before the first} */
  public static String lastBackend() {
    return Native.lastBackend();
  }

  /**
   * {@return the relative residual after each iteration of this thread's latest iterative solve}
   * They are those of its last right-hand side.
   */
  public static double[] lastResiduals() {
    return Native.lastResiduals();
  }

  /** {@return as JSON, the processor, the threads, and where each back end was found or why not} */
  public static String doctor() {
    return Native.doctor();
  }

  /** Returns the memory of closed tensors, which is kept for reuse, to the system. */
  public static void trimCache() {
    Native.trimCache();
  }
}
