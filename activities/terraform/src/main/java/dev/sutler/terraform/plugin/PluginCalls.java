package dev.sutler.terraform.plugin;

import com.google.protobuf.MessageLite;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.ValueException;
import dev.sutler.language.value.ValuePath;
import dev.sutler.terraform.plugin.PluginProtocol.ClientCapabilities;
import dev.sutler.terraform.provider.ProviderDiagnostic;
import dev.sutler.terraform.provider.ProviderResponse;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** The calls behind one answer. It gathers their warnings, and ends at the first error. */
final class PluginCalls {
  static final ClientCapabilities CAPABILITIES =
      ClientCapabilities.newBuilder().setWriteOnlyAttributes(true).build();

  private final PluginChannel channel;
  private final List<ProviderDiagnostic> problems = new ArrayList<>();

  private PluginCalls(PluginChannel channel) {
    this.channel = channel;
  }

  static <T> ProviderResponse<T> answer(PluginChannel channel, Function<PluginCalls, T> work) {
    PluginCalls calls = new PluginCalls(channel);
    try {
      T value = work.apply(calls);
      return new ProviderResponse<>(value, calls.problems);
    } catch (CallRefusedException e) {
      calls.problems.addAll(e.problems());
    } catch (ValueException | UncheckedIOException e) {
      calls.problems.add(
          ProviderDiagnostic.error(
              "provider-data",
              "Data does not fit the provider's schema",
              "A value for or from %s cannot be used: %s."
                  .formatted(channel.source(), e.getMessage())));
    }
    return new ProviderResponse<>(null, calls.problems);
  }

  /** The reply, which has no errors. */
  <Q extends MessageLite, R> R call(Rpc<Q, R> rpc, Q request) {
    R reply = channel.call(rpc, request);
    List<ProviderDiagnostic> found = rpc.problems(reply);
    if (found.stream().anyMatch(ProviderDiagnostic::isError)) {
      throw new CallRefusedException(found);
    }
    problems.addAll(found);
    return reply;
  }

  /** The same for a call that a provider can put off, though it is never told that it may. */
  <Q extends MessageLite, R> R call(Rpc<Q, R> rpc, Q request, Predicate<R> deferred) {
    R reply = call(rpc, request);
    if (deferred.test(reply)) {
      throw new CallRefusedException(
          "provider-deferred",
          "The provider put off its answer",
          "Deferred changes are not supported. Use -target to first apply what the configuration of %s depends on."
              .formatted(channel.source()));
    }
    return reply;
  }

  /** An error for an answer that the protocol forbids. */
  static ProviderDiagnostic violation(String source, String what, ValuePath path) {
    return new ProviderDiagnostic(
        Diagnostic.error(
            "provider-inconsistent",
            "The provider's answer cannot be right",
            "%s %s. This is a fault in the provider: report it to its makers."
                .formatted(source, what),
            null),
        path);
  }

  CallRefusedException violation(String what) {
    return new CallRefusedException(List.of(violation(channel.source(), what, ValuePath.ROOT)));
  }

  static <T> T named(Map<String, T> schemas, String name) {
    T schema = schemas.get(name);
    if (schema == null) {
      throw new CallRefusedException(
          "provider-unsupported",
          "The provider does not offer this",
          "It has nothing of this kind named " + Text.quote(name) + ".");
    }
    return schema;
  }
}
