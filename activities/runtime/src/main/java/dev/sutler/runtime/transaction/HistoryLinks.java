package dev.sutler.runtime.transaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.runtime.document.RunRecord;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/**
 * Makes links to runs in the Temporal UI.
 *
 * @param uiUrl the UI's address without a final slash; null if there is no UI
 */
public record HistoryLinks(@Nullable String uiUrl, String namespace) {
  public static final HistoryLinks NONE = new HistoryLinks(null, "default");

  public @Nullable String to(RunRecord run) {
    return uiUrl == null
        ? null
        : "%s/namespaces/%s/workflows/%s/%s/history"
            .formatted(uiUrl, segment(namespace), segment(run.id()), segment(run.executionId()));
  }

  private static String segment(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
