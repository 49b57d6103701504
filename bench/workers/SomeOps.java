import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import org.ferrule.Ops;
import org.ferrule.Tensor;

/** Times a sample of ops on the operands in a folder, for bench/every_op/languages.py. */
public final class SomeOps {
  private static final long WARM_UP_NANOS = 300_000_000; // For the JIT compiler.
  private static final int SAMPLES = 21;

  private final Path folder;

  private SomeOps(Path folder) {
    this.folder = folder;
  }

  private void time(String op, int inputs, Function<Tensor[], Tensor> work) throws IOException {
    Tensor[] x = new Tensor[inputs];
    for (int i = 0; i < inputs; ++i) x[i] = Tensor.read(folder.resolve(op + "." + i + ".npy"));
    long calls = 0;
    for (long end = System.nanoTime() + WARM_UP_NANOS; System.nanoTime() < end; ++calls) {
      work.apply(x).close();
    }
    calls = calls / 300 + 1;
    double[] seconds = new double[SAMPLES];
    for (int sample = 0; sample < SAMPLES; ++sample) {
      long start = System.nanoTime();
      for (long i = 0; i < calls; ++i) work.apply(x).close();
      seconds[sample] = (System.nanoTime() - start) * 1e-9 / calls;
    }
    Arrays.sort(seconds);
    System.out.println(op + "\t" + seconds[SAMPLES / 2]);
    work.apply(x).write(folder.resolve(op + ".values.npy"));
  }

  public static void main(String[] arguments) throws IOException {
    SomeOps ops = new SomeOps(Path.of(arguments[0]));
    ops.time("exp", 1, x -> Ops.exp(x[0]));
    ops.time("floor", 1, x -> Ops.floor(x[0]));
    ops.time("add", 2, x -> Ops.add(x[0], x[1]));
    ops.time("sum", 1, x -> Ops.sum(x[0], 1));
    ops.time("cumsum", 1, x -> Ops.cumsum(x[0], 1));
    ops.time("sort", 1, x -> Ops.sort(x[0]));
    ops.time("softmax", 1, x -> Ops.softmax(x[0]));
    ops.time("take_along_axis", 2, x -> Ops.takeAlongAxis(x[0], x[1]));
    ops.time("linear", 3, x -> Ops.linear(x[0], x[1], x[2]));
  }
}
