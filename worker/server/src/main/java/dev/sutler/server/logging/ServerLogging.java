package dev.sutler.server.logging;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.PatternLayout;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Layout;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import dev.sutler.server.settings.LogFormat;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.slf4j.LoggerFactory;

/** Turns logging on, for a process that is a server. */
public final class ServerLogging {
  private ServerLogging() {}

  /** Like {@link #sendTo(OutputStream, LogFormat)}, as text. */
  public static void sendTo(OutputStream out) {
    sendTo(out, LogFormat.TEXT);
  }

  /** Writes Sutler's own lines from INFO up, and those of its libraries from WARN up. */
  public static void sendTo(OutputStream out, LogFormat format) {
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    Layout<ILoggingEvent> layout = format == LogFormat.JSON ? new JsonLayout() : textLayout();
    layout.setContext(context);
    layout.start();

    LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
    encoder.setContext(context);
    encoder.setCharset(StandardCharsets.UTF_8);
    encoder.setLayout(layout);
    encoder.start();

    OutputStreamAppender<ILoggingEvent> appender = new OutputStreamAppender<>();
    appender.setContext(context);
    appender.setEncoder(encoder);
    appender.setOutputStream(out);
    appender.start();

    context.addTurboFilter(new ExpectedFailures());
    Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    root.addAppender(appender);
    root.setLevel(Level.WARN);
    context.getLogger("dev.sutler").setLevel(Level.INFO);
    // It warns on every try while a broker is away, which would fill the disk.
    context.getLogger("org.apache.kafka.clients").setLevel(Level.ERROR);
  }

  private static PatternLayout textLayout() {
    PatternLayout layout = new PatternLayout();
    layout.setPattern(
        "%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %logger{0}%replace( [%X{runId}%X{WorkflowId}]){' \\[]', ''}: %msg%n");
    return layout;
  }
}
