package org.ferrule;

import java.util.ArrayList;
import java.util.List;

/** The handles that a native method is given, which stay alive until this is closed. */
final class Uses implements AutoCloseable {
  private final List<Handle> acquired = new ArrayList<>(4);

  long of(Handle handle) {
    long address = handle.acquire();
    acquired.add(handle);
    return address;
  }

  long of(Tensor tensor) {
    return of(tensor.handle);
  }

  @Override
  public void close() {
    for (Handle handle : acquired) {
      handle.release();
    }
  }
}
