package dev.sutler.terraform.provider;

import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.eval.ArgumentException;
import dev.sutler.language.eval.Functions;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** A provider's function, as expressions call it. The result has the marks of the arguments. */
public record PluginFunction(Providers providers, ProviderSource source, String name)
    implements Functions.Callee {
  /** All that a provider has, by name. */
  public static Map<String, Functions.Callee> allOf(Providers providers, ProviderSource source) {
    return providers.schema(source, null).functions().keySet().stream()
        .collect(
            Collectors.toMap(name -> name, name -> new PluginFunction(providers, source, name)));
  }

  @Override
  public Value call(List<Value> arguments) {
    FunctionSchema schema =
        Objects.requireNonNull(providers.schema(source, null).functions().get(name));
    int fixed = schema.parameters().size();
    if (arguments.size() < fixed || (arguments.size() > fixed && schema.variadic().isEmpty())) {
      throw new ValueException(
          "it takes %s%d argument%s, not %d"
              .formatted(
                  schema.variadic().isPresent() ? "at least " : "",
                  fixed,
                  fixed == 1 ? "" : "s",
                  arguments.size()));
    }
    List<Value> bare = new ArrayList<>();
    boolean callable = true;
    for (Value argument : arguments) {
      FunctionSchema.Parameter parameter = schema.parameter(bare.size()).orElseThrow();
      callable &= parameter.allowsUnknown() || argument.isWhollyKnown();
      bare.add(convert(argument, parameter, bare.size()));
    }
    return (callable ? ask(bare, arguments) : Value.unknown(schema.result()))
        .withMarks(Marks.within(arguments));
  }

  private static Value convert(Value argument, FunctionSchema.Parameter parameter, int position) {
    if (argument.isNull() && !parameter.allowsNull()) {
      throw new ArgumentException(position, "it cannot be null");
    }
    try {
      return Conversion.convert(argument, parameter.type()).deepUnmarked();
    } catch (ValueException e) {
      throw new ArgumentException(position, String.valueOf(e.getMessage()));
    }
  }

  private Value ask(List<Value> bare, List<Value> marked) {
    try {
      return BlockCalls.about(providers, Value.tuple(marked))
          .ask(() -> providers.unconfigured(source).call(name, bare));
    } catch (DiagnosticsException e) {
      Diagnostic failure = e.diagnostics().get(0);
      if (failure.code().equals("provider-lost")) {
        // Not the function's own verdict, so try and can must not hide it.
        throw new Functions.Unsupported(failure.detail());
      }
      throw new ValueException(failure.detail().isEmpty() ? failure.summary() : failure.detail());
    }
  }
}
