package dev.sutler.schemas;

/** A request that cannot be used. The message names each field at fault, and no field's value. */
public final class InvalidRequestException extends IllegalArgumentException {

  private static final long serialVersionUID = 1L;

  public InvalidRequestException(String message) {
    super(message);
  }
}
