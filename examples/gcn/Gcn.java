import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ferrule.Calls;
import org.ferrule.Compiled;
import org.ferrule.DType;
import org.ferrule.Functions;
import org.ferrule.Ops;
import org.ferrule.Scope;
import org.ferrule.Tensor;

/**
 * The graph convolutional network of Kipf and Welling (ICLR 2017), with the paper's settings:
 * logits = A relu(A X W1) W2, where the adjacency A and the features X are sparse.
 */
public final class Gcn {
  private static final int HIDDEN_UNITS = 16;
  private static final double DROPOUT = 0.5;
  private static final double LEARNING_RATE = 0.01;
  private static final double WEIGHT_DECAY = 5e-4; // Of the first layer only.
  private static final int EPOCHS = 200;

  /** A weight matrix, with Adam's two running averages. */
  private record Weights(Tensor values, Tensor m, Tensor v) {
    /** Uniform, as Glorot and Bengio (2010) scale it. */
    static Weights random(long inputs, long outputs, Random random) {
      double limit = Math.sqrt(6.0 / (inputs + outputs));
      double[] elements = random.doubles(inputs * outputs, -limit, limit).toArray();
      return new Weights(Ops.astype(Tensor.of(elements, inputs, outputs), DType.FLOAT32),
          Tensor.zeros(DType.FLOAT32, inputs, outputs),
          Tensor.zeros(DType.FLOAT32, inputs, outputs));
    }

    void step(Tensor gradient, Tensor step, double decay) {
      Calls.adamStep(values, gradient, m, v, step).lr(LEARNING_RATE).weightDecay(decay).run();
    }
  }

  private final Tensor a;
  private final Tensor x;
  private final Tensor labels;
  private final Weights first;
  private final Weights second;

  private Gcn(Path folder) throws IOException {
    Tensor edges = matrix(folder, "adjacency.mtx");
    long nodes = edges.getShape()[0];
    Tensor diagonal = Tensor.of(IntStream.range(0, (int) nodes).toArray());
    Tensor ones = Tensor.scalar(1, DType.FLOAT32).broadcastTo(nodes);
    Tensor looped = edges.plus(Ops.cooToCsr(diagonal, diagonal, ones, nodes, nodes));
    Tensor scales = Ops.rsqrt(rowSums(looped));
    a = looped.times(scales).times(scales.permute(1, 0));

    Tensor features = matrix(folder, "features.mtx");
    x = features.times(Ops.reciprocal(Ops.maximum(rowSums(features), 1e-30)));

    labels = Tensor.read(folder.resolve("labels.npy"), DType.INT64);
    Random random = new Random(0);
    first = Weights.random(x.getShape()[1], HIDDEN_UNITS, random);
    second = Weights.random(HIDDEN_UNITS, (long) Ops.max(labels).item() + 1, random);
  }

  private static Tensor matrix(Path folder, String name) throws IOException {
    Path compressed = folder.resolve(name + ".gz");
    return Tensor.read(Files.exists(compressed) ? compressed : folder.resolve(name), DType.FLOAT32);
  }

  /** Of the magnitudes, as a column. */
  private static Tensor rowSums(Tensor matrix) {
    return Ops.sum(Ops.withValues(matrix, Ops.abs(Ops.values(matrix))), 1).reshape(-1, 1);
  }

  /** One matmul serves for sparse and dense operands alike. */
  private Tensor logits(Tensor w1, Tensor w2, double dropout, Tensor seed) {
    Tensor someX = Ops.withValues(x, Ops.dropout(Ops.values(x), dropout, seed));
    Tensor hidden = Ops.relu(Ops.matmul(a, Ops.matmul(someX, w1)));
    return Ops.matmul(a, Ops.matmul(Ops.dropout(hidden, dropout, seed.plus(1)), w2));
  }

  /** One step on these nodes, which returns their loss. */
  private List<Tensor> train(Tensor nodes, Tensor step, Tensor seed) {
    Function<List<Tensor>, Tensor> loss = w -> {
      Tensor all = logits(w.get(0), w.get(1), DROPOUT, seed);
      return Ops.crossEntropy(Calls.take(all, nodes).axis(0).run(), Ops.take(labels, nodes));
    };
    List<Tensor> found = Functions.valueAndGrad(loss, 0, 1).call(first.values, second.values);
    first.step(found.get(1), step, WEIGHT_DECAY);
    second.step(found.get(2), step, 0);
    return found.subList(0, 1);
  }

  private double accuracy(Tensor nodes) {
    try (Scope scope = Scope.open()) {
      Tensor guesses = Ops.argmax(logits(first.values, second.values, 0, Tensor.number(0)), 1);
      Tensor right = Ops.take(Ops.equal(guesses, labels), nodes);
      return Ops.mean(Ops.astype(right, DType.FLOAT64)).item();
    }
  }

  public static void main(String[] arguments) {
    if (arguments.length != 1 || arguments[0].startsWith("-")) {
      System.err.println("""
          usage: java -cp FERRULE_JAR Gcn.java GRAPH_DIR

          The folder holds adjacency.mtx and features.mtx (sparse, in the coordinate format),
          labels.npy (a class for each node), and train.npy, val.npy and test.npy (node numbers).\
          """);
      System.exit(2);
    }
    Path folder = Path.of(arguments[0]);
    try (Scope scope = Scope.open()) {
      Gcn network = new Gcn(folder);
      Tensor train = Tensor.read(folder.resolve("train.npy"));
      Tensor val = Tensor.read(folder.resolve("val.npy"));
      Tensor test = Tensor.read(folder.resolve("test.npy"));
      // It is recorded in the first epoch. The numbers that change are its arguments.
      Compiled step = Functions.compile(given -> network.train(train, given.get(0), given.get(1)));
      for (int epoch = 1; epoch <= EPOCHS; epoch++) {
        double loss = step.call(Tensor.number(epoch), Tensor.number(2 * epoch)).get(0).item();
        if (!Double.isFinite(loss)) {
          throw new IllegalArgumentException("the loss is not finite; check the graph for NaN");
        }
        if (epoch % 20 == 0) {
          System.err.printf("epoch %3d  training loss %.3f  validation accuracy %.3f%n", epoch,
              loss, network.accuracy(val));
        }
      }
      System.out.printf(Locale.ROOT, "test accuracy %.3f%n", network.accuracy(test));
    } catch (IOException | IllegalArgumentException e) {
      System.err.println("Gcn: " + e.getMessage());
      System.exit(1);
    }
  }
}
