package org.ferrule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class CallTest extends Scoped {
  @Test
  void everyOpOfTheCHeaderIsThere() throws IOException {
    Path header = Path.of(System.getProperty("ferrule.root"), "include/ferrule/generated/op_ids.h");
    Set<String> expected = Pattern.compile("FERRULE_OP_(\\w+) =")
                               .matcher(Files.readString(header))
                               .results()
                               .map(match -> match.group(1).replace("_", ""))
                               .collect(Collectors.toSet());
    for (Class<?> type : List.of(Ops.class, Calls.class)) {
      Set<String> found = Arrays.stream(type.getDeclaredMethods())
                              .map(Method::getName)
                              .map(name -> name.toUpperCase(Locale.ROOT))
                              .collect(Collectors.toSet());
      assertEquals(expected, found);
    }
  }

  @Test
  void aPullbackNamesAnInputThatWasWritten() {
    Tensor x = vector(1, 2);
    Vjp y = Calls.square(x).vjp();
    assertElements(y.pullback(vector(1, 1)).get(0), 2, 4);
    Calls.copy(vector(10, 10)).into(x.flip(0));
    assertRefused(
        IllegalArgumentException.class, "square: argument 'x'", () -> y.pullback(vector(1, 1)));
  }

  @Test
  void eachKindOfArgumentArrives() {
    Tensor x = vector(1, 2, 3, 4).reshape(2, 2);
    assertElements(Ops.sum(x), 10);
    assertElements(Ops.sum(x, 0), 4, 6);
    assertArrayEquals(new long[] {2, 1}, Calls.sum(x).axis(-1).keepdims(true).run().getShape());
    assertElements(Ops.leakyRelu(x.minus(2), 0.25), -0.25, 0, 1, 2);
    assertElements(Ops.subtract(10, x).div(2f).unaryMinus(), -4.5, -4, -3.5, -3);
    assertElements(Calls.clip(x).aMax(2.5).run(), 1, 2, 2.5, 2.5);
    assertElements(Ops.clip(x, 2, 3), 2, 2, 3, 3);
    assertElements(Calls.sum(x).backend("native").threads(1).axis(1).run(), 3, 7);
    assertElements(sparse().div(2), 0.5, 0, 1, 0, 1.5, 0);
    assertElements(Ops.where(Ops.less(x, 3), x, 0), 1, 2, 0, 0);
    assertElements(Ops.concatenate(List.of(x, x), 1), 1, 2, 1, 2, 3, 4, 3, 4);
    assertElements(Calls.concatenate(List.of(x, vector(5))).noAxis().run(), 1, 2, 3, 4, 5);
    assertElements(Calls.pad(vector(1), 1, 2).constantValues(7).run(), 7, 1, 7, 7);
    assertElements(Calls.interpolate(x.reshape(1, 2, 2)).scaleFactor(1.5).run(), 1, 1, 2, 3, 3, 4);
    assertElements(Ops.spmm(sparse(), vector(1, 1, 5).reshape(3, 1), "max"), 10, 3);
    Tensor image = x.reshape(1, 1, 2, 2);
    Tensor ones = vector(1).broadcastTo(1, 1, 3, 3);
    assertElements(Calls.conv2d(image, ones).padding("same").run(), 10, 10, 10, 10);
    assertElements(Calls.conv2d(image, ones).bias(vector(1)).padding(1).stride(2).run(), 11);
    long exact = (1L << 60) + 1;
    assertArrayEquals(new long[] {exact}, Tensor.of(new long[1]).plus(exact).toLongArray());
  }

  @Test
  void opsMayHaveNoInput() {
    long exact = (1L << 60) + 1;
    assertArrayEquals(new long[] {exact, exact}, Ops.full(new long[] {2}, exact).toLongArray());
    assertElements(Calls.arange(1).stop(2).step(0.5).run(), 1, 1.5);
    assertArrayEquals(new long[] {0, 1, 2, 3}, Ops.sort(Ops.permutation(4, 7)).toLongArray());
    assertArrayEquals(new long[] {2, 3}, Ops.normal(7, 2, 3).getShape());
  }

  @Test
  void opsMayHaveSeveralResultsOrNone() {
    List<Tensor> best = Ops.topk(vector(3, 9, 5), 2);
    assertElements(best.get(0), 9, 5);
    assertArrayEquals(new int[] {1, 2}, best.get(1).toIntArray());
    Tensor weights = vector(1, 2);
    assertNull(Calls.sgdStep(weights, vector(10, 10)).lr(0.1).run());
    assertElements(weights, 0, 1);
  }

  @Test
  void theGradientsOfASparseProductAreSparseAndMatchFiniteDifferences() {
    Random random = new Random(1);
    Tensor[] inputs = {sparse(), Ops.transpose(sparse())};
    Tensor weights = Tensor.of(random.doubles(4).toArray(), 2, 2);
    List<Tensor> gradients = Calls.matmul(inputs[0], inputs[1]).vjp().pullback(weights);
    for (int input = 0; input < 2; input++) {
      assertArrayEquals(
          inputs[input].indices().toIntArray(), gradients.get(input).indices().toIntArray());
      double[] slopes = new double[3];
      for (int entry = 0; entry < 3; entry++) {
        for (double step : new double[] {0.5, -0.5}) {
          double[] values = Ops.values(inputs[input]).toDoubleArray();
          values[entry] += step;
          Tensor[] moved = inputs.clone();
          moved[input] = Ops.withValues(inputs[input], Tensor.of(values));
          Tensor product = Ops.toDense(Ops.matmul(moved[0], moved[1]));
          slopes[entry] += 2 * step * Ops.sum(product.times(weights)).item();
        }
      }
      assertElements(Ops.values(gradients.get(input)), slopes);
    }
  }

  @Test
  void aPullbackOutlivesItsInputsAndGivesWhatWasAskedFor() {
    Tensor a = vector(2, 3);
    Vjp product = Calls.multiply(a, vector(5, 7)).vjp(1);
    a.close();
    List<Tensor> gradients = product.pullback(vector(1, 10));
    assertEquals(1, gradients.size());
    assertElements(gradients.get(0), 2, 30);
  }

  @Test
  void aPlanTakesNewValuesOfThePlannedPattern() {
    Tensor b = Ops.transpose(sparse());
    Plan plan = Calls.matmul(sparse(), b).plan();
    assertElements(plan.run(sparse().times(2), b), 10, 0, 0, 18);
    Tensor other = Ops.fromDense(vector(1, 0, 0, 0, 0, 0).reshape(2, 3));
    assertRefused("another pattern", () -> plan.run(other, b));
    assertRefused("got 1 inputs", () -> plan.run(b));
    assertRefused("null", () -> plan.run(b, null));

    Plan bound = Calls.matmul(sparse(), vector(0, 0, 0)).plan(0);
    Vjp y = bound.call(vector(1, 1, 1)).vjp();
    assertElements(y.getResult(), 3, 3);
    assertElements(y.pullback(vector(1, 2)).get(0), 1, 6, 2);
    assertElements(Calls.subtract(10, vector(0, 0)).plan().run(vector(1, 2)), 9, 8);
    assertElements(Calls.multiply(vector(0), 2).plan(1).run(vector(4)), 8);
  }

  @Test
  void theBackEndCanBeChosenForACallOrForTheProcess() {
    Calls.exp(vector(1)).backend("reference").threads(1).run();
    Tensor.scalar(1, DType.FLOAT32).item();
    assertEquals("reference", Ferrule.lastBackend());
    Call solve = Calls.solve(Ops.fromDense(vector(2).reshape(1, 1)), vector(1));
    assertRefused(BackendException.class, "lacks this op", () -> solve.backend("reference").run());
    assertRefused("expected one of native", () -> solve.backend("cublas").run());
    assertRefused("no NUL", () -> solve.backend("native\0").run());

    List<String> before = Ferrule.getPreferredBackends();
    int threads = Ferrule.getNumThreads();
    try {
      Ferrule.setPreferredBackends(List.of("cuda", "reference"));
      Ferrule.setNumThreads(threads + 1);
      assertEquals(List.of("cuda", "reference"), Ferrule.getPreferredBackends());
      assertEquals(threads + 1, Ferrule.getNumThreads());
      assertElements(Ops.abs(vector(-1)), 1);
      assertEquals("reference", Ferrule.lastBackend());
      assertFalse(Ferrule.isStrict());
      Ferrule.setStrict(true);
      assertRefused(BackendException.class, "cuda", () -> Ops.abs(vector(1)));
    } finally {
      Ferrule.setStrict(false);
      Ferrule.setPreferredBackends(before);
      Ferrule.setNumThreads(threads);
    }
    assertRefused("got 0", () -> Ferrule.setNumThreads(0));
    assertTrue(Ferrule.backends().contains("native"));
    assertTrue(Ferrule.doctor().contains("\"backends\""));
    assertEquals(System.getProperty("ferrule.version", Ferrule.getVersion()), Ferrule.getVersion());
  }

  @Test
  void badArgumentsNameTheCause() {
    assertRefused("matmul: argument 'b'", () -> Ops.matmul(sparse(), sparse()));
    assertRefused("got dtype int32", () -> Ops.add(vector(1), Tensor.of(new int[1])));
    assertRefused("expected none | tanh", () -> Ops.gelu(vector(1), "fast"));
    assertRefused(NullPointerException.class, "'approximate'", () -> Ops.gelu(vector(1), null));
    assertRefused("an empty list", () -> Ferrule.setPreferredBackends(List.of()));
    assertRefused("no gradient", () -> Calls.argmax(vector(1)).vjp());
    assertRefused("'wrt'", () -> Calls.exp(vector(1)).vjp(3));
    assertRefused("read-only", () -> Calls.exp(vector(1, 2)).into(vector(1).broadcastTo(2)));
    assertRefused(NullPointerException.class, "argument 'b'", () -> Ops.matmul(sparse(), null));
  }
}
