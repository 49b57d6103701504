package org.ferrule;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleTest extends Scoped {
  private static final Path ROOT = Path.of(System.getProperty("ferrule.root"));

  private static double accuracyOn(Path graph) throws Exception {
    String source = ROOT.resolve("examples/gcn/Gcn.java").toString();
    String log = ChildJvm.run(Map.of(), List.of(source, graph.toString()));
    return Double.parseDouble(log.split("test accuracy ")[1]);
  }

  @Test
  void theGraphNetworkLearnsCora() throws Exception {
    Path cora = ROOT.resolve("../shared/data/graphs/cora");
    assumeTrue(Files.exists(cora), "there is no ../shared");
    double accuracy = accuracyOn(cora);
    assertTrue(accuracy > 0.78, "" + accuracy);
  }

  /** Two rings. Only every other node has a feature, so the rest need their neighbours'. */
  @Test
  void theGraphNetworkLearnsFromNeighbours(@TempDir Path graph) throws Exception {
    int[] nodes = IntStream.range(0, 80).toArray();
    Tensor all = Tensor.of(nodes);
    Tensor next = Ops.roll(all, -2);
    Tensor ring = Ops.cooToCsr(all, next, vector(1).broadcastTo(80), 80, 80);
    ring.plus(Ops.transpose(ring)).write(graph.resolve("adjacency.mtx"));
    Tensor labels = Tensor.of(IntStream.of(nodes).map(i -> i % 2).toArray());
    Tensor shown = Tensor.of(IntStream.of(nodes).mapToDouble(i -> i / 2 % 2).toArray());
    Ops.cooToCsr(all, labels, shown, 80, 2).write(graph.resolve("features.mtx"));
    labels.write(graph.resolve("labels.npy"));
    all.slice(0, 0, 20).write(graph.resolve("train.npy"));
    all.slice(0, 20, 40).write(graph.resolve("val.npy"));
    all.slice(0, 40, 80).write(graph.resolve("test.npy"));
    assertTrue(accuracyOn(graph) == 1);
  }
}
