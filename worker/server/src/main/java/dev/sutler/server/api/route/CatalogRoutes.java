package dev.sutler.server.api.route;

import dev.sutler.runtime.service.CatalogEntry;
import dev.sutler.schemas.api.CatalogEntryDocument;
import dev.sutler.schemas.api.CatalogItem;
import dev.sutler.server.api.http.ApiCall;
import dev.sutler.server.api.http.ApiReply;
import dev.sutler.server.api.http.ApiRoute;
import java.util.List;

/** The operations under {@code catalog}. */
final class CatalogRoutes {
  private CatalogRoutes() {}

  static List<ApiRoute> routes() {
    return List.of(
        ApiRoute.of("GET catalog", CatalogRoutes::list, "limit", "after"),
        ApiRoute.of("GET catalog/{name}", CatalogRoutes::describe));
  }

  private static ApiReply list(ApiCall call) {
    return PageReplies.of(
        call.services().catalog().list(call.query().after(), call.query().limit()),
        CatalogItem::new);
  }

  private static ApiReply describe(ApiCall call) {
    CatalogEntry entry = call.services().catalog().describe(call.segment("name"));
    return ApiReply.json(
        new CatalogEntryDocument(entry.name(), entry.digest(), entry.variables(), entry.secrets()));
  }
}
