package dev.sutler.language.function.format;

import dev.sutler.language.value.ValueException;
import java.util.Base64;

/** Base64 as Terraform reads it. */
public final class Base64Text {
  private Base64Text() {}

  /** Line breaks are skipped; padding is required. */
  public static byte[] decode(String text) {
    String joined = text.replace("\r", "").replace("\n", "");
    if (joined.length() % 4 != 0) {
      throw notBase64();
    }
    try {
      return Base64.getDecoder().decode(joined);
    } catch (IllegalArgumentException quotingTheText) {
      throw notBase64();
    }
  }

  private static ValueException notBase64() {
    return new ValueException("the string is not valid Base64");
  }
}
