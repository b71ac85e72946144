package dev.sutler.language.function;

import dev.sutler.language.eval.Functions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Terraform's built-in functions for one run. Immutable and thread-safe. */
public final class FunctionTable implements Functions {
  private static final String PROVIDER_NAMESPACE = "provider::";

  private final Map<String, Callee> functions;

  private FunctionTable(Map<String, Callee> functions) {
    this.functions = functions;
  }

  public static FunctionTable of(FunctionContext context) {
    FunctionTable plain =
        new FunctionTable(Map.of())
            .with(
                byName(
                    Stream.of(
                            StringFunctions.all(),
                            FormatFunctions.all(),
                            RegexFunctions.all(),
                            ListFunctions.all(),
                            SearchFunctions.all(),
                            MapFunctions.all(),
                            SetFunctions.all(),
                            NumberFunctions.all(),
                            TypeFunctions.all(),
                            EncodingFunctions.all(),
                            NetworkFunctions.all(),
                            HashFunctions.all(context),
                            CryptoFunctions.all(context),
                            FileFunctions.all(context),
                            TimeFunctions.all(context))
                        .flatMap(List::stream)
                        .toList()));
    return plain.with(
        byName(TemplateFunctions.all(context, plain.with(TemplateFunctions.nested()))));
  }

  /** With more functions, under their full names such as {@code provider::aws::arn_parse}. */
  public FunctionTable with(Map<String, Callee> more) {
    Map<String, Callee> all = new TreeMap<>(functions);
    all.putAll(more);
    return new FunctionTable(all);
  }

  @Override
  public Optional<Callee> find(String name) {
    Callee callee = functions.get(name);
    if (callee == null && name.startsWith(PROVIDER_NAMESPACE)) {
      throw new Unsupported(
          "Sutler does not support the function "
              + name
              + ". Compute the value elsewhere and pass it in as a variable.");
    }
    return Optional.ofNullable(callee);
  }

  @Override
  public Set<String> names() {
    return Collections.unmodifiableSet(functions.keySet());
  }

  static Map<String, Callee> byName(List<Builtin> builtins) {
    return builtins.stream().collect(Collectors.toMap(Builtin::name, builtin -> builtin));
  }
}
