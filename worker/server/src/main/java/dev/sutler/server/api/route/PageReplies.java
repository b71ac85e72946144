package dev.sutler.server.api.route;

import dev.sutler.runtime.service.Page;
import dev.sutler.schemas.api.PageDocument;
import dev.sutler.server.api.http.ApiReply;
import java.util.function.Function;

/** Answers with a part of a list. */
final class PageReplies {
  private PageReplies() {}

  static <T, D> ApiReply of(Page<T> page, Function<T, D> document) {
    return ApiReply.json(
        new PageDocument<>(page.items().stream().map(document).toList(), page.next()));
  }
}
