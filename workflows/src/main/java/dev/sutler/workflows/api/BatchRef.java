package dev.sutler.workflows.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * One batch of one of a run's rollouts.
 *
 * @param batch counted from 1
 */
public record BatchRef(String runId, String rollout, int batch, int batches) {

  /** Stands in an answer's {@code planDigest}, and so keeps it from reaching any other wait. */
  public String digest() {
    try {
      byte[] name = (runId + "\n" + rollout + "\n" + batch).getBytes(UTF_8);
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(name));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256.", e);
    }
  }

  /** Such as "batch 2 of 5 of the rollout web". */
  public String title() {
    return "batch %d of %d of the rollout %s".formatted(batch, batches, rollout);
  }
}
