package org.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FunctionsTest extends Scoped {
  private static Tensor sumOfCubes(List<Tensor> arguments) {
    return Ops.sum(Ops.power(arguments.get(0), 3));
  }

  @Test
  void derivativesNest() {
    Tensor x = vector(1, 2);
    List<Tensor> both = Functions.valueAndGrad(FunctionsTest::sumOfCubes).call(x);
    assertElements(both.get(0), 9);
    assertElements(both.get(1), 3, 12);
    TensorFunction slope = Functions.grad(FunctionsTest::sumOfCubes);
    assertElements(Functions.grad(a -> Ops.sum(slope.apply(a).get(0))).call(x).get(0), 6, 12);
    Jvp along = Functions.jvp(slope, List.of(x), List.of(vector(1, -1)));
    assertElements(along.results().get(0), 3, 12);
    assertElements(along.tangents().get(0), 6, -12);
  }

  @Test
  void aSparseGradientHasItsPattern() {
    List<Tensor> gradients =
        Functions.grad(a -> Ops.sum(Ops.matmul(a.get(0), a.get(1).flip(0))), 1, 0)
            .call(sparse(), vector(1, 2, 3));
    assertElements(gradients.get(0), 2, 3, 1);
    assertEquals(3, gradients.get(1).getNnz());
    assertElements(gradients.get(1), 3, 0, 1, 0, 2, 0);
  }

  @Test
  void aPullbackKeepsWhatItNeeds() {
    Tensor x = vector(1, 2);
    Vjp y = Functions.vjp(a -> List.of(Ops.square(a.get(0)), a.get(0).times(5)), List.of(x));
    Calls.copy(vector(0, 0)).into(x);
    x.close();
    assertElements(y.getResults().get(1), 5, 10);
    assertElements(y.pullbackAll(List.of(vector(1, 1), vector(1, 0))).get(0), 7, 4);
    assertElements(y.pullbackAll(Arrays.asList(vector(1, 1), null)).get(0), 2, 4);
  }

  @Test
  void aStepIsRecordedOnceForEachShape() {
    AtomicInteger recordings = new AtomicInteger();
    Compiled step = Functions.compile(a -> {
      recordings.incrementAndGet();
      Tensor slope = Functions.grad(w -> Ops.sum(Ops.square(w.get(0)))).call(a.get(0)).get(0);
      Calls.sgdStep(a.get(0), slope).lr(a.get(1)).run();
      return List.of();
    });
    Tensor w = vector(8, 16);
    assertTrue(step.program(List.of(w, Tensor.number(0.25)), true).contains("sgd_step"));
    step.call(w, Tensor.number(0.25));
    step.call(w, Tensor.number(0.375));
    assertElements(w, 1, 2);
    assertEquals(1, recordings.get());
    step.call(vector(1, 2, 3), Tensor.number(0.25));
    assertEquals(2, recordings.get());
  }

  @Test
  void aCapturedTensorIsReadAnewAndALocalOneStartsAfresh() {
    Tensor captured = vector(1, 2);
    Compiled sum = Functions.compile(a -> {
      Tensor total = vector(10, 20);
      Calls.add(total, captured).into(total);
      return List.of(total);
    });
    assertElements(sum.call().get(0), 11, 22);
    Calls.copy(vector(3, 4)).into(captured);
    captured.close();
    assertElements(sum.call().get(0), 13, 24);
  }

  @Test
  void threadsShareACompiledFunction() {
    Compiled slope = Functions.compile(Functions.grad(FunctionsTest::sumOfCubes));
    IntStream.range(0, 200).parallel().forEach(i -> {
      try (Tensor x = vector(i); Tensor found = slope.call(x).get(0)) {
        assertElements(found, 3.0 * i * i);
      }
    });
  }

  @Test
  void anExceptionComesThroughAndNothingLeaks() {
    Tensor x = vector(new double[1 << 16]);
    long before = Native.bytesInUse();
    RuntimeException thrown = new RuntimeException("mine");
    TensorFunction failing = Functions.grad(a -> {
      a.get(0).plus(vector(new double[1 << 16]));
      throw thrown;
    });
    assertSame(
        thrown, assertThrows(RuntimeException.class, () -> Functions.compile(failing).call(x)));
    assertTrue(Native.bytesInUse() <= before);
    assertElements(vector(1).plus(1), 2);
  }

  @Test
  void misuseIsNamed() {
    Tensor x = vector(1, 2);
    assertRefused("scalar", () -> Functions.grad(a -> a.get(0)).call(x));
    assertRefused(
        "recorded", () -> Functions.grad(a -> Ops.sum(a.get(0)).item() > 0 ? x : x).call(x));
    assertRefused("position 1", () -> Functions.grad(FunctionsTest::sumOfCubes, 1).call(x));
    assertRefused(NullPointerException.class, "got null", () -> Functions.grad(a -> null).call(x));
    List<Tensor> escaped = new ArrayList<>();
    Functions.vjp(a -> {
      escaped.add(Scope.escape(Ops.exp(a.get(0))));
      return a;
    }, List.of(x));
    try (Tensor value = escaped.get(0)) {
      assertRefused("recorded", () -> Ops.exp(value));
    }
  }
}
