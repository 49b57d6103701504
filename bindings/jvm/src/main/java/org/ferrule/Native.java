package org.ferrule;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The native library. Its methods take no null, and only handles that are acquired. */
final class Native {
  static {
    load();
  }

  private Native() {}

  private static void load() {
    String name = System.mapLibraryName("ferrule_jni");
    // The file's name tells the system, of which os.name would also tell the version.
    String resource = System.getProperty("os.arch") + "/" + name;
    try (InputStream packed = Native.class.getResourceAsStream(resource)) {
      if (packed == null) {
        throw new UnsatisfiedLinkError(
            "this Ferrule jar has no native library " + resource + "; build it on this platform");
      }
      // The file is written in place, so that it keeps the permissions of a temporary one.
      Path file = Files.createTempFile("ferrule", name);
      try {
        try (OutputStream out = Files.newOutputStream(file)) {
          packed.transferTo(out);
        }
        System.load(file.toAbsolutePath().toString());
      } finally {
        if (!file.toFile().delete()) {
          file.toFile().deleteOnExit();
        }
      }
    } catch (IOException e) {
      throw(UnsatisfiedLinkError) new UnsatisfiedLinkError(
          "cannot unpack Ferrule into java.io.tmpdir: " + e)
          .initCause(e);
    }
  }

  /** Text for a C string, which a NUL would cut short. */
  static byte[] utf8(String text) {
    if (text.isEmpty() || text.indexOf(0) >= 0) {
      throw new IllegalArgumentException("got '" + text + "', expected a name with no NUL");
    }
    return text.getBytes(StandardCharsets.UTF_8);
  }

  static native void free(long handle);

  static native long zeros(int dtype, long[] shape);

  static native long scalar(double value, int dtype);

  static native long real(double value);

  static native long integer(long value);

  static native long fromArray(Object elements, int dtype, long[] shape);

  static native void toArray(long tensor, Object elements, int dtype);

  static native long csr(long values, long indices, long indptr, long[] shape);

  static native long[] describe(long tensor);

  static native long indptr(long tensor);

  static native long indices(long tensor);

  static native long reshape(long tensor, long[] shape);

  static native long broadcastTo(long tensor, long[] shape);

  static native long permute(long tensor, int[] axes);

  static native long slice(long tensor, int axis, long start, long stop, long step);

  static native long flip(long tensor, int axis);

  static native long read(byte[] path, int dtype) throws IOException;

  static native void write(long tensor, byte[] path) throws IOException;

  static native long run(long[] call);

  static native long[] runAll(long[] call);

  static native void into(long[] call, long out);

  static native long plan(long[] call, int[] constant);

  static native long[] vjp(long[] call, int[] wrt);

  static native long[] pullback(long pullback, long[] cotangents);

  static native long gather(long[] tensors);

  static native long[] grad(
      TensorFunction function, long[] arguments, int[] wrt, boolean withValue);

  static native long[] functionVjp(TensorFunction function, long[] arguments, int[] wrt);

  static native long[] jvp(TensorFunction function, long[] arguments, long[] tangents);

  static native long compile(int[] constant);

  static native long[] replay(long compiled, TensorFunction function, long[] arguments);

  static native String program(
      long compiled, TensorFunction function, long[] arguments, boolean withTimes);

  static native String version();

  static native int threads();

  static native void setThreads(int threads);

  static native String backends();

  static native void setBackends(byte[] list);

  static native boolean isStrict();

  static native void setStrict(boolean strict);

  static native String usableBackends();

  static native String lastBackend();

  static native double[] lastResiduals();

  static native String doctor();

  static native void trimCache();

  static native long bytesInUse();

  static native long memoryLimit();
}
