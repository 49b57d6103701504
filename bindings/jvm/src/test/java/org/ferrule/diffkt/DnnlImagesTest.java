package org.ferrule.diffkt;

import static org.ferrule.diffkt.Data.assertOutput;
import static org.ferrule.diffkt.Data.assertRefused;
import static org.ferrule.diffkt.Data.floats;
import static org.ferrule.diffkt.Data.input;
import static org.ferrule.diffkt.Data.ints;
import static org.ferrule.diffkt.Data.output;
import static org.ferrule.diffkt.Data.size;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.diffkt.external.Dnnl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DnnlImagesTest {
  private static final String SEEDS = "org.ferrule.diffkt.Data#seeds";
  private static final int[] CHANNELS = {1, 2, 3, 6, 16, 19, 32};
  private final Dnnl dnnl = Dnnl.INSTANCE;

  private static int channels(Random random) {
    return CHANNELS[random.nextInt(CHANNELS.length)];
  }

  @ParameterizedTest
  @MethodSource(SEEDS)
  void convolutionAndItsGradients(int seed) {
    Random random = Data.random(seed);
    boolean isPlain = seed % 4 == 0; // 3 by 3 at stride 1, which has a method of its own.
    int[] xs = {
        random.nextInt(1, 4), random.nextInt(8, 15), random.nextInt(8, 15), channels(random)};
    int[] ws = {channels(random), isPlain ? 3 : random.nextInt(1, 5),
        isPlain ? 3 : random.nextInt(1, 5), xs[3]};
    int down = isPlain ? 1 : random.nextInt(1, 4);
    int across = isPlain ? 1 : random.nextInt(1, 4);
    int[] pad = random.ints(4, seed % 3 == 0 ? -2 : 0, 4).toArray(); // Left, right, top, bottom.
    int[] ys = {xs[0], (xs[1] + pad[2] + pad[3] - ws[1]) / down + 1,
        (xs[2] + pad[0] + pad[1] - ws[2]) / across + 1, ws[0]};
    float[] x = input(random, xs);
    float[] w = input(random, ws);
    float[] dy = input(random, ys);
    double[] y = new double[size(ys)];
    double[] dx = new double[size(xs)];
    double[] dw = new double[size(ws)];
    int window = ws[1] * ws[2] * ws[3];
    for (int e = 0; e < y.length; e++) {
      int pixel = e / ys[3];
      for (int t = 0; t < window; t++) {
        int row = pixel / ys[2] % ys[1] * down + t / ws[3] / ws[2] - pad[2];
        int col = pixel % ys[2] * across + t / ws[3] % ws[2] - pad[0];
        if (row >= 0 && row < xs[1] && col >= 0 && col < xs[2]) {
          int from = ((pixel / ys[2] / ys[1] * xs[1] + row) * xs[2] + col) * xs[3] + t % ws[3];
          int tap = e % ys[3] * window + t;
          y[e] += (double) x[from] * w[tap];
          dx[from] += (double) dy[e] * w[tap];
          dw[tap] += (double) dy[e] * x[from];
        }
      }
    }
    float[] out = output(ys);
    dnnl.conv2d(ys, out, xs, x, ws, w, down, across, pad[0], pad[1], pad[2], pad[3]);
    assertOutput(out, 5e-4, i -> y[i]);
    out = output(xs);
    dnnl.conv2dGradImage(xs, out, ys, dy, ws, w, down, across, pad[0], pad[1], pad[2], pad[3]);
    assertOutput(out, 5e-4, i -> dx[i]);
    out = output(ws);
    dnnl.conv2dGradFilter(ws, out, ys, dy, xs, x, down, across, pad[0], pad[1], pad[2], pad[3]);
    assertOutput(out, 5e-4, i -> dw[i]);
  }

  /** Images and windows, which may leave rows and columns over. */
  private record Pooling(int[] xs, int[] ys, int rows, int cols) {
    static Pooling random(Random random, int seed) {
      int rows = seed == 1 ? 16 : seed % 2 == 0 ? 2 : random.nextInt(1, 5);
      int cols = seed == 1 ? 16 : seed % 2 == 0 ? 2 : random.nextInt(1, 5);
      int[] xs = {random.nextInt(1, 4), random.nextInt(rows, 40), random.nextInt(cols, 40),
          channels(random)};
      return new Pooling(xs, ints(xs[0], xs[1] / rows, xs[2] / cols, xs[3]), rows, cols);
    }

    int at(int element, int cell) {
      int pixel = element / ys[3];
      int row = pixel / ys[2] % ys[1] * rows + cell / cols;
      int col = pixel % ys[2] * cols + cell % cols;
      return ((pixel / ys[2] / ys[1] * xs[1] + row) * xs[2] + col) * xs[3] + element % ys[3];
    }

    IntStream cells() {
      return IntStream.range(0, rows * cols);
    }
  }

  @ParameterizedTest
  @MethodSource(SEEDS)
  void averagePoolingAndItsGradient(int seed) {
    Random random = Data.random(seed);
    Pooling p = Pooling.random(random, seed);
    float[] x = input(random, p.xs);
    float[] dy = input(random, p.ys);
    float[] out = output(p.ys);
    dnnl.avgPool(p.ys, out, p.xs, x, p.rows, p.cols);
    assertOutput(out, 1e-6, e -> p.cells().mapToDouble(c -> x[p.at(e, c)]).average().orElseThrow());
    double[] dx = new double[size(p.xs)];
    IntStream.range(0, size(p.ys))
        .forEach(e -> p.cells().forEach(c -> dx[p.at(e, c)] = dy[e] / (p.rows * p.cols)));
    out = output(p.xs);
    dnnl.avgPoolGrad(p.xs, out, p.ys, dy, p.rows, p.cols);
    assertOutput(out, 1e-6, i -> dx[i]);
  }

  @ParameterizedTest
  @MethodSource(SEEDS)
  void maxPoolingAndItsGradient(int seed) {
    Random random = Data.random(seed);
    Pooling p = Pooling.random(random, seed);
    float[] x = input(random, p.xs);
    for (int i = 0; seed != 1 && i < size(p.xs); i++) {
      x[i] = random.nextInt(50) == 0 ? Float.NaN : Math.round(3 * x[i]); // Many ties.
    }
    byte[] first = new byte[size(p.ys) + 1];
    double[] dx = new double[size(p.xs)];
    float[] dy = input(random, p.ys);
    for (int i = 0; i < size(p.ys); i++) {
      int e = i;
      // Float.compare counts NaN as the largest.
      int best =
          p.cells().reduce(0, (a, b) -> Float.compare(x[p.at(e, b)], x[p.at(e, a)]) > 0 ? b : a);
      first[e] = (byte) best;
      dx[p.at(e, best)] = dy[e];
    }
    byte[] places = new byte[first.length];
    Arrays.fill(places, (byte) -1);
    first[first.length - 1] = -1;
    float[] out = output(p.ys);
    dnnl.maxPool(p.ys, out, places, p.xs, x, p.rows, p.cols);
    assertOutput(out, 0, e -> x[p.at(e, first[e] & 255)]);
    assertArrayEquals(first, places);
    out = output(p.xs);
    dnnl.maxPoolGrad(p.xs, out, places, p.ys, dy, p.rows, p.cols);
    assertOutput(out, 0, i -> dx[i]);
  }

  @Test
  void aWindowOfMinusInfinityGivesMinusInfinity() {
    float[] x = new float[4];
    Arrays.fill(x, Float.NEGATIVE_INFINITY);
    float[] y = new float[1];
    dnnl.maxPool(ints(1, 1, 1, 1), y, new byte[1], ints(1, 2, 2, 1), x, 2, 2);
    assertEquals(Float.NEGATIVE_INFINITY, y[0]);
  }

  @Test
  void aWindowOfOver256CellsHasAResultButNoGradient() {
    int[] xs = {1, 17, 17, 1};
    int[] ys = {1, 1, 1, 1};
    float[] x = new float[size(xs)];
    x[280] = 5;
    float[] y = new float[1];
    byte[] places = new byte[1];
    dnnl.maxPool(ys, y, places, xs, x, 17, 17);
    assertEquals(5, y[0]);
    assertRefused("at most 256 cells", () -> dnnl.maxPoolGrad(xs, x, places, ys, y, 17, 17));
  }

  @ParameterizedTest
  @MethodSource(SEEDS)
  void batchNormAndItsGradient(int seed) {
    Random random = Data.random(seed);
    int count = channels(random);
    int[] shape = {random.nextInt(2, 5), random.nextInt(1, 20), random.nextInt(2, 20), count};
    int pixels = size(shape) / count;
    float[] x = input(random, shape);
    float[] ss = input(random, 2, count);
    float[] y = output(shape);
    float[] mean = output(count);
    float[] variance = output(count);
    dnnl.batchNorm(shape, y, mean, variance, x, ss);
    assertOutput(mean, 1e-6, c -> sums(shape, i -> x[i])[c] / pixels);
    double[] squares = sums(shape, i -> Math.pow(x[i] - mean[i % count], 2));
    assertOutput(variance, 1e-5, c -> squares[c] / pixels);
    IntToDoubleFunction r = i -> 1 / Math.sqrt(variance[i % count] + 1e-5);
    IntToDoubleFunction h = i -> (x[i] - mean[i % count]) * r.applyAsDouble(i);
    assertOutput(y, 1e-4, i -> ss[i % count] * h.applyAsDouble(i) + ss[count + i % count]);

    // The gradient uses the statistics that it is given.
    mean[0] += seed % 2;
    variance[0] += seed % 2;
    float[] dy = input(random, shape);
    double[] dScale = sums(shape, i -> dy[i] * h.applyAsDouble(i));
    double[] dShift = sums(shape, i -> dy[i]);
    float[] dx = output(shape);
    float[] dss = output(2, count);
    dnnl.batchNormGrad(shape, dx, dss, dy, x, ss, mean, variance);
    assertOutput(dss, 2e-4, i -> i < count ? dScale[i] : dShift[i - count]);
    assertOutput(dx, 2e-4,
        i
        -> ss[i % count] * r.applyAsDouble(i)
            * (dy[i] - (dShift[i % count] + h.applyAsDouble(i) * dScale[i % count]) / pixels));
  }

  private static double[] sums(int[] shape, IntToDoubleFunction term) {
    double[] sums = new double[shape[3]];
    IntStream.range(0, size(shape)).forEach(i -> sums[i % shape[3]] += term.applyAsDouble(i));
    return sums;
  }

  @Test
  void namesTheCause() {
    int[] xs = {1, 4, 4, 1};
    int[] half = {1, 2, 2, 1};
    float[] x = new float[16];
    float[] y = new float[16];
    assertRefused("got shape [1, 2, 2, 1] for the convolution's result, expected [1, 3, 3, 1]",
        () -> dnnl.conv2d(half, y, xs, x, half, x, 1, 1, 0, 0, 0, 0));
    assertRefused(
        "'stride': got [0, 2]", () -> dnnl.conv2d(half, y, xs, x, half, x, 0, 2, 0, 0, 0, 0));
    assertRefused(
        "no room", () -> dnnl.conv2dGradImage(xs, y, half, x, half, x, 1, 1, -2, -2, 0, 0));
    assertRefused("expected 1 channels",
        () -> dnnl.conv2dGradFilter(ints(1, 2, 2, 2), y, half, x, xs, x, 2, 2, 0, 0, 0, 0));
    assertRefused("four extents", () -> dnnl.avgPool(half, y, ints(4, 4), x, 2, 2));
    assertRefused("a window of 0 by 2", () -> dnnl.avgPoolGrad(xs, y, half, x, 0, 2));
    assertRefused("expected [1, 1, 2, 1]", () -> dnnl.avgPool(half, y, xs, x, 3, 2));
    assertRefused("'workspace'", () -> dnnl.maxPool(half, y, new byte[3], xs, x, 2, 2));
    assertRefused("got 4, expected a cell of the window",
        () -> dnnl.maxPoolGrad(xs, y, new byte[] {0, 4, 0, 0}, half, x, 2, 2));
    assertRefused("'scaleShift'", () -> dnnl.batchNorm(xs, y, y, y, x, floats(1)));
  }
}
