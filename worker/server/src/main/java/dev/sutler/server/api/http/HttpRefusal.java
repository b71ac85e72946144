package dev.sutler.server.api.http;

/** A refusal that is HTTP's own, and so none of the services'. */
public final class HttpRefusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;

  public HttpRefusal(int status, String detail) {
    super(detail, null, false, false);
    this.status = status;
  }

  public int status() {
    return status;
  }
}
