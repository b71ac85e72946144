package dev.sutler.activities.plugin;

import dev.sutler.activities.provider.Answer;
import dev.sutler.activities.provider.Problem;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.ValueException;
import dev.sutler.language.value.ValuePath;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The calls behind one answer. It gathers their warnings, and ends at the first error. */
final class Exchange {
  private final Connection connection;
  private final List<Problem> problems = new ArrayList<>();

  private Exchange(Connection connection) {
    this.connection = connection;
  }

  static <T> Answer<T> answer(Connection connection, Function<Exchange, T> work) {
    Exchange exchange = new Exchange(connection);
    try {
      T value = work.apply(exchange);
      return new Answer<>(value, exchange.problems);
    } catch (Refused e) {
      exchange.problems.addAll(e.problems());
    } catch (ValueException | UncheckedIOException e) {
      exchange.problems.add(
          Problem.error(
              "provider-data",
              "Data does not fit the provider's schema",
              "A value for or from %s cannot be used: %s."
                  .formatted(connection.source(), e.getMessage())));
    }
    return new Answer<>(null, exchange.problems);
  }

  /** The reply, which has no errors. */
  Message call(Rpc rpc, Request request) {
    Message reply = connection.call(rpc, request);
    List<Problem> found = rpc.problems(reply);
    if (found.stream().anyMatch(Problem::isError)) {
      throw new Refused(found);
    }
    problems.addAll(found);
    return reply;
  }

  /** The same for a call that a provider can put off, though it is never told that it may. */
  Message call(Rpc rpc, Request request, int deferredField) {
    Message reply = call(rpc, request);
    if (reply.has(deferredField)) {
      throw new Refused(
          "provider-deferred",
          "The provider put off its answer",
          "Deferred changes are not supported. Use -target to first apply what the configuration of %s depends on."
              .formatted(connection.source()));
    }
    return reply;
  }

  /** An error for an answer that the protocol forbids. */
  static Problem breach(String source, String what, ValuePath path) {
    return new Problem(
        Diagnostic.error(
            "provider-inconsistent",
            "The provider's answer cannot be right",
            "%s %s. This is a fault in the provider: report it to its makers."
                .formatted(source, what),
            null),
        path);
  }

  Refused breach(String what) {
    return new Refused(List.of(breach(connection.source(), what, ValuePath.ROOT)));
  }

  /** The {@code ClientCapabilities}: write-only attributes are understood. */
  static Request capabilities() {
    return new Request().number(2, 1);
  }

  static <T> T named(Map<String, T> schemas, String name) {
    T schema = schemas.get(name);
    if (schema == null) {
      throw new Refused(
          "provider-unsupported",
          "The provider does not offer this",
          "It has nothing of this kind named " + Text.quote(name) + ".");
    }
    return schema;
  }
}
