package org.ferrule.diffkt;

import static org.ferrule.diffkt.Data.ints;
import static org.ferrule.diffkt.Data.size;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.diffkt.external.Gpu;
import org.ferrule.ChildJvm;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each method against a loop in double, and each gradient against that loop's differences. */
class GpuMethodsTest {
  private static final Gpu GPU = Gpu.INSTANCE;
  private static final double TOLERANCE = 2e-4;
  private final Random random = Data.random(8);

  @BeforeAll
  static void requireDevice() {
    ChildJvm.requireBackend("opencl");
  }

  private interface Gradient {
    long of(long seed, long operand, long result);
  }

  private record Operand(int[] shape, double[] values, long handle) {
    double at(int... place) {
      int element = 0;
      for (int axis = 0; axis < shape.length; axis++) {
        element = element * shape[axis] + place[axis];
      }
      return values[element];
    }
  }

  private Operand operand(int... shape) {
    float[] elements = Data.input(random, shape);
    double[] values = IntStream.range(0, size(shape)).mapToDouble(i -> elements[i]).toArray();
    return new Operand(shape, values, GPU.putFloatTensor(shape, elements));
  }

  private static double total(int count, IntToDoubleFunction term) {
    return IntStream.range(0, count).mapToDouble(term).sum();
  }

  private static double[] tabulate(int[] shape, Function<int[], Double> element) {
    double[] values = new double[size(shape)];
    int[] strides = Data.strides(shape);
    for (int i = 0; i < values.length; i++) {
      int[] place = new int[shape.length];
      for (int axis = 0; axis < shape.length; axis++) {
        place[axis] = i / strides[axis] % shape[axis];
      }
      values[i] = element.apply(place);
    }
    return values;
  }

  private static void assertHolds(long handle, int[] shape, double[] expected) {
    assertArrayEquals(shape, GPU.getShape(handle));
    float[] found = GPU.getFloatData(handle);
    assertEquals(expected.length, found.length);
    for (int i = 0; i < found.length; i++) {
      assertEquals(expected[i], found[i], TOLERANCE * Math.max(1, Math.abs(expected[i])));
    }
  }

  /** The handles start with the operands' new ones, and all but one are deleted early. */
  private void check(long[] handles, int[] shape, Function<int[], Double> element,
      Operand[] operands, Gradient... gradients) {
    assertEquals(handles.length, Arrays.stream(handles).distinct().count());
    assertHolds(handles[handles.length - 1], shape, tabulate(shape, element));
    long result = handles[operands.length];
    for (int i = 0; i < operands.length; i++) {
      assertHolds(handles[i], operands[i].shape, operands[i].values);
      GPU.deleteHandle(operands[i].handle);
    }
    Arrays.stream(handles).filter(handle -> handle != result).forEach(GPU::deleteHandle);
    for (int i = 0; i < gradients.length; i++) {
      Operand seed = operand(shape);
      double[] x = operands[i].values;
      double[] expected = new double[x.length];
      for (int j = 0; j < x.length; j++) {
        double own = x[j];
        for (double step : new double[] {1e-6, -1e-6}) {
          x[j] = own + step;
          double[] y = tabulate(shape, element);
          expected[j] += total(y.length, k -> y[k] * seed.values[k]) / (2 * step);
        }
        x[j] = own;
      }
      assertHolds(gradients[i].of(seed.handle, handles[i], result), operands[i].shape, expected);
    }
  }

  private static Operand[] of(Operand... operands) {
    return operands;
  }

  @Test
  void arithmeticBroadcasts() {
    Operand a = operand(2, 1, 3);
    Operand b = operand(4, 1);
    int[] shape = ints(2, 4, 3);
    Function<int[], Double> x = p -> a.at(p[0], 0, p[2]);
    Function<int[], Double> y = p -> b.at(p[1], 0);
    assertHolds(GPU.sub(a.handle, b.handle), shape, tabulate(shape, p -> x.apply(p) - y.apply(p)));
    assertHolds(
        GPU.times(a.handle, b.handle), shape, tabulate(shape, p -> x.apply(p) * y.apply(p)));
    assertHolds(GPU.div(a.handle, b.handle), shape, tabulate(shape, p -> x.apply(p) / y.apply(p)));
    long zeros = GPU.zeros(shape);
    assertEquals(zeros, GPU.isub(zeros, b.handle));
    assertHolds(zeros, shape, tabulate(shape, p -> - y.apply(p)));
    check(GPU.add(a.handle, b.handle), shape,
        p -> x.apply(p) + y.apply(p), of(a, b), GPU::addGradLhs, GPU::addGradRhs);
  }

  @Test
  void matmulTakesBatchesAndVectors() {
    Operand a = operand(2, 5, 6);
    Operand b = operand(6, 7);
    check(GPU.matmul(a.handle, b.handle), ints(2, 5, 7),
        p
        -> total(6, k -> a.at(p[0], p[1], k) * b.at(k, p[2])),
        of(a, b), GPU::matmulGradLhs, GPU::matmulGradRhs);
    Operand u = operand(3);
    Operand v = operand(3);
    check(GPU.matmul(u.handle, v.handle), ints(),
        p -> total(3, k -> u.at(k) * v.at(k)), of(u, v), GPU::matmulGradLhs, GPU::matmulGradRhs);
  }

