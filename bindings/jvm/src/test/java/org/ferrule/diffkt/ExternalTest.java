package org.ferrule.diffkt;

import static org.ferrule.diffkt.Data.assertOutput;
import static org.ferrule.diffkt.Data.assertRefused;
import static org.ferrule.diffkt.Data.floats;
import static org.ferrule.diffkt.Data.input;
import static org.ferrule.diffkt.Data.output;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import org.diffkt.external.External;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExternalTest {
  private final External external = External.INSTANCE;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 15, 16, 17, 200, 512, 513, 50_000})
  void arithmeticIsExact(int n) {
    Random random = Data.random(n);
    float[] a = input(random, n);
    float[] b = input(random, n);
    float[] p = input(random, n);
    float[] out = output(n);
    external.plus(a, b, out, n);
    assertOutput(out, 0, i -> a[i] + b[i]);
    external.minus(a, b, out, n);
    assertOutput(out, 0, i -> a[i] - b[i]);
    external.times(a, a, out, n);
    assertOutput(out, 0, i -> a[i] * a[i]);
    external.unaryMinus(a, out, n);
    assertOutput(out, 0, i -> - a[i]);
    external.ifThenElse(p, a, b, out, n);
    assertOutput(out, 0, i -> p[i] > 0 ? a[i] : b[i]);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 1000})
  void onlyAPositiveConditionPicksTheFirst(int n) {
    float[] out = new float[n];
    float[] p = Arrays.copyOf(floats(Float.NaN, Float.MIN_VALUE, 0, -0f), n);
    external.ifThenElse(p, Arrays.copyOf(floats(1, 1, 1, 1), n), new float[n], out, n);
    assertArrayEquals(Arrays.copyOf(floats(0, 1), n), out);
  }

  @ParameterizedTest
  @ValueSource(ints = {9, 1025, 50_000})
  void expAndLogAreCorrectlyRounded(int n) {
    float[] x = input(Data.random(n), n);
    for (int i = 0; i < n; i++) {
      x[i] *= i % 2 == 0 ? 110 : 2;
    }
    System.arraycopy(floats(0, 1, Float.NaN, 1 / 0f, -1 / 0f, Float.MIN_VALUE), 0, x, 0, 6);
    float[] out = output(n);
    external.exp(x, out, n);
    assertOutput(out, 0, i -> StrictMath.exp(x[i]));
    external.log(x, out, n);
    assertOutput(out, 0, i -> StrictMath.log(x[i]));
  }

  /** The file has mpmath's values, rounded to float, and the contract's at the poles. */
  @ParameterizedTest
  @CsvFileSource(resources = "/gamma.csv", numLinesToSkip = 1)
  void gammaFunctionsAreCorrectlyRounded(
      float x, float lgamma, float digamma, float first, float second, float fifth) {
    float[] out = new float[1];
    assertEquals(lgamma, External.lgamma(x));
    external.lgamma(floats(x), out, 1);
    assertEquals(lgamma, out[0]);
    assertEquals(digamma, External.digamma(x));
    external.digamma(floats(x), out, 1);
    assertEquals(digamma, out[0]);
    int[] orders = {-1, 0, 1, 2, 5};
    float[] expected = {Float.NaN, digamma, first, second, fifth};
    for (int i = 0; i < orders.length; i++) {
      assertEquals(expected[i], External.polygamma(orders[i], x), "order " + orders[i]);
      external.polygamma(orders[i], floats(x), out, 1);
      assertEquals(expected[i], out[0], "order " + orders[i]);
    }
  }

  @Test
  void theScalarAndArrayFormsAgree() {
    int n = 20_000;
    float[] x = input(Data.random(1), n);
    for (int i = 0; i < n; i++) {
      x[i] *= i % 2 == 0 ? 40 : 3;
    }
    float[] out = output(n);
    external.lgamma(x, out, n);
    assertOutput(out, 0, i -> External.lgamma(x[i]));
    external.digamma(x, out, n);
    assertOutput(out, 0, i -> External.digamma(x[i]));
    for (int order : new int[] {1, 3, Integer.MAX_VALUE}) {
      external.polygamma(order, x, out, n);
      assertOutput(out, 0, i -> External.polygamma(order, x[i]));
    }
  }

  @Test
  void namesTheCause() {
    float[] x = new float[3];
    assertRefused("'size': got -1", () -> external.exp(x, x, -1));
    assertRefused("an array of 3 elements, expected at least 4", () -> external.plus(x, x, x, 4));
    assertRefused("'res': got null", () -> external.polygamma(2, x, null, 3));
  }
}
