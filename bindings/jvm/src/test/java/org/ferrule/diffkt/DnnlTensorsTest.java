package org.ferrule.diffkt;

import static org.ferrule.diffkt.Data.assertOutput;
import static org.ferrule.diffkt.Data.assertRefused;
import static org.ferrule.diffkt.Data.floats;
import static org.ferrule.diffkt.Data.input;
import static org.ferrule.diffkt.Data.ints;
import static org.ferrule.diffkt.Data.output;
import static org.ferrule.diffkt.Data.place;
import static org.ferrule.diffkt.Data.size;
import static org.ferrule.diffkt.Data.strides;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.diffkt.external.Dnnl;
import org.ferrule.diffkt.Data.View;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DnnlTensorsTest {
  private static final String SEEDS = "org.ferrule.diffkt.Data#seeds";
  private final Dnnl dnnl = Dnnl.INSTANCE;

  /** Of rank 1 to 13, with long axes only where there are few. */
  private static int[] shape(Random random, int seed) {
    int rank = 1 + seed % 13;
    return random.ints(rank, 1, rank < 3 ? 200 : rank < 6 ? 8 : 3).toArray();
  }

  @ParameterizedTest
  @MethodSource(SEEDS)
  void addsAndSubtractsViews(int seed) {
    Random random = Data.random(seed);
    int[] shape = shape(random, seed);
    View a = View.random(random, shape);
    View b = seed % 5 == 0 ? a : View.random(random, shape);
    float[] before = a.data().clone();
    float[] sum = output(shape);
    float[] difference = output(shape);
    dnnl.add(shape, a.strides(), b.strides(), a.offset(), b.offset(), sum, a.data(), b.data());
    dnnl.sub(
        shape, a.strides(), b.strides(), a.offset(), b.offset(), difference, a.data(), b.data());
    assertOutput(sum, 0, i -> a.at(i) + b.at(i));
    assertOutput(difference, 0, i -> a.at(i) - b.at(i));
    assertArrayEquals(before, a.data());
  }

  @ParameterizedTest
  @MethodSource(SEEDS)
  void multipliesViews(int seed) {
    Random random = Data.random(seed);
    int[] batch = random.ints(seed % 12, 1, 3).toArray();
    int[] mkn = random.ints(3, 1, batch.length < 3 ? 70 : 5).toArray();
    int m = mkn[0];
    int k = mkn[1];
    int n = mkn[2];
    View a = View.random(random, with(batch, m, k));
    View b = View.random(random, with(batch, k, n));
    float[] out = output(with(batch, m, n));
    dnnl.matmul(a.shape(), a.strides(), a.offset(), b.shape(), b.strides(), b.offset(), out,
        a.data(), b.data());
    assertOutput(out, 2e-5,
        e
        -> IntStream.range(0, k)
            .mapToDouble(j -> a.at(e / n * k + j) * b.at((e / n / m * k + j) * n + e % n))
            .sum());
  }

  private static int[] with(int[] batch, int rows, int cols) {
    return IntStream.concat(Arrays.stream(batch), IntStream.of(rows, cols)).toArray();
  }

  @ParameterizedTest
  @MethodSource(SEEDS)
  void scalesAndShifts(int seed) {
    Random random = Data.random(seed);
    int[] shape = shape(random, seed);
    float[] x = input(random, size(shape) + 2);
    float shift = seed % 2;
    float[] out = output(shape);
    dnnl.linear(shape, strides(shape), 2, out, x, 1.5f, shift);
    assertOutput(out, 3e-7, i -> 1.5 * x[i + 2] + shift);
    dnnl.mulScalar(shape, out, x, -0.3f);
    assertOutput(out, 0, i -> x[i] * -0.3f);
  }

  @Test
  void linearWritesWithTheStridesOfItsInput() {
    float[] out = floats(9, 9, 9, 9);
    dnnl.linear(ints(2, 3), ints(2, 0), 1, out, floats(0, 1, 2, 3), 2, 1);
    assertArrayEquals(floats(3, 9, 7, 9), out);
  }

  @ParameterizedTest
  @MethodSource(SEEDS)
  void sumsOverAxes(int seed) {
    Random random = Data.random(seed);
    int[] shape = shape(random, seed);
    int[] kept = Arrays.stream(shape).map(extent -> random.nextBoolean() ? extent : 1).toArray();
    int[] steps = strides(kept);
    Arrays.setAll(steps, axis -> kept[axis] == 1 ? 0 : steps[axis]);
    float[] x = input(random, shape);
    double[] sums = new double[size(kept)];
    IntStream.range(0, size(shape)).forEach(i -> sums[place(i, shape, steps)] += x[i]);
    float[] out = output(kept);
    dnnl.reduceSum(kept, out, shape, x);
    assertOutput(out, 1e-7 * size(shape) / sums.length + 1e-6, i -> sums[i]);
  }

  @Test
  void sumsAMillionTenthsAlongAndAcrossMemory() {
    float[] x = new float[2_000_000];
    Arrays.fill(x, 0.1f);
    float[] out = new float[2];
    dnnl.reduceSum(ints(1), out, ints(1_000_000), x);
    assertEquals(1e5, out[0], 1);
    dnnl.reduceSum(ints(1, 2), out, ints(1_000_000, 2), x);
    assertArrayEquals(floats(1e5f, 1e5f), out, 1);
  }

  @ParameterizedTest
  @MethodSource(SEEDS)
  void reluAndItsGradient(int seed) {
    Random random = Data.random(seed);
    int[] shape = shape(random, seed);
    float[] x = input(random, shape);
    x[0] = new float[] {0, Float.NaN, Float.NEGATIVE_INFINITY, 1}[seed % 4];
    float[] dy = input(random, shape);
    float[] out = output(shape);
    dnnl.relu(shape, out, x);
    assertOutput(out, 0, i -> x[i] <= 0 ? 0 : x[i]);
    dnnl.reluGrad(shape, out, dy, x);
    assertOutput(out, 0, i -> x[i] <= 0 ? 0 : dy[i]);
  }

  @ParameterizedTest
  @MethodSource(SEEDS)
  void logSoftmaxAndItsGradient(int seed) {
    Random random = Data.random(seed);
    int[] shape = shape(random, seed);
    int axis = random.nextInt(-shape.length, shape.length);
    int length = shape[Math.floorMod(axis, shape.length)];
    int step = strides(shape)[Math.floorMod(axis, shape.length)];
    float[] x = input(random, shape);
    float[] dy = input(random, shape);
    float[] y = output(shape);
    dnnl.logSoftmax(shape, x, y, axis);
    assertOutput(y, 1e-5, i -> x[i] - Math.log(lineSum(i, length, step, j -> Math.exp(x[j]))));
    float[] dx = dy.clone(); // So the result is also an input.
    dnnl.logSoftmaxGrad(shape, dx, dx, y, axis);
    assertOutput(dx, 1e-5, i -> dy[i] - Math.exp(y[i]) * lineSum(i, length, step, j -> dy[j]));
    float[] other = output(shape); // The formula holds for a y that is no result, too.
    dnnl.logSoftmaxGrad(shape, other, dy, x, axis);
    assertOutput(other, 1e-4, i -> dy[i] - Math.exp(x[i]) * lineSum(i, length, step, j -> dy[j]));
  }

  private static double lineSum(int element, int length, int step, IntToDoubleFunction term) {
    int first = element - element / step % length * step;
    return IntStream.range(0, length).map(j -> first + j * step).mapToDouble(term).sum();
  }

  @Test
  void namesTheCauseAndWritesNothing() {
    int[] shape = ints(2, 3);
    int[] dense = ints(3, 1);
    float[] x = new float[6];
    float[] out = floats(1, 2, 3, 4, 5, 6);
    assertRefused("Dnnl.relu: argument 'input': got null", () -> dnnl.relu(shape, out, null));
    assertRefused("got an array of 5 elements, expected at least 6 for shape [2, 3]",
        () -> dnnl.relu(shape, out, new float[5]));
    assertRefused("'result': got an array of 5", () -> dnnl.relu(shape, new float[5], x));
    assertRefused("not negative", () -> dnnl.relu(ints(-2, -3), out, x));
    assertRefused("for shape [65536, 65536]", () -> dnnl.relu(ints(65536, 65536), out, x));
    assertRefused("got rank 33", () -> dnnl.relu(new int[33], out, x));
    assertRefused("reaches index 6", () -> dnnl.add(shape, dense, dense, 0, 1, out, x, x));
    assertRefused("reaches index -3", () -> dnnl.sub(shape, ints(-3, 1), dense, 0, 0, out, x, x));
    assertRefused("one for each axis", () -> dnnl.add(shape, ints(1), dense, 0, 0, out, x, x));
    assertRefused("'axis': got 2", () -> dnnl.logSoftmax(shape, x, out, 2));
    assertRefused("'axis': got -3", () -> dnnl.logSoftmaxGrad(shape, out, x, x, -3));
    assertRefused("with 1 for the axes", () -> dnnl.reduceSum(ints(2, 2), out, shape, x));
    assertRefused(
        "got [2, 3] times [2, 3]", () -> dnnl.matmul(shape, dense, 0, shape, dense, 0, out, x, x));
    assertArrayEquals(floats(1, 2, 3, 4, 5, 6), out);
  }
}
