package dev.sutler.server.health;

import dev.sutler.server.settings.SettingsException;
import dev.sutler.workflows.SearchKeys;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.MetadataUtils;
import io.temporal.api.enums.v1.IndexedValueType;
import io.temporal.api.operatorservice.v1.AddSearchAttributesRequest;
import io.temporal.api.operatorservice.v1.ListSearchAttributesRequest;
import io.temporal.api.operatorservice.v1.OperatorServiceGrpc;
import io.temporal.api.workflowservice.v1.CountWorkflowExecutionsRequest;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.api.workflowservice.v1.GetSystemInfoRequest;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc;
import io.temporal.common.SearchAttributeKey;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Asks Temporal whether a namespace can serve Sutler. It needs no right beyond that namespace,
 * which is all that a key for Temporal Cloud may have: gRPC's own health check is refused to such a
 * key.
 */
public final class TemporalNamespace {
  /** The first in which Update-With-Start, by which runs begin, is generally available. */
  private static final List<Integer> LEAST_VERSION = List.of(1, 28);

  private static final Pattern VERSION = Pattern.compile("v?(\\d{1,6})\\.(\\d{1,6})\\..*");
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final Channel channel;
  private final String name;

  /** The caller owns the connection. */
  public TemporalNamespace(WorkflowServiceStubs service, String name) {
    Metadata headers = new Metadata();
    // Temporal Cloud routes a call that has an API key by this header.
    headers.put(Metadata.Key.of("temporal-namespace", Metadata.ASCII_STRING_MARSHALLER), name);
    this.channel =
        ClientInterceptors.intercept(
            service.blockingStub().getChannel(),
            MetadataUtils.newAttachHeadersInterceptor(headers));
    this.name = name;
  }

  /**
   * Whether the server knows the namespace.
   *
   * @throws StatusRuntimeException if it does not, or does not answer
   */
  public boolean exists() {
    return workflows()
        .describeNamespace(DescribeNamespaceRequest.newBuilder().setNamespace(name).build())
        .hasNamespaceInfo();
  }

  /**
   * Registers the search attributes that are missing, without which a run would hang.
   *
   * @throws SettingsException if that is not allowed, or the server is too old
   */
  public void prepare() {
    refuseOldServer();
    List<String> all = SearchKeys.ALL.stream().map(SearchAttributeKey::getName).toList();
    if (refusesSearchBy(all)) {
      register(all.stream().filter(key -> refusesSearchBy(List.of(key))).toList());
    }
  }

  private void refuseOldServer() {
    String version =
        workflows().getSystemInfo(GetSystemInfoRequest.getDefaultInstance()).getServerVersion();
    Matcher parts = VERSION.matcher(version);
    if (parts.matches()) {
      int[] found = {Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))};
      if (Arrays.compare(found, new int[] {LEAST_VERSION.get(0), LEAST_VERSION.get(1)}) < 0) {
        throw new SettingsException(
            "The Temporal server has version %d.%d, and Sutler needs %d.%d or later. Upgrade the server."
                .formatted(found[0], found[1], LEAST_VERSION.get(0), LEAST_VERSION.get(1)));
      }
    }
  }

  /** A search, since Temporal Cloud lets no namespace key list the attributes. */
  private boolean refusesSearchBy(List<String> keys) {
    String query = keys.stream().map(key -> key + " = 'none'").collect(Collectors.joining(" AND "));
    try {
      var unused =
          workflows()
              .countWorkflowExecutions(
                  CountWorkflowExecutionsRequest.newBuilder()
                      .setNamespace(name)
                      .setQuery(query)
                      .build());
      return false;
    } catch (StatusRuntimeException e) {
      return e.getStatus().getCode() == Status.Code.INVALID_ARGUMENT;
    }
  }

  private void register(List<String> missing) {
    var operator =
        OperatorServiceGrpc.newBlockingStub(channel).withDeadlineAfter(1, TimeUnit.MINUTES);
    try {
      var request = AddSearchAttributesRequest.newBuilder().setNamespace(name);
      Map<String, IndexedValueType> known =
          operator
              .listSearchAttributes(
                  ListSearchAttributesRequest.newBuilder().setNamespace(name).build())
              .getCustomAttributesMap();
      for (String key : missing) {
        IndexedValueType type = known.get(key);
        if (type == null) {
          request.putSearchAttributes(key, IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD);
        } else if (type != IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD) {
          throw new SettingsException(
              "The search attribute %s of the Temporal namespace %s is not a Keyword. Remove it, and Sutler registers it anew."
                  .formatted(key, name));
        }
      }
      if (request.getSearchAttributesCount() > 0) {
        var unused = operator.addSearchAttributes(request.build());
      }
    } catch (StatusRuntimeException e) {
      if (e.getStatus().getCode() != Status.Code.ALREADY_EXISTS) {
        throw new SettingsException(
            "The Temporal namespace %s lacks the search attributes %s, and Sutler cannot register them (%s). Add each with the type Keyword: `temporal operator search-attribute create --namespace %s --name NAME --type Keyword`, or in Temporal Cloud on the namespace's page."
                .formatted(name, String.join(", ", missing), e.getStatus().getCode(), name),
            e);
      }
    }
  }

  private WorkflowServiceGrpc.WorkflowServiceBlockingStub workflows() {
    return WorkflowServiceGrpc.newBlockingStub(channel)
        .withDeadlineAfter(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
  }
}
