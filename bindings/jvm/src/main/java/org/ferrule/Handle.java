package org.ferrule;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicInteger;

/** A native object, which is freed once it is closed and no native method is using it. */
final class Handle {
  /** Apart from the handle, so that {@link Dropped} can close it without keeping that reachable. */
  static final class State extends PhantomReference<Handle> {
    private static final int OPEN = 1;
    private static final int USER = 2;

    /** Twice the number of users, plus one while it is open. */
    private final AtomicInteger shares = new AtomicInteger(OPEN);

    private final long address;

    private State(Handle handle, long address) {
      super(handle, Dropped.QUEUE);
      this.address = address;
    }

    private void leave(int share) {
      if (shares.addAndGet(-share) == 0) {
        Native.free(address);
      }
    }

    /** Closing it again does nothing. */
    void close() {
      if (Dropped.forget(this)) {
        leave(OPEN);
      }
    }
  }

  private final String kind;
  private final State state;

  /** Takes over the object, which the thread's innermost scope, if there is one, will close. */
  Handle(String kind, long address) {
    this.kind = kind;
    state = new State(this, address);
    Dropped.track(state);
    Scope.adopt(this);
  }

  /** The address, which stays valid until {@link #release}. */
  long acquire() {
    int seen;
    do {
      seen = state.shares.get();
      if ((seen & State.OPEN) == 0) {
        throw new IllegalStateException("this " + kind + " is closed");
      }
    } while (!state.shares.compareAndSet(seen, seen + State.USER));
    Reference.reachabilityFence(this);
    return state.address;
  }

  void release() {
    state.leave(State.USER);
  }

  boolean isClosed() {
    return (state.shares.get() & State.OPEN) == 0;
  }

  void close() {
    state.close();
  }
}
