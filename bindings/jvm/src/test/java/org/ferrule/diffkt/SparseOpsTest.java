package org.ferrule.diffkt;

import static org.ferrule.diffkt.Data.floats;
import static org.ferrule.diffkt.Data.ints;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.diffkt.DimData;
import org.diffkt.Shape;
import org.diffkt.SparseFloatTensor;
import org.diffkt.external.SparseOps;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SparseOpsTest {
  private static final String SEEDS = "org.ferrule.diffkt.Data#seeds";
  private final SparseOps ops = SparseOps.INSTANCE;

  /** Stored entries by their row-major number. Small integers keep all sums exact. */
  record Entries(int[] shape, TreeMap<Integer, Float> stored) {
    Entries(int... shape) {
      this(shape, new TreeMap<>());
    }

    static Entries random(Random random, int... shape) {
      Entries entries = new Entries(shape);
      double density = new double[] {0, 0.05, 0.2, 0.2, 0.9}[random.nextInt(5)];
      IntStream.range(0, Data.size(shape))
          .filter(i -> random.nextDouble() < density)
          .forEach(i -> entries.stored.put(i, (float) random.nextInt(-2, 3)));
      return entries;
    }

    int rows() {
      return shape[shape.length - 2];
    }

    int cols() {
      return shape[shape.length - 1];
    }

    /** With `disorder`, rows and columns come in any order, and empty rows may be listed. */
    SparseFloatTensor tensor(Random disorder) {
      List<Integer> itemStarts = new ArrayList<>(List.of(0));
      List<Integer> listed = new ArrayList<>();
      List<Integer> starts = new ArrayList<>(List.of(0));
      List<Integer> keys = new ArrayList<>();
      for (int first = 0; first < Data.size(shape) / cols(); first += rows()) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, rows()).boxed().toList());
        if (disorder != null && shape.length == 3 && disorder.nextBoolean()) {
          Collections.shuffle(order, disorder);
        }
        for (int row : order) {
          int key = (first + row) * cols();
          List<Integer> own = new ArrayList<>(stored.subMap(key, key + cols()).keySet());
          if (disorder != null) {
            Collections.shuffle(own, disorder);
          }
          if (shape.length == 2 || !own.isEmpty() || (disorder != null && disorder.nextBoolean())) {
            keys.addAll(own);
            listed.add(row);
            starts.add(keys.size());
          }
        }
        itemStarts.add(listed.size());
      }
      float[] values = new float[keys.size()];
      IntStream.range(0, values.length).forEach(i -> values[i] = stored.get(keys.get(i)));
      List<DimData> dims = new LinkedList<>();
      if (shape.length == 3) {
        dims.add(new DimData(array(listed), array(itemStarts)));
      }
      dims.add(new DimData(keys.stream().mapToInt(key -> key % cols()).toArray(), array(starts)));
      return new SparseFloatTensor(new Shape(shape), values, dims);
    }

    private static int[] array(List<Integer> items) {
      return items.stream().mapToInt(item -> item).toArray();
    }
  }

  private static void assertTensor(Entries entries, SparseFloatTensor found) {
    SparseFloatTensor expected = entries.tensor(null);
    assertArrayEquals(expected.shape().dims, found.shape().dims);
    assertEquals(expected.dims().size(), found.dims().size());
    for (int i = 0; i < found.dims().size(); i++) {
      assertArrayEquals(level(expected, i).outer(), level(found, i).outer());
      assertArrayEquals(level(expected, i).inner(), level(found, i).inner());
    }
    assertArrayEquals(expected.values(), found.values(), Float.MIN_VALUE);
  }

  private static DimData level(SparseFloatTensor tensor, int i) {
    return (DimData) tensor.dims().get(i);
  }

  private static int[] shape(int seed, int rows, int cols) {
    return seed % 4 == 0 ? ints(rows, cols) : ints(seed % 4, rows, cols);
  }

  @ParameterizedTest
  @MethodSource(SEEDS)
  void elementwiseOpsAndTranspose(int seed) {
    Random random = Data.random(seed);
    int rows = random.nextInt(1, 60);
    int cols = random.nextInt(1, 60);
    Entries a = Entries.random(random, shape(seed, rows, cols));
    Entries b = Entries.random(random, a.shape);
    Entries sum = new Entries(a.shape, new TreeMap<>(a.stored));
    Entries difference = new Entries(a.shape, new TreeMap<>(a.stored));
    Entries product = new Entries(a.shape);
    Entries transposed = new Entries(shape(seed, cols, rows));
    b.stored.forEach((key, value) -> {
      sum.stored.merge(key, value, Float::sum);
      difference.stored.merge(key, -value, Float::sum);
      if (a.stored.containsKey(key)) {
        product.stored.put(key, a.stored.get(key) * value);
      }
      transposed.stored.put(
          (key / cols / rows * cols + key % cols) * rows + key / cols % rows, value);
    });
    SparseFloatTensor left = a.tensor(seed % 3 == 0 ? null : random);
    SparseFloatTensor right = b.tensor(seed % 3 == 0 ? null : random);
    int[] before = level(right, right.dims().size() - 1).inner().clone();
    assertTensor(sum, ops.add(left, right));
    assertTensor(difference, ops.sub(left, right));
    assertTensor(product, ops.times(left, right));
    assertTensor(transposed, ops.transpose(right));
    assertArrayEquals(before, level(right, right.dims().size() - 1).inner());
  }

  private static Entries product(Entries a, Entries b) {
    int[] shape = a.shape.clone();
    int n = b.cols();
    shape[shape.length - 1] = n;
    Entries product = new Entries(shape);
    a.stored.forEach((key, x) -> {
      int row = key / a.cols();
      int first = (row / a.rows() * b.rows() + key % a.cols()) * n;
      b.stored.subMap(first, first + n)
          .forEach((other, y) -> product.stored.merge(row * n + other % n, x * y, Float::sum));
    });
    return product;
  }

  @ParameterizedTest
  @MethodSource(SEEDS)
  void multiplies(int seed) {
    Random random = Data.random(seed);
    int[] mkn = random.ints(3, 1, 40).toArray();
    Entries a = Entries.random(random, shape(seed, mkn[0], mkn[1]));
    Entries b = Entries.random(random, shape(seed, mkn[1], mkn[2]));
    assertTensor(product(a, b), ops.matmul(a.tensor(random), b.tensor(null)));
  }

  @ParameterizedTest
  @MethodSource(SEEDS)
  void divisionUndoesAProduct(int seed) {
    Random random = Data.random(seed);
    int order = random.nextInt(1, 30);
    Entries x = Entries.random(random, random.nextInt(1, 30), order);
    Entries right = Entries.random(random, order, order);
    IntStream.range(0, order).forEach(i -> right.stored.put(i * order + i, 64f));
    SparseFloatTensor found = ops.matdiv(product(x, right).tensor(random), right.tensor(random));
    assertArrayEquals(x.shape, found.shape().dims);
    Map<Integer, Float> errors = new TreeMap<>(x.stored);
    for (int row = 0; row < x.rows(); row++) {
      for (int e = level(found, 0).outer()[row]; e < level(found, 0).outer()[row + 1]; e++) {
        errors.merge(row * order + level(found, 0).inner()[e], -found.values()[e], Float::sum);
      }
    }
    assertTrue(errors.values().stream().allMatch(error -> Math.abs(error) < 1e-6), "" + errors);
  }

  @Test
  void aLongChainsLaplacianIsNotSingular() {
    int n = 8000;
    Entries laplacian = new Entries(n, n);
    for (int i = 0; i < n; i++) {
      for (int j = Math.max(i - 1, 0); j < Math.min(i + 2, n); j++) {
        laplacian.stored.put(i * n + j, i == j ? 2f : -1f);
      }
    }
    Entries first = new Entries(1, n);
    first.stored.put(0, 1f);
    float[] expected = new float[n];
    IntStream.range(0, n).forEach(i -> expected[i] = (n - i) / (n + 1f));
    assertArrayEquals(
        expected, ops.matdiv(first.tensor(null), laplacian.tensor(null)).values(), 1e-6f);
  }

  @Test
  void aSparseQuotientOfSeveralBlocksStaysSparse() {
    Entries left = new Entries(2500, 1000);
    Entries right = new Entries(1000, 1000);
    Entries quotient = new Entries(2500, 1000);
    IntStream.range(0, 1000).forEach(i -> right.stored.put(i * 1001, 4f));
    for (int row = 0; row < 2500; row += row % 7 == 0 ? 2 : 1) {
      left.stored.put(row * 1000 + row % 1000, row + 1f);
      quotient.stored.put(row * 1000 + row % 1000, (row + 1f) / 4);
    }
    assertTensor(quotient, ops.matdiv(left.tensor(null), right.tensor(null)));
  }

  @ParameterizedTest
  @MethodSource(SEEDS)
  void tripletsAreSortedAndDuplicatesAddUp(int seed) {
    Random random = Data.random(seed);
    Entries sums = new Entries(random.nextInt(1, 30), random.nextInt(1, 30));
    int[] rows = random.ints(seed * 9L, 0, sums.rows()).toArray();
    int[] cols = random.ints(rows.length, 0, sums.cols()).toArray();
    float[] values = new float[rows.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = random.nextInt(-2, 3);
      sums.stored.merge(rows[i] * sums.cols() + cols[i], values[i], Float::sum);
    }
    assertTensor(sums, ops.convertToCoo(sums.shape, rows, cols, values));
  }

  private static SparseFloatTensor tensor(int[] shape, int count, Object... dims) {
    float[] values = new float[count];
    Arrays.fill(values, 1);
    return new SparseFloatTensor(new Shape(shape), values, Arrays.asList(dims));
  }

  @Test
  void aStackMayHaveMoreColumnsInAllThanAnIntCounts() {
    int last = Integer.MAX_VALUE - 1;
    SparseFloatTensor wide = tensor(ints(2, 1, last + 1), 1, new DimData(ints(0), ints(0, 0, 1)),
        new DimData(ints(last), ints(0, 1)));
    SparseFloatTensor sum = ops.add(wide, wide);
    assertArrayEquals(ints(last), level(sum, 1).inner());
    assertArrayEquals(floats(2), sum.values());
  }

  private static void assertError(String cause, Executable call) {
    Data.assertRefused(Error.class, cause, call);
  }

  @Test
  void throwsAPlainErrorThatNamesTheCause() {
    DimData one = new DimData(ints(0), ints(0, 1, 1));
    SparseFloatTensor square = tensor(ints(2, 2), 1, one);
    SparseFloatTensor wide = tensor(ints(2, 3), 1, one);
    SparseFloatTensor stack = new Entries(1, 2, 2).tensor(null);
    assertError("got shapes [2, 2] and [2, 3]", () -> ops.add(square, wide));
    assertError("got shapes [2, 2] and [1, 2, 2]", () -> ops.times(square, stack));
    assertError("expected [M, K] and [K, N]", () -> ops.matmul(wide, square));
    assertError("[B, K, N]", () -> ops.matmul(stack, new Entries(3, 2, 2).tensor(null)));
    assertError("[M, K] and [K, K]", () -> ops.matdiv(square, wide));
    assertError("singular", () -> ops.matdiv(square, square));
    assertError("singular", () -> ops.matdiv(new Entries(2, 2).tensor(null), square));
    assertError("'right': got null", () -> ops.sub(square, null));
    assertError("two or three extents", () -> ops.transpose(tensor(ints(1, 1, 1, 1), 0)));
    assertError("got 2 dims", () -> ops.transpose(tensor(ints(2, 2), 1, one, one)));
    assertError("expected DimData", () -> ops.transpose(tensor(ints(2, 2), 1, "text")));
    assertError("got 0 values", () -> ops.transpose(tensor(ints(2, 2), 0, one)));
    assertError("3 starts, expected 4", () -> ops.transpose(tensor(ints(3, 2), 1, one)));
    assertError("'left': it is not a valid [2, 2] tensor",
        () -> ops.add(tensor(ints(2, 2), 1, new DimData(ints(2), ints(0, 1, 1))), square));
    DimData badRow = new DimData(ints(5), ints(0, 1));
    assertError("got row 5 in item 0",
        () -> ops.transpose(tensor(ints(1, 2, 2), 1, badRow, new DimData(ints(0), ints(0, 1)))));
    assertError("'rows': got ", () -> ops.convertToCoo(ints(2, 2), ints(2), ints(0), floats(1)));
    assertError(
        "2 to match rows", () -> ops.convertToCoo(ints(2, 2), ints(0, 1), ints(0), floats(1)));
  }
}
