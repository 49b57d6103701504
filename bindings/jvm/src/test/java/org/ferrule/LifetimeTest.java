package org.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.Executable;

class LifetimeTest extends Scoped {
  private static void assertClosed(String kind, Executable use) {
    assertRefused(IllegalStateException.class, "this " + kind + " is closed", use);
  }

  @Test
  void useAfterCloseIsAnException() {
    Tensor x = vector(1, 2);
    Call call = Calls.exp(x);
    Plan plan = call.plan();
    Vjp y = call.vjp();
    Tensor view = x.flip(0);
    x.getShape();
    for (int i = 0; i < 2; i++) {
      x.close();
      plan.close();
      y.close();
    }
    assertClosed("tensor", x::getShape);
    assertClosed("tensor", call::run);
    assertClosed("tensor", y.getResult()::toFloatArray);
    assertClosed("plan", () -> plan.run(view));
    assertClosed("pullback", () -> y.pullback(view));
    assertEquals("Tensor(closed)", x.toString());
    assertElements(view, 2, 1);
  }

  @Test
  void aScopeClosesWhatIsNotKept() {
    Tensor kept;
    Tensor dropped;
    try (Scope outer = Scope.open()) {
      Vjp y;
      Plan plan;
      try (Scope inner = Scope.open()) {
        dropped = vector(2);
        y = inner.keep(Calls.square(dropped).vjp());
        plan = inner.keep(Calls.square(dropped).plan());
        for (int i = 0; i < 200; i++) {
          vector(i).close();
        }
      }
      assertTrue(dropped.isClosed());
      kept = outer.keep(y.pullback(y.getResult()).get(0));
      dropped = plan.run(kept);
      Scope.open(); // Forgotten, so the outer one closes it.
      Tensor innermost = vector(1);
      outer.close();
      assertTrue(innermost.isClosed() && y.getResult().isClosed());
      assertClosed("scope", () -> outer.keep(innermost));
    }
    assertTrue(dropped.isClosed());
    assertElements(kept, 16);
  }

  @Test
  void tensorsCanLeaveSeveralScopesAtOnce() {
    List<Tensor> kept;
    Tensor escaped;
    try (Scope outermost = Scope.open()) {
      try (Scope outer = Scope.open(); Scope inner = Scope.open()) {
        kept = outer.keep(List.of(vector(1), vector(2)));
        escaped = Scope.escape(vector(3));
      }
      assertElements(kept.get(1), 2);
    }
    assertTrue(kept.stream().allMatch(Tensor::isClosed));
    assertElements(escaped, 3);
  }

  @Test
  void aScopeBelongsToItsThread() {
    try (Scope scope = Scope.open()) {
      Tensor foreign = CompletableFuture.supplyAsync(() -> vector(1)).join();
      var failure =
          assertThrows(CompletionException.class, CompletableFuture.runAsync(scope::close)::join);
      assertInstanceOf(IllegalStateException.class, failure.getCause());
      scope.close();
      assertFalse(foreign.isClosed());
    }
  }

  @Test
  void closingDuringAnotherThreadsOpLetsThatFinish() throws InterruptedException {
    for (int round = 0; round < 30; round++) {
      Tensor x = Tensor.zeros(DType.FLOAT32, 1 << 20).plus(1);
      CountDownLatch running = new CountDownLatch(1);
      Runnable sumUntilClosed = () -> {
        while (true) {
          running.countDown();
          try (Tensor sum = Ops.sum(x)) {
            assertEquals(1 << 20, sum.item());
          }
        }
      };
      var other = CompletableFuture.runAsync(() -> assertClosed("tensor", sumUntilClosed::run));
      running.await();
      Thread.sleep(1);
      x.close();
      Ferrule.trimCache(); // A read of freed memory would now fault.
      other.join();
    }
  }

  /** Makes 2 GB of tensors in each of three ways, and prints the most that was held. */
  static final class Churn {
    public static void main(String[] arguments) throws IOException {
      for (int i = 0; i < 1500; i++) {
        if (i % 3 == 0) {
          Tensor.zeros(DType.FLOAT32, 1 << 20).close();
        } else if (i % 3 == 1) {
          try (Scope scope = Scope.open()) {
            Calls.relu(Tensor.zeros(DType.FLOAT32, 1 << 19)).vjp();
          }
        } else {
          Tensor.zeros(DType.FLOAT32, 1 << 20);
        }
      }
      System.out.println(Files.readString(Path.of("/proc/self/status")).split("VmHWM:")[1]);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void closedAndForgottenTensorsAreFreed() throws Exception {
    String log = ChildJvm.run(Map.of(), List.of(Churn.class.getName()));
    assertTrue(Long.parseLong(log.trim().split(" ")[0]) < 800_000, log);
  }

  /** Prints by how many kB the memory grows in a million calls, after some to settle down. */
  static final class Soak {
    private static long residentAfter(int roundsOfTenCalls) throws IOException {
      for (int round = 0; round < roundsOfTenCalls; round++) {
        try (Scope scope = Scope.open()) {
          Tensor a = sparse();
          Vjp y = Calls.matmul(a, Tensor.zeros(DType.FLOAT64, 3, 1 + round % 99)).vjp();
          Tensor transposed = Ops.transpose(y.pullback(y.getResult()).get(0));
          Tensor product = Calls.matmul(a, transposed).plan(0).run(transposed);
          assertEquals(0, Ops.sum(product).item());
          assertThrows(IllegalArgumentException.class, () -> Ops.matmul(a, a));
        }
      }
      String status = Files.readString(Path.of("/proc/self/status"));
      return Long.parseLong(status.split("VmRSS:")[1].trim().split(" ")[0]);
    }

    public static void main(String[] arguments) throws IOException {
      long before = residentAfter(20_000);
      System.out.println(residentAfter(100_000) - before);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aMillionMixedCallsHoldMemoryFlat() throws Exception {
    String log = ChildJvm.run(Map.of(),
        List.of(
            "-Xms32m", "-Xmx32m", "-XX:+AlwaysPreTouch", "-XX:+UseSerialGC", Soak.class.getName()));
    assertTrue(Long.parseLong(log.trim()) < 2000, log);
  }

  @Test
  void theJarLoadsOnAnotherVersionOfItsSystem() throws Exception {
    String log = ChildJvm.run(Map.of(), List.of(OnAnotherVersion.class.getName()));
    assertEquals(Ferrule.getVersion(), log.trim());
  }

  static final class OnAnotherVersion {
    public static void main(String[] arguments) {
      System.setProperty("os.name", System.getProperty("os.name") + " 11");
      System.out.println(Ferrule.getVersion());
    }
  }

  @Test
  void theJniCheckHasNoComplaint() throws Exception {
    String log = ChildJvm.run(Map.of(),
        List.of("-Dferrule.root=" + System.getProperty("ferrule.root"), ChildJvm.class.getName(),
            TensorTest.class.getName(), CallTest.class.getName()));
    assertTrue(log.contains(" 0 failed"), log);
  }
}
