package org.diffkt.external;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads as DiffKt does: from the root of the class path, copied alone under another name. */
final class Libraries {
  private Libraries() {}

  static void load(String name) {
    String resource = System.mapLibraryName(name);
    try (InputStream packed = ClassLoader.getSystemResourceAsStream(resource)) {
      if (packed == null) {
        throw new UnsatisfiedLinkError(resource + " is not on the class path");
      }
      Path file = Files.createTempFile(resource, "");
      Files.write(file, packed.readAllBytes());
      file.toFile().deleteOnExit();
      System.load(file.toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
