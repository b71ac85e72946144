package dev.sutler.terraform.backend;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.file.AtomicFiles;
import dev.sutler.schemas.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The small files in which a folder remembers what it was told. */
public final class JsonFiles {
  private static final ObjectMapper JSON = Json.newMapper();

  private JsonFiles() {}

  public static <T> Optional<T> read(Path file, Class<T> type) {
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try {
      return Optional.ofNullable(JSON.readValue(file.toFile(), type));
    } catch (IOException e) {
      // The parser's message may quote a credential.
      throw new NonRetryableException(
          "%s is damaged, or not open to you. Remove it, and run init again.".formatted(file), e);
    }
  }

  public static void write(Path file, Object value) throws IOException {
    AtomicFiles.write(file, JSON.writeValueAsBytes(value));
  }
}
