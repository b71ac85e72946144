package dev.sutler.server.api.route;

import dev.sutler.runtime.service.ApiToken;
import dev.sutler.runtime.service.NewToken;
import dev.sutler.runtime.service.Page;
import dev.sutler.schemas.api.NewTokenDocument;
import dev.sutler.schemas.api.TokenDocument;
import dev.sutler.schemas.api.TokenRequest;
import dev.sutler.server.api.http.ApiCall;
import dev.sutler.server.api.http.ApiReply;
import dev.sutler.server.api.http.ApiRoute;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.eclipse.jetty.http.HttpStatus;

/** The operations on tokens. */
final class TokenRoutes {
  private TokenRoutes() {}

  static List<ApiRoute> routes() {
    return List.of(
        ApiRoute.of("GET tokens", TokenRoutes::list, "limit", "after"),
        ApiRoute.of("POST tokens", TokenRoutes::create),
        ApiRoute.of("DELETE tokens/{name}", TokenRoutes::revoke),
        ApiRoute.of(
            "GET token",
            call -> ApiReply.json(document(call.services().tokens().own().orElseThrow()))));
  }

  private static ApiReply list(ApiCall call) {
    String after = call.query().after();
    int limit = call.query().limit();
    List<ApiToken> rest =
        call.services().tokens().list().stream()
            .filter(token -> after == null || token.name().compareTo(after) > 0)
            .toList();
    return PageReplies.of(
        rest.size() > limit
            ? new Page<>(rest.subList(0, limit), rest.get(limit - 1).name())
            : new Page<>(rest, null),
        TokenRoutes::document);
  }

  private static ApiReply create(ApiCall call) {
    TokenRequest request = TokenRequest.parse(call.json());
    Long seconds = request.lifetimeSeconds();
    NewToken made =
        call.services()
            .tokens()
            .create(
                request.name(),
                Set.copyOf(request.roles()),
                Objects.requireNonNullElse(request.stacks(), List.of("*")),
                seconds == null ? null : Duration.ofSeconds(seconds));
    return ApiReply.json(
        HttpStatus.CREATED_201, new NewTokenDocument(document(made.token()), made.secret()));
  }

  private static ApiReply revoke(ApiCall call) {
    call.services().tokens().revoke(call.segment("name"));
    return ApiReply.empty(HttpStatus.NO_CONTENT_204);
  }

  private static TokenDocument document(ApiToken token) {
    return new TokenDocument(
        token.name(),
        List.copyOf(token.roles()),
        token.stacks(),
        token.createdAt(),
        token.createdBy(),
        token.expiresAt());
  }
}
