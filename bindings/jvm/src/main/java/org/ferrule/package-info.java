/**
 * Fast dense and sparse tensor operations with their gradients.
 *
 * <pre>{@code
 * try (Scope scope = Scope.open()) {
 *   Tensor a = Tensor.csr(new float[] {1, 2}, new int[] {1, 0}, new int[] {0, 1, 2}, 2, 2);
 *   Vjp product = Calls.matmul(a, a).vjp();
 *   List<Tensor> gradients = product.pullback(product.getResult());  // Both are sparse.
 * }
 * }</pre>
 *
 * <p>{@link org.ferrule.Ops} runs an op, and {@link org.ferrule.Calls} gives it options, plans and
 * gradients. A bad shape, dtype or value throws {@link IllegalArgumentException}, a null {@link
 * NullPointerException}, and use after close {@link IllegalStateException}. Only an optional tensor
 * may be null, which leaves it out.
 */
package org.ferrule;
