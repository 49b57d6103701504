package org.ferrule.diffkt;

import static org.ferrule.diffkt.Data.ints;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.diffkt.SparseFloatTensor;
import org.diffkt.external.Dnnl;
import org.diffkt.external.External;
import org.diffkt.external.SparseOps;
import org.ferrule.ChildJvm;
import org.ferrule.DType;
import org.ferrule.Ferrule;
import org.ferrule.Ops;
import org.ferrule.Tensor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What needs a JVM of its own: settings, the order of loading, and the collectors. */
class ProcessTest {
  private static final String LIBRARIES = System.getProperty("ferrule.libraries");
  private static final Class<?>[] SUITE = {DnnlTensorsTest.class, DnnlImagesTest.class,
      ExternalTest.class, SparseOpsTest.class, SpoiledArgumentsTest.class};

  @ParameterizedTest
  @CsvSource({"mkl, matmul add subtract transpose solve",
      "eigen, matmul add subtract multiply transpose coo_to_csr solve",
      "onednn, conv2d conv_transpose2d conv2d_filter_gradient avg_pool2d batch_norm_gradient relu "
          + "log_softmax_gradient sum",
      "reference, max_pool_places max_unpool where_positive batch_norm_gradient"})
  void allMethodsWorkOnAChosenBackEnd(String backend, String ops) throws Exception {
    ChildJvm.requireBackend(backend);
    String log = ChildJvm.test(Map.of("FERRULE_BACKENDS", backend, "FERRULE_ONEDNN_PATH", LIBRARIES,
                                   "FERRULE_LOG", "info"),
        SUITE);
    for (String op : ops.split(" ")) {
      assertTrue(log.contains("ferrule: " + op + ": ran on " + backend), op);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"baseline", "sse4", "avx2", "avx512"})
  void allMethodsWorkOnEachInstructionSet(String isa) throws Exception {
    String log = ChildJvm.test(Map.of("FERRULE_ISA", isa, "FERRULE_NUM_THREADS", "3"), SUITE);
    assertTrue(log.contains(" 0 failed"), log);
  }

