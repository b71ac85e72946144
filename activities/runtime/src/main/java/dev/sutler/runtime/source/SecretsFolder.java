package dev.sutler.runtime.source;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.file.Utf8;
import dev.sutler.language.config.VariableInput;
import dev.sutler.schemas.PlainName;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The worker's secrets: one file each, as Docker and Kubernetes mount them. */
public record SecretsFolder(Path folder) {

  /** Today's value of each secret, for the variable that is mapped to it. */
  public List<VariableInput> read(Map<String, String> secrets) {
    return secrets.entrySet().stream()
        .<VariableInput>map(
            secret -> new VariableInput.Secret(secret.getKey(), text(secret.getValue())))
        .toList();
  }

  /** Editors and {@code echo} end a one-line file with a newline that is no part of a password. */
  private String text(String name) {
    Path file = folder.resolve(PlainName.require("secrets", name));
    try {
      String text = Utf8.read(file);
      String line = text.replaceFirst("\r?\n\\z", "");
      return line.contains("\n") ? text : line;
    } catch (NoSuchFileException e) {
      throw new NonRetryableException(
          "The worker has no secret \"%s\". Put its value in the file %s.".formatted(name, file),
          e);
    } catch (CharacterCodingException e) {
      throw new NonRetryableException(
          "The secret \"%s\" is not UTF-8 text. Save %s as UTF-8.".formatted(name, file), e);
    } catch (IOException e) {
      throw new NonRetryableException(
          "The worker cannot read the secret \"%s\": %s".formatted(name, e), e);
    }
  }
}
