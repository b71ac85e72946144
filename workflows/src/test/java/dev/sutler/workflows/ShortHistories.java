package dev.sutler.workflows;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.temporal.api.history.v1.History;
import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.api.workflowservice.v1.GetWorkflowExecutionHistoryResponse;
import io.temporal.api.workflowservice.v1.PollWorkflowTaskQueueResponse;

/** Makes the test server suggest continuing as new, as a real one does once a history is long. */
final class ShortHistories implements ClientInterceptor {

  /** The number of the event from which on that is suggested. */
  volatile long suggestFrom = Long.MAX_VALUE;

  /** The size that each history then claims to have. */
  volatile long bytes;

  @Override
  public <Q, A> ClientCall<Q, A> interceptCall(
      MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
    return new SimpleForwardingClientCall<>(next.newCall(method, options)) {
      @Override
      public void start(Listener<A> listener, Metadata headers) {
        super.start(
            new SimpleForwardingClientCallListener<>(listener) {
              @Override
              @SuppressWarnings("unchecked") // An answer keeps its type.
              public void onMessage(A answer) {
                super.onMessage((A) suggesting(answer));
              }
            },
            headers);
      }
    };
  }

  private Object suggesting(Object answer) {
    if (answer instanceof PollWorkflowTaskQueueResponse task && task.hasHistory()) {
      return task.toBuilder().setHistory(marked(task.getHistory())).build();
    }
    if (answer instanceof GetWorkflowExecutionHistoryResponse page) {
      return page.toBuilder().setHistory(marked(page.getHistory())).build();
    }
    return answer;
  }

  private History marked(History history) {
    History.Builder marked = history.toBuilder();
    for (HistoryEvent.Builder event : marked.getEventsBuilderList()) {
      if (event.hasWorkflowTaskStartedEventAttributes() && event.getEventId() >= suggestFrom) {
        event
            .getWorkflowTaskStartedEventAttributesBuilder()
            .setSuggestContinueAsNew(true)
            .setHistorySizeBytes(bytes);
      }
    }
    return marked.build();
  }
}
