package dev.sutler.language.function;

import dev.sutler.language.eval.Functions;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Terraform's built-in functions for one run. Immutable and thread-safe. */
public final class FunctionTable implements Functions {
  private static final String PROVIDER_NAMESPACE = "provider::";

  private final Map<String, Callee> functions;
  private final Functions providers;

  private FunctionTable(Map<String, Callee> functions, Functions providers) {
    this.functions = functions;
    this.providers = providers;
  }

  public static FunctionTable of(FunctionContext context) {
    FunctionTable plain =
        new FunctionTable(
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
                    .toList()),
            Functions.NONE);
    return plain.withProviders(context, Functions.NONE);
  }

  /** With one module's {@code provider::} functions, which its templates may call too. */
  public FunctionTable withProviders(FunctionContext context, Functions ofProviders) {
    FunctionTable table = new FunctionTable(functions, ofProviders);
    return table.with(
        byName(TemplateFunctions.all(context, table.with(TemplateFunctions.nested()))));
  }

  /** With more functions, under their full names such as {@code provider::aws::arn_parse}. */
  public FunctionTable with(Map<String, Callee> more) {
    Map<String, Callee> all = new HashMap<>(functions);
    all.putAll(more);
    return new FunctionTable(all, providers);
  }

  @Override
  public Optional<Callee> find(String name) {
    Callee callee = functions.get(name);
    if (callee == null && name.startsWith(PROVIDER_NAMESPACE)) {
      if (!providers.equals(Functions.NONE)) {
        return providers.find(name);
      }
      throw new Unsupported(
          "Sutler does not support the function "
              + name
              + ". Compute the value elsewhere and pass it in as a variable.");
    }
    return Optional.ofNullable(callee);
  }

  @Override
  public Set<String> names() {
    return Collections.unmodifiableSet(new TreeSet<>(functions.keySet()));
  }

  static Map<String, Callee> byName(List<Builtin> builtins) {
    return builtins.stream().collect(Collectors.toMap(Builtin::name, builtin -> builtin));
  }
}
