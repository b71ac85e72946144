package dev.sutler.base.http;

/** A proxy's variable or {@code SSL_CERT_FILE} cannot be used. The message is for the user. */
public final class NetworkSettingException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NetworkSettingException(String message) {
    super(message);
  }

  NetworkSettingException(String message, Throwable cause) {
    super(message, cause);
  }
}
