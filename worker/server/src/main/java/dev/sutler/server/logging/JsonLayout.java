package dev.sutler.server.logging;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One JSON object a line. */
final class JsonLayout extends LayoutBase<ILoggingEvent> {
  private static final String RUN_ID = "runId";

  @Override
  public String doLayout(ILoggingEvent event) {
    ObjectNode line = JsonNodeFactory.instance.objectNode();
    line.put("time", event.getInstant().toString());
    line.put("level", event.getLevel().toString());
    line.put("logger", event.getLoggerName());
    line.put("thread", event.getThreadName());
    line.put("message", event.getFormattedMessage());
    Map<String, String> context = new TreeMap<>(event.getMDCPropertyMap());
    runId(context).ifPresent(id -> line.put(RUN_ID, id));
    context.remove(RUN_ID);
    // Apart, since Temporal's RunId is another thing than a run's id.
    if (!context.isEmpty()) {
      context.forEach(line.putObject("context")::put);
    }
    if (event.getThrowableProxy() != null) {
      line.put("exception", ThrowableProxyUtil.asString(event.getThrowableProxy()));
    }
    return line + "\n";
  }

  // A run's id is its workflow's, and starts those of its children.
  private static Optional<String> runId(Map<String, String> context) {
    return Optional.ofNullable(context.get(RUN_ID))
        .or(() -> Optional.ofNullable(context.get("WorkflowId")).map(id -> id.split("/", 2)[0]));
  }
}
