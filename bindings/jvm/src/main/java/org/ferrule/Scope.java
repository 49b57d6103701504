package org.ferrule;

import java.util.ArrayList;
import java.util.List;

/**
 * Closes every tensor, plan, {@link Vjp} and {@link Compiled} that this thread makes while it is
 * open, but those that are kept. Scopes nest, and each belongs to the thread that opened it.
 *
 * <pre>{@code
 * try (Scope scope = Scope.open()) {
 *   return scope.keep(Ops.relu(Ops.matmul(a, x)));
 * }
 * }</pre>
 */
public final class Scope implements AutoCloseable {
  private static final ThreadLocal<Scope> INNERMOST = new ThreadLocal<>();

  private final Thread thread = Thread.currentThread();
  private final Scope outer = INNERMOST.get();
  private final List<Handle> handles = new ArrayList<>();
  private int nextSweep = 64;
  private boolean closed;

  private Scope() {}

  /**
   * Opens a scope on this thread.
   *
   * @return the scope, which the caller closes
   */
  public static Scope open() {
    Scope scope = new Scope();
    INNERMOST.set(scope);
    return scope;
  }

  static void adopt(Handle handle) {
    Scope scope = INNERMOST.get();
    if (scope != null) {
      scope.add(handle);
    }
  }

  private void add(Handle handle) {
    if (handles.size() >= nextSweep) {
      handles.removeIf(Handle::isClosed);
      nextSweep = 2 * handles.size() + 64;
    }
    handles.add(handle);
  }

  /**
   * Lets a tensor outlive this scope. It goes to the enclosing one, or else to the caller.
   *
   * @param tensor a tensor; one that neither this scope nor one inside it has is left as it is
   * @return the same tensor
   */
  public Tensor keep(Tensor tensor) {
    hand(tensor.handle);
    return tensor;
  }

  /**
   * Lets tensors outlive this scope.
   *
   * @param tensors such as the gradients from a pullback
   * @return the same list
   */
  public List<Tensor> keep(List<Tensor> tensors) {
    tensors.forEach(this::keep);
    return tensors;
  }

  /**
   * Takes a tensor out of all this thread's scopes, as a static field or a cache needs, which may
   * be filled inside any.
   *
   * @param tensor a tensor, which the caller now closes
   * @return the same tensor
   */
  public static Tensor escape(Tensor tensor) {
    remove(tensor.handle, null);
    return tensor;
  }

  /**
   * Lets a plan outlive this scope.
   *
   * @param plan a plan
   * @return the same plan
   */
  public Plan keep(Plan plan) {
    hand(plan.handle);
    return plan;
  }

  /**
   * Lets a pullback and its result outlive this scope.
   *
   * @param vjp the two
   * @return the same object
   */
  public Vjp keep(Vjp vjp) {
    hand(vjp.handle);
    keep(vjp.getResults());
    return vjp;
  }

  /**
   * Lets a compiled function outlive this scope.
   *
   * @param compiled a compiled function
   * @return the same function
   */
  public Compiled keep(Compiled compiled) {
    hand(compiled.handle);
    return compiled;
  }

  private void hand(Handle handle) {
    requireOwnThread();
    if (closed) {
      throw new IllegalStateException("this scope is closed");
    }
    if (remove(handle, outer) && outer != null) {
      outer.add(handle);
    }
  }

  /** From whichever scope inside `limit` has it. */
  private static boolean remove(Handle handle, Scope limit) {
    for (Scope scope = INNERMOST.get(); scope != limit; scope = scope.outer) {
      int place = scope.handles.lastIndexOf(handle);
      if (place >= 0) {
        scope.handles.remove(place);
        return true;
      }
    }
    return false;
  }

  private void requireOwnThread() {
    if (Thread.currentThread() != thread) {
      throw new IllegalStateException("this scope belongs to thread " + thread.getName());
    }
  }

  /** Closes what it has, and any scope that is still open inside it. */
  @Override
  public void close() {
    requireOwnThread();
    while (!closed) {
      Scope innermost = INNERMOST.get();
      innermost.closed = true;
      INNERMOST.set(innermost.outer);
      innermost.handles.forEach(Handle::close);
      innermost.handles.clear();
    }
  }
}
