import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.diffkt.SparseFloatTensor;
import org.diffkt.external.Dnnl;
import org.diffkt.external.External;
import org.diffkt.external.SparseOps;

/**
 * Times DiffKt's 39 methods at three sizes, on the libraries at the root of the class path. Each
 * line has a case, its seconds, and a weighted sum of its result.
 */
public final class Methods {
  private static final String[] SIZES = {"small", "middle", "large"};
  private static final long BATCH_NANOSECONDS = 4_000_000;

  private static String only;

  private final Random random = new Random(1);
  private final Dnnl dnnl = Dnnl.INSTANCE;
  private final int size;

  private Methods(int size) {
    this.size = size;
  }

  private int pick(int... bySize) {
    return bySize[size];
  }

  private static int count(int... shape) {
    return Arrays.stream(shape).reduce(1, (a, b) -> a * b);
  }

  private float[] numbers(float low, float high, int... shape) {
    float[] elements = new float[count(shape)];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = random.nextFloat(low, high);
    }
    return elements;
  }

  private static long nanoseconds(long calls, Runnable body) {
    long start = System.nanoTime();
    for (long i = 0; i < calls; i++) {
      body.run();
    }
    return System.nanoTime() - start;
  }

  /** The median of five batches, after some that warm up. */
  private static void report(String name, int items, Runnable body, Supplier<float[]> result) {
    if (!name.contains(only)) {
      return;
    }
    body.run();
    long calls = 1;
    for (int warm = 0; warm < 4;) {
      if (nanoseconds(calls, body) < BATCH_NANOSECONDS) {
        calls *= 2;
      } else {
        warm++;
      }
    }
    long batch = calls;
    long[] times =
        IntStream.range(0, 5).mapToLong(i -> nanoseconds(batch, body)).sorted().toArray();
    double checksum = 0;
    float[] elements = result.get();
    for (int i = 0; i < elements.length; i++) {
      checksum += Math.abs(elements[i]) * (1 + i % 7);
    }
    System.out.println(name + "\t" + times[2] * 1e-9 / calls / items + "\t" + checksum);
  }

  private void time(String method, float[] result, Runnable body) {
    report(method + ", " + SIZES[size], 1, body, () -> result);
  }

  private void tensors() {
    int rows = pick(4, 200, 2000);
    int cols = pick(8, 250, 1500);
    int[] shape = {rows, cols};
    int[] dense = {cols, 1};
    int[] repeated = {0, 1};
    float[] a = numbers(-1, 1, shape);
    float[] b = numbers(-1, 1, shape);
    float[] out = new float[a.length];
    time("Dnnl.add", out, () -> dnnl.add(shape, dense, dense, 0, 0, out, a, b));
    time("Dnnl.add of a row", out, () -> dnnl.add(shape, dense, repeated, 0, 0, out, a, b));
    time("Dnnl.sub", out, () -> dnnl.sub(shape, dense, dense, 0, 0, out, a, b));
    time("Dnnl.linear", out, () -> dnnl.linear(shape, dense, 0, out, a, 1.5f, 0));
    time("Dnnl.mulScalar", out, () -> dnnl.mulScalar(shape, out, a, 1.5f));
    time("Dnnl.relu", out, () -> dnnl.relu(shape, out, a));
    time("Dnnl.reluGrad", out, () -> dnnl.reluGrad(shape, out, b, a));
    time("Dnnl.logSoftmax", out, () -> dnnl.logSoftmax(shape, a, out, 1));
    float[] y = new float[a.length];
    dnnl.logSoftmax(shape, a, y, 1);
    time("Dnnl.logSoftmaxGrad", out, () -> dnnl.logSoftmaxGrad(shape, out, b, y, 1));
    float[] sums = new float[cols];
    int[] oneRow = {1, cols};
    time("Dnnl.reduceSum", sums, () -> dnnl.reduceSum(oneRow, sums, shape, a));

    int n = pick(8, 256, 1024);
    int[] square = {n, n};
    int[] byRows = {n, 1};
    float[] left = numbers(-1, 1, square);
    float[] right = numbers(-1, 1, square);
    float[] product = new float[n * n];
    time("Dnnl.matmul", product,
        () -> dnnl.matmul(square, byRows, 0, square, byRows, 0, product, left, right));
    if (n <= 256) { // The original would take half a minute.
      time("Dnnl.matmul of a repeated row", product,
          () -> dnnl.matmul(square, repeated, 0, square, byRows, 0, product, left, right));
    }
  }

  private void images() {
    int side = pick(4, 16, 32);
    int channels = pick(2, 16, 64);
    int[] xs = {pick(1, 8, 32), side, side, channels};
    int[] ws = {channels, 3, 3, channels};
    float[] x = numbers(-1, 1, xs);
    float[] dy = numbers(-1, 1, xs);
    float[] w = numbers(-1, 1, ws);
    float[] out = new float[x.length];
    float[] dw = new float[w.length];
    time("Dnnl.conv2d", out, () -> dnnl.conv2d(xs, out, xs, x, ws, w, 1, 1, 1, 1, 1, 1));
    time("Dnnl.conv2dGradImage", out,
        () -> dnnl.conv2dGradImage(xs, out, xs, dy, ws, w, 1, 1, 1, 1, 1, 1));
    time("Dnnl.conv2dGradFilter", dw,
        () -> dnnl.conv2dGradFilter(ws, dw, xs, dy, xs, x, 1, 1, 1, 1, 1, 1));

    int[] ys = {xs[0], side / 2, side / 2, channels};
    float[] y = new float[count(ys)];
    byte[] places = new byte[y.length];
    time("Dnnl.avgPool", y, () -> dnnl.avgPool(ys, y, xs, x, 2, 2));
    time("Dnnl.avgPoolGrad", out, () -> dnnl.avgPoolGrad(xs, out, ys, dy, 2, 2));
    dnnl.maxPool(ys, y, places, xs, x, 2, 2);
    time("Dnnl.maxPool", y, () -> dnnl.maxPool(ys, y, places, xs, x, 2, 2));
    time("Dnnl.maxPoolGrad", out, () -> dnnl.maxPoolGrad(xs, out, places, ys, dy, 2, 2));

    float[] ss = numbers(-1, 1, 2, channels);
    float[] dss = new float[ss.length];
    float[] mean = new float[channels];
    float[] variance = new float[channels];
    dnnl.batchNorm(xs, out, mean, variance, x, ss);
    time("Dnnl.batchNorm", out, () -> dnnl.batchNorm(xs, out, mean, variance, x, ss));
    time("Dnnl.batchNormGrad", out,
        () -> dnnl.batchNormGrad(xs, out, dss, dy, x, ss, mean, variance));
  }

  private void elementwise() {
    External external = External.INSTANCE;
    int n = pick(100, 50_000, 3_000_000); // DiffKt sends no fewer than 100.
    float[] a = numbers(0.1f, 20, n);
    float[] b = numbers(-1, 1, n);
    float[] out = new float[n];
    time("External.plus", out, () -> external.plus(a, b, out, n));
    time("External.minus", out, () -> external.minus(a, b, out, n));
    time("External.times", out, () -> external.times(a, b, out, n));
    time("External.unaryMinus", out, () -> external.unaryMinus(a, out, n));
    time("External.ifThenElse", out, () -> external.ifThenElse(b, a, b, out, n));
    time("External.exp", out, () -> external.exp(b, out, n));
    time("External.log", out, () -> external.log(a, out, n));
    time("External.lgamma", out, () -> external.lgamma(a, out, n));
    time("External.digamma", out, () -> external.digamma(a, out, n));
    int fewer = Math.min(n, 200_000);
    time("External.polygamma of order 1", out, () -> external.polygamma(1, a, out, fewer));
    time("External.polygamma of order 2", out, () -> external.polygamma(2, a, out, fewer));
  }

  private interface Function {
    float of(float x);
  }

  private void scalar(String name, Function function) {
    float[] x = numbers(0.1f, 20, 4096);
    float[] out = new float[x.length];
    Runnable each = () -> {
      for (int i = 0; i < x.length; i++) {
        out[i] = function.of(x[i]);
      }
    };
    report(name, x.length, each, () -> out);
  }

  private void scalars() {
    // A negative order returns at once.
    scalar("an empty JNI call", x -> Float.isNaN(External.polygamma(-1, x)) ? 1 : 0);
    scalar("External.lgamma of a number", External::lgamma);
    scalar("External.digamma of a number", External::digamma);
    scalar("External.polygamma of order 1 of a number", x -> External.polygamma(1, x));
    scalar("External.polygamma of order 2 of a number", x -> External.polygamma(2, x));
  }

  /** A diagonal that dominates, and entries within `reach` of it, in any order. */
  private Supplier<SparseFloatTensor> triplets(int n, int perRow, int reach) {
    int[] keys = IntStream.range(0, n * perRow).toArray();
    for (int i = 0; i < keys.length; i++) {
      int other = random.nextInt(i + 1);
      keys[i] = keys[other];
      keys[other] = i;
    }
    int[] rows = Arrays.stream(keys).map(key -> key / perRow).toArray();
    int[] cols = new int[keys.length];
    float[] values = numbers(0.5f, 1, keys.length);
    int band = reach / perRow; // One for each entry of a row, so that none is a duplicate.
    for (int i = 0; i < keys.length; i++) {
      int entry = keys[i] % perRow;
      cols[i] = (rows[i] + (entry == 0 ? 0 : entry * band + random.nextInt(band))) % n;
      values[i] *= entry == 0 ? 4 * perRow : 1;
    }
    return () -> SparseOps.INSTANCE.convertToCoo(new int[] {n, n}, rows, cols, values);
  }

  /** The original may leave columns unsorted, so only the values' sum is compared. */
  private void timeSparse(String method, Supplier<SparseFloatTensor> body) {
    Supplier<float[]> sum = () -> {
      float[] values = body.get().values();
      return new float[] {
          (float) IntStream.range(0, values.length).mapToDouble(i -> Math.abs(values[i])).sum()};
    };
    report("SparseOps." + method + ", " + SIZES[size], 1, body::get, sum);
  }

  private void sparse() {
    SparseOps ops = SparseOps.INSTANCE;
    int n = pick(10, 2000, 100_000);
    int perRow = pick(2, 8, 8);
    timeSparse("convertToCoo", triplets(n, perRow, n));
    // The transpose sorts the columns, as the original's other methods need.
    SparseFloatTensor a = ops.transpose(triplets(n, perRow, n).get());
    SparseFloatTensor b = ops.transpose(triplets(n, perRow, n).get());
    timeSparse("add", () -> ops.add(a, b));
    timeSparse("sub", () -> ops.sub(a, b));
    timeSparse("times", () -> ops.times(a, b));
    timeSparse("matmul", () -> ops.matmul(a, b));
    timeSparse("transpose", () -> ops.transpose(a));
    int order = pick(10, 200, 1000);
    SparseFloatTensor left = ops.transpose(triplets(order, 2, 10).get());
    SparseFloatTensor right = ops.transpose(triplets(order, 3, 9).get());
    try {
      timeSparse("matdiv", () -> ops.matdiv(left, right));
    } catch (UnsatisfiedLinkError e) {
      System.err.println("These libraries have no matdiv.");
    }
  }

  public static void main(String[] arguments) {
    only = arguments[0];
    new Methods(0).scalars();
    for (int size = 0; size < SIZES.length; size++) {
      Methods methods = new Methods(size);
      methods.tensors();
      methods.images();
      methods.elementwise();
      methods.sparse();
    }
  }
}
