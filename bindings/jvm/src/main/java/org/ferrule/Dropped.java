package org.ferrule;

import java.lang.ref.ReferenceQueue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Frees the native objects whose handles were dropped without being closed.
 *
 * <p>The collector does not see their size, and may not run before they fill the machine. So a
 * collection is asked for whenever native memory has doubled since the last one, or has grown by a
 * quarter of what was then left.
 */
final class Dropped {
  static final ReferenceQueue<Handle> QUEUE = new ReferenceQueue<>();

  private static final long LEAST_GROWTH = 256L << 20;
  /** A descriptor, and elements too few for the library to count. */
  private static final long BYTES_PER_HANDLE = 2048;

  private static final Set<Handle.State> OPEN = ConcurrentHashMap.newKeySet();
  private static volatile long nextCollection = allowedAfter(0);

  static {
    Thread closer = new Thread(null, Dropped::closeQueued, "Ferrule's closer", 0, false);
    closer.setDaemon(true);
    closer.setContextClassLoader(null);
    closer.start();
  }

  private Dropped() {}

  static void track(Handle.State state) {
    OPEN.add(state);
    if (bytesHeld() > nextCollection) {
      collect();
    }
  }

  /** Whether it was still open. */
  static boolean forget(Handle.State state) {
    return OPEN.remove(state);
  }

  private static long bytesHeld() {
    return Native.bytesInUse() + BYTES_PER_HANDLE * OPEN.size();
  }

  private static long allowedAfter(long held) {
    long limit = Native.memoryLimit();
    long most = Math.max((limit - held) / 4, limit / 64);
    return held + Math.min(Math.max(held, LEAST_GROWTH), most);
  }

  private static synchronized void collect() {
    if (bytesHeld() <= nextCollection) {
      return; // Another thread has just done it.
    }
    System.gc();
    // The queue fills only later, and the next limit must follow what is really alive.
    for (Handle.State state : OPEN) {
      if (state.refersTo(null)) {
        state.close();
      }
    }
    nextCollection = allowedAfter(bytesHeld());
  }

  private static void closeQueued() {
    while (true) {
      try {
        ((Handle.State) QUEUE.remove()).close();
      } catch (InterruptedException ignored) {
        // It is a daemon, which ends with the JVM.
      }
    }
  }
}
