package dev.sutler.terraform.provider;

import dev.sutler.language.value.Type;
import java.util.List;
import java.util.Optional;

/**
 * The signature of a provider's function.
 *
 * @param variadic describes any number of arguments after the parameters
 */
public record FunctionSchema(
    List<Parameter> parameters, Optional<Parameter> variadic, Type result) {
  public FunctionSchema {
    parameters = List.copyOf(parameters);
  }

  /** With an unknown argument that is not allowed, the result is unknown and no call is made. */
  public record Parameter(String name, Type type, boolean allowsNull, boolean allowsUnknown) {}

  /** The parameter that takes the argument at {@code index}, if there may be one. */
  public Optional<Parameter> parameter(int index) {
    return index < parameters.size() ? Optional.of(parameters.get(index)) : variadic;
  }
}
