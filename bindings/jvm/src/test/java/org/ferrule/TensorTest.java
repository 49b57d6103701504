package org.ferrule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TensorTest extends Scoped {
  @Test
  void eachKindOfArrayComesBack() {
    assertArrayEquals(new float[] {1.5f, -2}, Tensor.of(new float[] {1.5f, -2}).toFloatArray());
    assertArrayEquals(new double[] {0.1}, Tensor.of(new double[] {0.1}).toDoubleArray());
    assertArrayEquals(new int[] {-1, 7}, Tensor.of(new int[] {-1, 7}).toIntArray());
    assertArrayEquals(new long[] {~0L >>> 1}, Tensor.of(new long[] {~0L >>> 1}).toLongArray());
    assertArrayEquals(new byte[] {-1}, Tensor.of(new byte[] {-1}).toByteArray());
    assertArrayEquals(new int[] {255}, Tensor.of(new byte[] {-1}).toIntArray());
    boolean[] truths = {true, false};
    assertArrayEquals(truths, Tensor.of(truths).toBooleanArray());
    assertArrayEquals(new float[0], Tensor.of(new float[0], 0, 3).toFloatArray());
  }

  @Test
  void anEmptyShapeHasRankZeroAndNoShapeIsAVector() {
    assertArrayEquals(new long[0], Tensor.of(new float[] {1}, new long[0]).getShape());
    assertArrayEquals(new long[] {1}, Tensor.of(new float[] {1}).getShape());
    assertThrows(IllegalArgumentException.class, () -> Tensor.of(new int[] {1, 2}, new long[0]));
  }

  @ParameterizedTest
  @EnumSource
  void eachDtypeIsKnownToTheLibrary(DType dtype) {
    assertEquals(dtype, Ops.astype(vector(1), dtype).getDtype());
    assertElements(Tensor.zeros(dtype, 2), 0, 0);
    assertEquals(1, Tensor.scalar(1, dtype).item());
    assertEquals(0, Tensor.scalar(1, dtype).getShape().length);
  }

  @Test
  void viewsShareTheirElements() {
    Tensor x = Tensor.of(new double[] {1, 2, 3, 4, 5, 6}, -1, 3);
    assertEquals("Tensor(float64 [2, 3])", x.toString());
    assertElements(x.permute(1, 0), 1, 4, 2, 5, 3, 6);
    assertElements(x.flip(-1), 3, 2, 1, 6, 5, 4);
    assertElements(x.reshape(6).slice(0, 1, -1, 2), 2, 4);
    assertElements(x.slice(1, 0, 1).broadcastTo(2, 2), 1, 1, 4, 4);
    Calls.copy(vector(8, 9).reshape(2, 1)).into(x.slice(1, 1, 2));
    assertElements(x, 1, 8, 3, 4, 9, 6);
  }

  @Test
  void csrArraysAreSortedAndSummed() {
    Tensor a = Tensor.csr(new float[] {1, 2, 3}, new int[] {2, 0, 2}, new int[] {0, 3, 3}, 2, 3);
    assertEquals("Tensor(float32 [2, 3], 2 stored)", a.toString());
    assertArrayEquals(new int[] {0, 2, 2}, a.indptr().toIntArray());
    assertArrayEquals(new long[] {0, 2}, a.indices().toLongArray());
    assertElements(Ops.values(a), 2, 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.mtx", "a b.mtx.gz", "é😀.mtx"})
  void aMatrixSurvivesAFile(String name, @TempDir Path folder) throws IOException {
    assumeTrue(name.charAt(0) == 'a' || System.getProperty("native.encoding").equals("UTF-8"));
    Path file = folder.resolve(name);
    assertRefused(IOException.class, name, () -> Tensor.read(file));
    sparse().write(file);
    assertEquals(file, Files.list(folder).findFirst().orElseThrow());
    assertElements(Tensor.read(file), 1, 0, 2, 0, 3, 0);
    assertEquals(DType.FLOAT32, Tensor.read(file, DType.FLOAT32).getDtype());
  }

  @Test
  void badArgumentsNameTheCause(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("bad.mtx"), "no header");
    assertRefused("bad.mtx", () -> Tensor.read(file));
    Path foreign = Path.of(URI.create("jrt:/java.base/a.mtx"));
    assertRefused(IOException.class, "jrt:", () -> Tensor.read(foreign));
    assertRefused("no view", () -> Tensor.of(new float[6], 2, 3).permute(1, 0).reshape(6));
    assertRefused("[2, 2]", () -> Tensor.of(new float[3], 2, 2));
    assertRefused("not negative", () -> Tensor.zeros(DType.BOOL, -1));
    assertRefused(
        "'indices'", () -> Tensor.csr(new float[1], new int[] {5}, new int[] {0, 1}, 1, 2));
    assertRefused("Ops.toDense", () -> sparse().toFloatArray());
    assertRefused("expected a sparse matrix", () -> vector(1).getNnz());
    assertRefused("got dtype float64", () -> vector(1).toIntArray());
    assertRefused("one element", () -> vector(1, 2).item());
    assertRefused("an array holds", () -> vector(1).broadcastTo(1L << 32).toFloatArray());
    assertThrows(ArithmeticException.class, () -> Tensor.of(new long[] {1L << 40}).toIntArray());
    assertThrows(NullPointerException.class, () -> vector(1).reshape((long[]) null));
    assertThrows(NullPointerException.class, () -> Tensor.of((float[]) null));
    assertRefused(
        OutOfMemoryError.class, "out of memory", () -> Tensor.zeros(DType.BOOL, 1L << 55));
  }
}