  /** Prints what a relu and a division give. */
  static final class Once {
    public static void main(String[] arguments) {
      SparseFloatTensor two =
          SparseOps.INSTANCE.convertToCoo(ints(1, 1), ints(0), ints(0), new float[] {2});
      System.out.println("quotient " + SparseOps.INSTANCE.matdiv(two, two).values()[0]);
      try {
        Dnnl.INSTANCE.relu(ints(1), new float[1], new float[1]);
      } catch (IllegalArgumentException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  @Test
  void aPlugInInTheTemporaryFolderIsNotLoaded(@TempDir Path folder) throws Exception {
    ChildJvm.requireBackend("onednn");
    String plugIn = System.mapLibraryName("ferrule_onednn");
    Files.copy(Path.of(LIBRARIES, plugIn), folder.resolve(plugIn));
    String log = ChildJvm.run(Map.of("FERRULE_BACKENDS", "onednn", "FERRULE_STRICT", "1"),
        List.of("-Djava.io.tmpdir=" + folder, Once.class.getName()));
    assertTrue(log.contains("quotient 1.0"), log);
    assertTrue(log.contains("set FERRULE_ONEDNN_PATH to the folder"), log);
  }

  /** Runs large work in each library, in the order of the argument's digits. */
  static final class Sharing {
    private static final int COUNT = 1 << 22;

    private static long residentMegabytes() throws IOException {
      return Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ")[1]) >> 8;
    }

    /** The pool's workers are the threads that block this signal, as they do all. */
    private static long workers() throws IOException {
      long count = 0;
      try (Stream<Path> tasks = Files.list(Path.of("/proc/self/task"))) {
        for (Path task : tasks.toList()) {
          count += Files.readString(task.resolve("status")).contains("SigBlk:\tffff") ? 1 : 0;
        }
      }
      return count;
    }

    public static void main(String[] arguments) throws IOException {
      float[] x = new float[COUNT];
      int[] places = IntStream.range(0, COUNT).toArray();
      for (char library : arguments[0].toCharArray()) {
        switch (library) {
          case '0' -> External.INSTANCE.exp(x, x, COUNT);
          case '1' -> Dnnl.INSTANCE.reluGrad(ints(COUNT), x, x, x);
          case '2' -> SparseOps.INSTANCE.convertToCoo(ints(COUNT, COUNT), places, places, x);
          default -> Ops.exp(Tensor.zeros(DType.FLOAT32, 1 << 16)).close();
        }
      }
      if (!Ferrule.doctor().contains("\"OpenMP\"")) {
        assertEquals(3, workers());
      }
      // What SparseOps has left in the cache, the Java API's copy can free.
      long before = residentMegabytes();
      Ferrule.trimCache();
      assertTrue(before - residentMegabytes() >= 40);
      System.out.println("shared");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0123", "1320", "2013", "3210"})
  @EnabledOnOs(OS.LINUX)
  void theLibrariesShareOnePoolAndOneCache(String order) throws Exception {
    String log = ChildJvm.run(Map.of("FERRULE_NUM_THREADS", "4", "FERRULE_BACKENDS", "native"),
        List.of(Sharing.class.getName(), order));
    assertTrue(log.contains("shared"), log);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theyDoSoWithTheJavaApiAsAModule(@TempDir Path folder) throws Exception {
    String jar = folder.resolve("ferrule.jar").toString();
    String classes =
        Path.of(Ops.class.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    ToolProvider packer = ToolProvider.findFirst("jar").orElseThrow();
    assertEquals(0, packer.run(System.out, System.err, "-c0f", jar, "-C", classes, "org"));
    String log = ChildJvm.run(Map.of("FERRULE_NUM_THREADS", "4", "FERRULE_BACKENDS", "native"),
        List.of("-p", jar, "--add-modules=ferrule", "--enable-native-access=ferrule",
            Sharing.class.getName(), "0312"));
    assertTrue(log.contains("shared"), log);
  }

  /** Converts triplets while another thread spoils and mends an index. */
  static final class Race {
    public static void main(String[] arguments) {
      int n = 1 << 16;
      int[] places = IntStream.range(0, n).map(i -> n - 1 - i).toArray();
      Thread spoiler = new Thread(() -> {
        for (int i = 0; true; i++) {
          MethodHandles.arrayElementVarHandle(int[].class).setVolatile(places, 9, (i & 1) << 30);
        }
      });
      spoiler.setDaemon(true);
      spoiler.start();
      for (int round = 0; round < 300; round++) {
        try {
          SparseOps.INSTANCE.convertToCoo(ints(n, n), places, places, new float[n]);
        } catch (Error refusal) {
          assertTrue(refusal.getMessage().contains("index " + (1 << 30)), refusal.getMessage());
        }
      }
      System.out.println("alive");
    }
  }

  @Test
  void anIndexThatChangesDuringACallDoesNoHarm() throws Exception {
    String log = ChildJvm.run(Map.of(), List.of("-XX:-CheckJNICalls", Race.class.getName()));
    assertTrue(log.contains("alive"), log);
  }

  /** Threads that start at once, and call all three libraries while the heap is churned. */
  static final class Crowd {
    private static void work(int number) {
      int n = 96;
      for (int round = 0; round < 150; round++) {
        float value = number + round;
        float[] x = new float[n * n];
        Arrays.fill(x, value);
        float[] out = new float[n * n];
        float expected = value * value;
        switch ((number + round) % 3) {
          case 0 -> External.INSTANCE.times(x, x, out, n * n);
          case 1 -> {
            float[] identity = new float[n * n];
            IntStream.range(0, n).forEach(i -> identity[i * n + i] = value);
            int[] shape = {n, n};
            Dnnl.INSTANCE.matmul(shape, ints(n, 1), 0, shape, ints(1, n), 0, out, x, identity);
          }
          default -> {
            int[] places = IntStream.range(0, n * n).toArray();
            var diagonal = SparseOps.INSTANCE.convertToCoo(ints(n * n, n * n), places, places, x);
            out = SparseOps.INSTANCE.matmul(diagonal, diagonal).values();
          }
        }
        Arrays.fill(x, expected);
        assertArrayEquals(x, out);
      }
    }

    public static void main(String[] arguments) {
      CyclicBarrier start = new CyclicBarrier(8);
      List<CompletableFuture<Void>> workers = new ArrayList<>();
      for (int i = 0; i < start.getParties(); i++) {
        int number = i;
        Runnable body = () -> {
          assertDoesNotThrow(() -> start.await());
          work(number);
        };
        workers.add(CompletableFuture.runAsync(body, task -> new Thread(task).start()));
      }
      var all = CompletableFuture.allOf(workers.toArray(CompletableFuture<?>[] ::new));
      byte[][] garbage = new byte[64][];
      for (int i = 0; !all.isDone(); i++) {
        garbage[i % garbage.length] = new byte[1 << 16];
        if (i % 2000 == 0) {
          System.gc();
        }
      }
      all.join();
      System.out.println("all right");
    }
  }

  /** The JNI check hands out copies of arrays, so only without it can they move meanwhile. */
  @ParameterizedTest
  @CsvSource({"G1, +", "G1, -", "Parallel, -", "Serial, -"})
  void manyThreadsCallBesideABusyCollector(String collector, String check) throws Exception {
    String log = ChildJvm.run(Map.of(),
        List.of("-Xmx256m", "-XX:+Use" + collector + "GC", "-XX:" + check + "CheckJNICalls",
            Crowd.class.getName()));
    assertTrue(log.contains("all right"), log);
    assertFalse(log.contains("Exception"), log);
  }
}
