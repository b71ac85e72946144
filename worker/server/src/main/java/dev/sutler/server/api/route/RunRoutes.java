package dev.sutler.server.api.route;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.OrderedRun;
import dev.sutler.runtime.service.PlanService;
import dev.sutler.runtime.service.RunService;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Fields;
import dev.sutler.schemas.api.RunOrder;
import dev.sutler.server.api.http.ApiCall;
import dev.sutler.server.api.http.ApiReply;
import dev.sutler.server.api.http.ApiRoute;
import dev.sutler.server.api.log.LogStreams;
import java.util.List;
import org.eclipse.jetty.http.HttpStatus;

/** The operations under {@code runs}. */
record RunRoutes(RunDocuments documents, LogStreams logs, LargeDocuments large) {
  private static final int LONGEST_ID = 1000;

  List<ApiRoute> routes() {
    return List.of(
        ApiRoute.of("PUT runs/{id}", this::order),
        ApiRoute.of(
            "GET runs/{id}", call -> ApiReply.json(documents.whole(find(call), call.services()))),
        ApiRoute.of("GET runs/{id}/plan", this::plan, "format"),
        ApiRoute.of(
            "GET runs/{id}/log", call -> logs.reply(call, find(call)), "follow", "after", "offset"),
        ApiRoute.of("POST runs/{id}/approve", call -> answer(call, /* approved= */ true)),
        ApiRoute.of("POST runs/{id}/reject", call -> answer(call, /* approved= */ false)),
        ApiRoute.of("POST runs/{id}/cancel", RunRoutes::cancel));
  }

  private ApiReply order(ApiCall call) {
    String id = id(call);
    RunOrder order = RunOrder.parse(call.json());
    OrderedRun ordered = call.services().runs().order(order.kind(), id, order.request());
    return ApiReply.json(
        ordered.isNew() ? HttpStatus.CREATED_201 : HttpStatus.OK_200,
        documents.listed(ordered.run()));
  }

  private ApiReply plan(ApiCall call) {
    String id = id(call);
    PlanService plans = call.services().plans();
    boolean text =
        call.query()
            .choice("format", "json", "text")
            .map("text"::equals)
            .orElseGet(() -> call.prefers("text/plain", ApiReply.JSON));
    return large.inTurn(
        () ->
            text
                ? large.reply(ApiReply.TEXT, plans.text(id).getBytes(UTF_8))
                : large.reply(ApiReply.JSON, plans.json(id).getBytes(UTF_8)));
  }

  private static ApiReply answer(ApiCall call, boolean approved) {
    String id = id(call);
    Decision decision = Decision.parse(call.json());
    String key = call.header("Idempotency-Key");
    if (key != null && (key.isBlank() || key.length() > LONGEST_ID)) {
      throw ServiceException.refused(
          "An Idempotency-Key must have 1 to %d characters.".formatted(LONGEST_ID));
    }
    RunService runs = call.services().runs();
    if (key != null) {
      runs.answerOnce(id, approved, decision, key);
    } else if (approved) {
      runs.approve(id, decision);
    } else {
      runs.reject(id, decision);
    }
    return ApiReply.empty(HttpStatus.NO_CONTENT_204);
  }

  private static ApiReply cancel(ApiCall call) {
    Fields.of("body", call.json()).finish();
    call.services().runs().cancel(id(call));
    return ApiReply.empty(HttpStatus.ACCEPTED_202);
  }

  private static RunRecord find(ApiCall call) {
    String id = id(call);
    return call.services()
        .runs()
        .find(id)
        .orElseThrow(() -> ServiceException.notFound("There is no run %s.".formatted(id)));
  }

  private static String id(ApiCall call) {
    String id = call.segment("id");
    if (id.length() > LONGEST_ID || id.chars().anyMatch(Character::isISOControl)) {
      throw ServiceException.refused(
          "A run's id must be one line of at most %d characters.".formatted(LONGEST_ID));
    }
    return id;
  }
}
