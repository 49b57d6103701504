package org.ferrule;

/** No permitted back end takes the op. The message has the reason of each. */
public final class BackendException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BackendException(String message) {
    super(message);
  }
}
