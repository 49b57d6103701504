package org.ferrule.diffkt;

import static org.ferrule.diffkt.Data.ints;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.diffkt.DimData;
import org.diffkt.Shape;
import org.diffkt.SparseFloatTensor;
import org.diffkt.external.Dnnl;
import org.diffkt.external.External;
import org.diffkt.external.SparseOps;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each method gets valid arguments with one or two spoiled: it returns, or throws its own type. */
class SpoiledArgumentsTest {
  private static final int[] ODD = {
      0, 1, 2, 3, -1, -2, 5, 257, 65536, Integer.MAX_VALUE, Integer.MIN_VALUE};

  static Stream<Method> methods() {
    return Stream.of(Dnnl.class, External.class, SparseOps.class)
        .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
        .filter(method -> Modifier.isNative(method.getModifiers()));
  }

  /** The arguments that are ints, or arrays of them, in their order. */
  private static List<Object> integersOf(Method method, Random random) {
    int[] x = {2, 4, 4, 2};
    int[] y = {2, 2, 2, 2};
    int[] steps = Data.strides(x);
    return switch (method.getName()) {
      case "add", "sub" -> List.of(x, steps, steps, 0, 0);
      case "matmul" -> List.of(y, steps, 0, y, steps, 0);
      case "linear" -> List.of(x, steps, 0);
      case "reduceSum" -> List.of(ints(2, 1, 4, 1), x);
      case "conv2d" -> List.of(y, x, y, 2, 2, 0, 1, 0, 1);
      case "conv2dGradImage" -> List.of(x, y, y, 2, 2, 0, 1, 0, 1);
      case "conv2dGradFilter" -> List.of(y, y, x, 2, 2, 0, 1, 0, 1);
      case "avgPool", "maxPool" -> List.of(y, x, 2, 2);
      case "avgPoolGrad", "maxPoolGrad" -> List.of(x, y, 2, 2);
      case "convertToCoo" ->
        List.of(ints(4, 4), random.ints(64, 0, 4).toArray(), random.ints(64, 0, 4).toArray());
      default -> method.getDeclaringClass() == External.class ? List.of(2, 64) : List.of(x, 1);
    };
  }

  private static Object[] validArguments(Method method, Random random) {
    var integers = integersOf(method, random).iterator();
    boolean isStack = !method.getName().equals("matdiv") && random.nextBoolean();
    DimData diagonal = new DimData(ints(0, 1), ints(0, 1, 2));
    List<Object> arguments = new ArrayList<>();
    for (Class<?> type : method.getParameterTypes()) {
      if (type == int.class || type == int[].class) {
        arguments.add(integers.next());
      } else if (type == SparseFloatTensor.class) {
        arguments.add(new SparseFloatTensor(new Shape(isStack ? ints(2, 2, 2) : ints(2, 2)),
            new float[] {1, 2}, isStack ? List.of(diagonal, diagonal) : List.of(diagonal)));
      } else {
        arguments.add(type == float.class ? 1f : Array.newInstance(type.getComponentType(), 64));
      }
    }
    return arguments.toArray();
  }

  private static Object spoiled(Object value, Random random) {
    int odd = ODD[random.nextInt(ODD.length)];
    if (value instanceof Integer) {
      return odd;
    }
    if (value instanceof Float) {
      return (float) odd / random.nextInt(2);
    }
    if (value == null || random.nextInt(12) == 0) {
      return null;
    }
    if (value instanceof SparseFloatTensor tensor) {
      Object[] parts = {tensor.shape(), tensor.values(), tensor.dims()};
      int part = Math.min(random.nextInt(5), 2);
      parts[part] = spoiled(parts[part], random);
      return new SparseFloatTensor((Shape) parts[0], (float[]) parts[1], (List<?>) parts[2]);
    }
    if (value instanceof Shape shape) {
      Shape other = new Shape(shape.dims.length == 2 ? ints(2, 2) : ints(2, 2, 2));
      other.dims[random.nextInt(other.dims.length)] = Math.min(odd, 65536);
      return other;
    }
    if (value instanceof List<?> list) {
      List<Object> other = new ArrayList<>(list);
      int at = random.nextInt(list.size());
      other.set(at, spoiled(list.get(at), random));
      return other;
    }
    if (value instanceof DimData level) {
      return random.nextBoolean()
          ? new DimData((int[]) spoiled(level.inner(), random), level.outer())
          : new DimData(level.inner(), (int[]) spoiled(level.outer(), random));
    }
    int length = Array.getLength(value);
    if (value instanceof int[] items&& length > 0 && random.nextInt(4) > 0) {
      int[] other = items.clone();
      other[random.nextInt(length)] = length == 2 ? Math.min(odd, 65536) : odd; // Or gigabytes.
      return other;
    }
    Object other =
        Array.newInstance(value.getClass().getComponentType(), random.nextInt(length + 2));
    System.arraycopy(value, 0, other, 0, Math.min(length, Array.getLength(other)));
    return other;
  }

  @Test
  void thereAre39Methods() {
    assertEquals(39, methods().count());
  }

  @ParameterizedTest
  @MethodSource("methods")
  void noArgumentCrashesTheJvm(Method method) throws ReflectiveOperationException {
    Class<?> owner = method.getDeclaringClass();
    Object instance = owner.getField("INSTANCE").get(null);
    Random random = Data.random(method.toString().hashCode());
    method.invoke(instance, validArguments(method, random));
    int refused = 0;
    for (int round = 0; round < 400; round++) {
      Object[] arguments = validArguments(method, random);
      for (int change = 0; change <= round % 2; change++) {
        int at = random.nextInt(arguments.length);
        arguments[at] = spoiled(arguments[at], random);
      }
      try {
        method.invoke(instance, arguments);
      } catch (InvocationTargetException e) {
        Throwable cause = e.getCause();
        String context = cause + " for " + Arrays.deepToString(arguments);
        assertEquals(owner == SparseOps.class ? Error.class : IllegalArgumentException.class,
            cause.getClass(), context);
        assertTrue(cause.getMessage().matches(
                       owner.getSimpleName() + "." + method.getName() + ": .*got.*"),
            context);
        refused++;
      }
    }
    assertEquals(Modifier.isStatic(method.getModifiers()), refused == 0);
  }
}