  @Test
  void activations() {
    Operand x = operand(3, 4);
    check(GPU.relu(x.handle), x.shape, p -> Math.max(x.at(p), 0), of(x), GPU::reluGrad);
    Operand z = operand(3, 4);
    check(GPU.logSoftmax(z.handle, -2), z.shape,
        p
        -> z.at(p) - Math.log(total(3, k -> Math.exp(z.at(k, p[1])))),
        of(z), GPU::logSoftmaxGrad);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void sums(boolean keeps) {
    Operand x = operand(2, 3, 4);
    check(GPU.sum(x.handle, ints(0, -1), keeps), keeps ? ints(1, 3, 1) : ints(3),
        p -> total(8, k -> x.at(k / 4, p[keeps ? 1 : 0], k % 4)), of(x), GPU::sumGrad);
    Operand z = operand(2, 3);
    check(GPU.sum(z.handle, ints(), keeps), keeps ? ints(1, 1) : ints(),
        p -> total(6, k -> z.values[k]), of(z), GPU::sumGrad);
  }

  @Test
  void views() {
    Operand x = operand(3, 1);
    long spread = GPU.broadcastTo(x.handle, ints(2, 3, 4))[1];
    assertHolds(GPU.reshape(spread, ints(6, 4))[1], ints(6, 4),
        tabulate(ints(6, 4), p -> x.at(p[0] % 3, 0)));
    check(GPU.broadcastTo(x.handle, ints(2, 3, 4)), ints(2, 3, 4),
        p -> x.at(p[1], 0), of(x), GPU::broadcastToGrad);
    Operand same = operand(2, 3);
    check(GPU.broadcastTo(same.handle, same.shape), same.shape, same::at, of(same),
        GPU::broadcastToGrad);
    Operand z = operand(2, 6);
    check(GPU.reshape(z.handle, ints(4, 3)), ints(4, 3),
        p -> z.values[3 * p[0] + p[1]], of(z), GPU::reshapeGrad);
  }

  @Test
  void nllLossTruncatesItsLabels() {
    Operand x = operand(3, 4);
    double[] classes = {3.5, 0, 1};
    Operand labels =
        new Operand(ints(3), classes, GPU.putFloatTensor(ints(3), Data.floats(3.5f, 0, 1)));
    check(GPU.nllLoss(x.handle, labels.handle), ints(),
        p
        ->
        - (x.at(0, 3) + x.at(1, 0) + x.at(2, 1)) / 3, of(x, labels), GPU::nllLossGradX,
        GPU::nllLossGradLabels);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void pooling(boolean byMax) {
    Operand x = operand(2, 5, 7, 3);
    Function<int[], Double> element = p -> {
      var window = IntStream.range(0, 6).mapToDouble(
          k -> x.at(p[0], 2 * p[1] + k / 3, 3 * p[2] + k % 3, p[3]));
      return (byMax ? window.max() : window.average()).orElseThrow();
    };
    check(byMax ? GPU.maxPool(x.handle, 2, 3) : GPU.avgPool(x.handle, 2, 3), ints(2, 2, 2, 3),
        element, of(x), byMax ? GPU::maxPoolGrad : GPU::avgPoolGrad);
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 0, 0, 0, 0", "2, 1, 2, 0, 0, 1", "1, 2, -1, 1, 2, -2"})
  void convolution(int down, int across, int top, int bottom, int left, int right) {
    Operand x = operand(2, 5, 6, 2);
    Operand w = operand(3, 2, 3, 2);
    int[] shape = ints(2, (3 + top + bottom) / down + 1, (3 + left + right) / across + 1, 3);
    Function<int[], Double> element = p -> total(12, k -> {
      int row = p[1] * down - top + k / 6;
      int col = p[2] * across - left + k / 2 % 3;
      boolean isInside = row >= 0 && row < 5 && col >= 0 && col < 6;
      return isInside ? x.at(p[0], row, col, k % 2) * w.values[12 * p[3] + k] : 0;
    });
    check(GPU.conv2d(x.handle, w.handle, ints(down, across), ints(top, bottom, left, right)), shape,
        element, of(x, w), GPU::conv2dGradImages, GPU::conv2dGradFilters);
  }

  @Test
  void batchNormUpdatesWithTheUnbiasedVariance() {
    Operand x = operand(2, 2, 3, 4);
    Operand scaleShift = operand(2, 4);
    Operand runningMean = operand(4);
    Operand runningVariance = operand(4);
    IntToDoubleFunction mean = c -> total(12, k -> x.values[4 * k + c]) / 12;
    IntToDoubleFunction squares =
        c -> total(12, k -> Math.pow(x.values[4 * k + c] - mean.applyAsDouble(c), 2));
    long[] handles = GPU.batchNorm2d(
        x.handle, scaleShift.handle, runningMean.handle, runningVariance.handle, 0.25f);
    assertHolds(runningMean.handle, ints(4),
        tabulate(ints(4), p -> 0.75 * runningMean.at(p) + 0.25 * mean.applyAsDouble(p[0])));
    assertHolds(runningVariance.handle, ints(4),
        tabulate(ints(4), p -> 0.75 * runningVariance.at(p) + squares.applyAsDouble(p[0]) / 44));
    Function<int[], Double> element = p -> {
      double deviation = Math.sqrt(squares.applyAsDouble(p[3]) / 12 + 1e-5);
      double standard = (x.at(p) - mean.applyAsDouble(p[3])) / deviation;
      return standard * scaleShift.at(0, p[3]) + scaleShift.at(1, p[3]);
    };
    check(handles, x.shape, element, of(x, scaleShift), GPU::batchNorm2dGradInput,
        GPU::batchNorm2dGradScaleShift);
  }
}
