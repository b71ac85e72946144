package dev.sutler.store.sql;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.schemas.Json;
import java.io.IOException;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Turns records into encrypted JSON for a file, and back. */
public final class Sealer {

  private static final ObjectMapper JSON = Json.newMapper();

  static {
    // What is read here was written here, so the limits meant for strangers' input would only lose
    // it.
    JSON.getFactory()
        .setStreamReadConstraints(
            StreamReadConstraints.builder()
                .maxStringLength(Integer.MAX_VALUE)
                .maxNameLength(Integer.MAX_VALUE)
                .maxNumberLength(Integer.MAX_VALUE)
                .build());
  }

  private final Supplier<StoreKey> sealing;
  private final BiFunction<String, byte[], StoreKey> keyOf;

  public Sealer(Supplier<StoreKey> sealing, BiFunction<String, byte[], StoreKey> keyOf) {
    this.sealing = sealing;
    this.keyOf = keyOf;
  }

  public byte[] seal(Object value) {
    return sealing.get().seal(toJson(value));
  }

  /**
   * The record that was sealed.
   *
   * @param what the thing being opened, to begin an error message with
   * @throws StoreException if the key is another or the bytes are damaged
   */
  public <T> T open(String what, byte[] sealed, Class<T> type) {
    return fromJson(what, keyOf.apply(what, sealed).open(what, sealed), type);
  }

  public static byte[] toJson(Object value) {
    try {
      return JSON.writeValueAsBytes(value);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("Cannot store a " + value.getClass().getSimpleName(), e);
    }
  }

  static <T> T fromJson(String what, byte[] json, Class<T> type) {
    try {
      return JSON.readValue(json, type);
    } catch (IOException e) {
      throw new StoreException(what + " is in a form that this version of Sutler cannot read.", e);
    }
  }
}
