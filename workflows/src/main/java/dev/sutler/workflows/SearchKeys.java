package dev.sutler.workflows;

import io.temporal.common.SearchAttributeKey;
import java.util.List;

/** The search attributes of runs. A namespace must have them registered, all as Keyword. */
public final class SearchKeys {

  public static final SearchAttributeKey<String> STACK =
      SearchAttributeKey.forKeyword("SutlerStack");

  /** A run's phase while it is open, and its status once it has ended. */
  public static final SearchAttributeKey<String> PHASE =
      SearchAttributeKey.forKeyword("SutlerPhase");

  public static final SearchAttributeKey<String> ACTOR =
      SearchAttributeKey.forKeyword("SutlerActor");

  public static final SearchAttributeKey<String> CORRELATION_ID =
      SearchAttributeKey.forKeyword("SutlerCorrelationId");

  public static final List<SearchAttributeKey<String>> ALL =
      List.of(STACK, PHASE, ACTOR, CORRELATION_ID);

  /** What the columns of Temporal's SQL visibility stores hold. */
  private static final int LONGEST_KEYWORD = 255;

  private SearchKeys() {}

  static String fit(String value) {
    return value
        .codePoints()
        .filter(character -> !Character.isISOControl(character))
        .limit(LONGEST_KEYWORD)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }
}
