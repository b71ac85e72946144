package dev.sutler.server.remote;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.schemas.Json;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A call's JSON, in the forms that the store uses. The arguments are an array, and are read by the
 * method's declared types alone. An empty {@code Optional} and {@code void} are {@code null}.
 */
final class CallJson {
  private static final ObjectMapper JSON = newMapper();

  private CallJson() {}

  static byte[] write(@Nullable Object value) {
    try {
      return JSON.writeValueAsBytes(
          value instanceof Optional<?> optional ? optional.orElse(null) : value);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("Cannot write a service's argument or result", e);
    }
  }

  static @Nullable Object[] readArguments(Method method, InputStream body) throws IOException {
    Parameter[] parameters = method.getParameters();
    @Nullable Object[] arguments = new Object[parameters.length];
    try (JsonParser parser = JSON.createParser(body)) {
      require(parser.nextToken() == JsonToken.START_ARRAY, method);
      for (int i = 0; i < parameters.length; i++) {
        require(parser.nextToken() != JsonToken.END_ARRAY, method);
        arguments[i] = readArgument(parser, parameters[i], i + 1);
      }
      require(parser.nextToken() == JsonToken.END_ARRAY && parser.nextToken() == null, method);
    } catch (JsonProcessingException e) {
      throw notArgumentsOf(method);
    }
    return arguments;
  }

  static @Nullable Object readResult(Method method, InputStream body) throws IOException {
    JavaType type = JSON.constructType(method.getGenericReturnType());
    if (type.hasRawClass(void.class)) {
      return null;
    }
    if (type.hasRawClass(Optional.class)) {
      return Optional.ofNullable(JSON.readValue(body, type.containedType(0)));
    }
    return JSON.readValue(body, type);
  }

  /** Jackson's own messages quote the input, which may be secret, so they are not passed on. */
  private static @Nullable Object readArgument(JsonParser parser, Parameter parameter, int number)
      throws IOException {
    String cause = "";
    try {
      Object value =
          parser.hasToken(JsonToken.VALUE_NULL)
              ? null
              : JSON.readValue(parser, JSON.constructType(parameter.getParameterizedType()));
      if (value != null || parameter.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
        return value;
      }
    } catch (ValueInstantiationException e) {
      cause = e.getCause() instanceof IllegalArgumentException why ? "\n" + why.getMessage() : "";
    } catch (JsonProcessingException | RuntimeException e) {
      if (e instanceof ServiceException refusal) {
        throw refusal;
      }
    }
    throw ServiceException.refused(
        "Argument %d is not a valid %s.%s"
            .formatted(number, parameter.getType().getSimpleName(), cause));
  }

  private static void require(boolean condition, Method method) {
    if (!condition) {
      throw notArgumentsOf(method);
    }
  }

  private static ServiceException notArgumentsOf(Method method) {
    return ServiceException.refused(
        "The body must be a JSON array of the %d arguments of %s."
            .formatted(method.getParameterCount(), method.getName()));
  }

  private static ObjectMapper newMapper() {
    ObjectMapper mapper =
        Json.newMapper()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT);
    // What a record only works out, as with isDefault(), would come back as an unknown field.
    mapper.setVisibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE);
    // A file is one string, and a map's key is a name. The limit on the body bounds both.
    mapper
        .getFactory()
        .setStreamReadConstraints(
            StreamReadConstraints.builder()
                .maxStringLength(Integer.MAX_VALUE)
                .maxNameLength(Integer.MAX_VALUE)
                .build());
    return mapper;
  }
}
