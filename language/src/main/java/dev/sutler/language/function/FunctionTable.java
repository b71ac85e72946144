package dev.sutler.language.function;

import java.util.Collections;
import dev.sutler.language.eval.Functions;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Terraform's built-in functions for one run. Immutable and thread-safe. */
public final class FunctionTable implements Functions {
  private final Map<String, Callee> functions;

  private FunctionTable(Map<String, Callee> functions) {
    this.functions = functions;
  }

  public static FunctionTable of(FunctionContext context) {
    Map<String, Callee> functions = new TreeMap<>();
    TypeFunctions.all().forEach(function -> functions.put(function.name(), function));
    return new FunctionTable(functions);
  }

  /** With more functions, under their full names such as {@code provider::aws::arn_parse}. */
  public FunctionTable with(Map<String, Callee> more) {
    Map<String, Callee> all = new TreeMap<>(functions);
    all.putAll(more);
    return new FunctionTable(all);
  }

  @Override
  public Optional<Callee> find(String name) {
    return Optional.ofNullable(functions.get(name));
  }

  @Override
  public Set<String> names() {
    return Collections.unmodifiableSet(functions.keySet());
  }
}
