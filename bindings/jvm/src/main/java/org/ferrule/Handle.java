package org.ferrule;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicInteger;

/** A native object, which is freed once it is closed and no native method is using it. */
final class Handle {
  private static final Cleaner CLEANER = Cleaner.create();

  /** Apart from the handle, so that the cleaner's reference does not keep that reachable. */
  private static final class State extends AtomicInteger implements Runnable {
    private static final long serialVersionUID = 1;
    // The value is twice the number of users, plus one while it is open.
    private static final int OPEN = 1;
    private static final int USER = 2;

    private final long address;

    State(long address) {
      super(OPEN);
      this.address = address;
    }

    void leave(int share) {
      if (addAndGet(-share) == 0) {
        Native.free(address);
      }
    }

    @Override
    public void run() {
      leave(OPEN);
    }
  }

  private final String kind;
  private final State state;
  private final Cleaner.Cleanable cleanable;

  /** Takes over the object, which the thread's innermost scope, if there is one, will close. */
  Handle(String kind, long address) {
    this.kind = kind;
    state = new State(address);
    cleanable = CLEANER.register(this, state);
    Scope.adopt(this);
  }

  /** The address, which stays valid until {@link #release}. */
  long acquire() {
    int seen;
    do {
      seen = state.get();
      if ((seen & State.OPEN) == 0) {
        throw new IllegalStateException("this " + kind + " is closed");
      }
    } while (!state.compareAndSet(seen, seen + State.USER));
    Reference.reachabilityFence(this);
    return state.address;
  }

  void release() {
    state.leave(State.USER);
  }

  boolean isClosed() {
    return (state.get() & State.OPEN) == 0;
  }

  void close() {
    cleanable.clean();
  }
}
