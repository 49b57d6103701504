package org.ferrule.diffkt;

import static org.ferrule.diffkt.Data.assertRefused;
import static org.ferrule.diffkt.Data.floats;
import static org.ferrule.diffkt.Data.ints;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.diffkt.external.Gpu;
import org.ferrule.ChildJvm;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lives of handles, bad arguments, and the choice of device. */
class GpuHandlesTest {
  private static final Gpu GPU = Gpu.INSTANCE;

  @BeforeAll
  static void requireDevice() {
    ChildJvm.requireBackend("opencl");
  }

  @Test
  void memoryIsCountedOnceAndLivesAsLongAsItsLastUser() {
    long before = GPU.getAllocatedBytes();
    long x = GPU.zeros(ints(10, 25));
    long[] view = GPU.reshape(x, ints(250));
    assertEquals(before + 1000, GPU.getAllocatedBytes());
    long[] relu = GPU.relu(view[1]);
    for (long handle : new long[] {x, view[0], view[1], relu[0]}) {
      GPU.deleteHandle(handle);
    }
    assertEquals(before + 2000, GPU.getAllocatedBytes());
    GPU.deleteHandle(relu[1]);
    assertEquals(before, GPU.getAllocatedBytes());
  }

  @Test
  void anyThreadDeletesInAnyOrderWhileOthersWork() {
    long before = GPU.getAllocatedBytes();
    IntStream.range(0, 8).parallel().forEach(seed -> {
      List<Long> handles = new ArrayList<>(List.of(GPU.putFloatTensor(ints(2), floats(seed, 1))));
      long y = handles.get(0);
      for (int step = 0; step < 10; step++) {
        long[] sum = GPU.add(y, y);
        Arrays.stream(sum).forEach(handles::add);
        y = sum[2];
      }
      handles.remove(handles.size() - 1);
      Collections.shuffle(handles, Data.random(seed));
      handles.parallelStream().forEach(GPU::deleteHandle);
      assertArrayEquals(floats(1024 * seed, 1024), GPU.getFloatData(y));
      GPU.deleteHandle(y);
    });
    assertEquals(before, GPU.getAllocatedBytes());
  }

  @Test
  void badArgumentsThrowAndChangeNothing() {
    long x = GPU.zeros(ints(2, 3));
    long images = GPU.zeros(ints(1, 2, 2, 3));
    long three = GPU.putFloatTensor(ints(3), floats(1, 2, 3));
    long[] relu = GPU.relu(x);
    long gone = GPU.zeros(ints());
    GPU.deleteHandle(gone);
    assertRefused("no handle or was deleted", () -> GPU.deleteHandle(gone));
    assertRefused("Gpu.times: argument 'rhs': got 0, which is no handle", () -> GPU.times(x, 0));
    assertRefused("got null", () -> GPU.putFloatTensor(ints(1), null));
    assertRefused("expected at least 4", () -> GPU.putFloatTensor(ints(2, 2), floats(1)));
    assertRefused("not negative", () -> GPU.zeros(ints(-1)));
    assertRefused("Gpu.matmul: ", () -> GPU.matmul(x, x));
    assertRefused("Gpu.isub: ", () -> GPU.isub(three, x));
    assertRefused("read-only", () -> GPU.isub(GPU.broadcastTo(three, ints(2, 3))[1], x));
    assertRefused("axis", () -> GPU.sum(x, ints(2), false));
    assertRefused("Gpu.reshape: ", () -> GPU.reshape(x, ints(5)));
    assertRefused("no result of sum", () -> GPU.sumGrad(x, x, relu[1]));
    assertRefused("got shape [3], expected the result's", () -> GPU.reluGrad(three, x, relu[1]));
    assertRefused("expected four extents", () -> GPU.maxPool(x, 1, 1));
    assertRefused("Gpu.avgPool: ", () -> GPU.avgPool(images, 0, 1));
    assertRefused("two numbers", () -> GPU.conv2d(images, images, ints(1), ints(0, 0, 0, 0)));
    assertRefused(
        "leaves nothing", () -> GPU.conv2d(images, images, ints(1, 1), ints(-2, 9, 0, 0)));
    for (float label : floats(-1, 3, Float.NaN)) {
      long labels = GPU.putFloatTensor(ints(2), floats(0, label));
      assertRefused("expected a class in [0, 3)", () -> GPU.nllLoss(x, labels));
    }
    assertRefused("'runningVariance'", () -> GPU.batchNorm2d(images, x, three, x, 0.5f));
    assertRefused(
        OutOfMemoryError.class, "out of memory on ", () -> GPU.zeros(ints(1 << 22, 1 << 22)));
    assertArrayEquals(floats(1, 2, 3), GPU.getFloatData(three));
  }

  /** Prints a sum, or why there is none. */
  static final class Once {
    private Once() {}

    public static void main(String[] none) {
      try {
        long x = GPU.putFloatTensor(ints(2), floats(1, 2));
        System.out.println(Arrays.toString(GPU.getFloatData(GPU.add(x, x)[2])));
      } catch (IllegalStateException e) {
        System.out.println(e);
      }
    }
  }

  @Test
  void theSettingsChooseTheRuntime(@TempDir Path empty) throws Exception {
    List<String> once = List.of(Once.class.getName());
    String log = ChildJvm.run(
        Map.of("FERRULE_BACKENDS", "native,opencl", "FERRULE_STRICT", "1", "FERRULE_LOG", "info"),
        once);
    assertTrue(log.contains("add: ran on opencl") && log.contains("[2.0, 4.0]"), log);
    String nowhere = empty.toString();
    log = ChildJvm.run(Map.of("FERRULE_CUDA_PATH", nowhere, "FERRULE_HIP_PATH", nowhere,
                           "FERRULE_OPENCL_PATH", nowhere),
        once);
    assertTrue(log.contains("IllegalStateException: Gpu.putFloatTensor: no device is usable"), log);
    assertTrue(log.contains("FERRULE_HIP_PATH is"), log);
  }

  /** The JVM stops threads for a collection by making them fault. */
  static final class Busy {
    static volatile Object garbage;

    private Busy() {}

    public static void main(String[] none) throws InterruptedException {
      for (int i = 0; i < 4; i++) {
        Thread thread = new Thread(() -> {
          for (long sum = 0;; garbage = sum) {
            for (long j = 0; j < 1_000_000; j++) {
              sum += j ^ sum;
            }
            garbage = new byte[4 << 20];
          }
        });
        thread.setDaemon(true);
        thread.start();
      }
      Thread.sleep(500);
      Once.main(none);
    }
  }

  @Test
  void aKernelCompilesWhileOtherThreadsFault(@TempDir Path cache) throws Exception {
    String log =
        ChildJvm.run(Map.of("FERRULE_KERNEL_CACHE", "off", "POCL_CACHE_DIR", cache.toString()),
            List.of("-Xmx128m", "-XX:TieredStopAtLevel=4", Busy.class.getName()));
    assertTrue(log.contains("[2.0, 4.0]"), log);
  }

  @Test
  void allMethodsPassTheJniCheck() throws Exception {
    assertTrue(ChildJvm.test(Map.of(), GpuMethodsTest.class).contains(" 0 failed"));
  }
}
