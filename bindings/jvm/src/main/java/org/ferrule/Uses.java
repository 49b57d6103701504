package org.ferrule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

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

  long[] ofAll(List<Tensor> tensors) {
    tensors.forEach(tensor -> Objects.requireNonNull(tensor, "got null, expected a tensor"));
    return ofSome(tensors);
  }

  /** With 0 for null. */
  long[] ofSome(List<Tensor> tensors) {
    Tensor[] all = tensors.toArray(new Tensor[0]);
    long[] addresses = new long[all.length];
    Arrays.setAll(addresses, i -> all[i] == null ? 0 : of(all[i]));
    return addresses;
  }

  @Override
  public void close() {
    for (Handle handle : acquired) {
      handle.release();
    }
  }
}
