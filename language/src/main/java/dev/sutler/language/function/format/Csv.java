package dev.sutler.language.function.format;

import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Reads RFC 4180 with a header line. Terraform refuses stray quotes, which the CSV libraries let
 * pass, and takes a lone carriage return for text.
 */
public final class Csv {
  private final String text;
  private int at;

  private Csv(String text) {
    this.text = text.replace("\r\n", "\n").replaceFirst("\r\\z", "");
  }

  /** A list with one object of strings for each line after the header. */
  public static Value decode(String text) {
    Csv csv = new Csv(text);
    if (!csv.hasRecord()) {
      throw new ValueException("the CSV text has no header line");
    }
    List<String> header = csv.fields();
    if (new HashSet<>(header).size() < header.size()) {
      throw new ValueException("the CSV header names a column twice");
    }
    List<Value> rows = new ArrayList<>();
    while (csv.hasRecord()) {
      List<String> fields = csv.fields();
      if (fields.size() != header.size()) {
        throw csv.mistake("the number of fields differs from the header's");
      }
      rows.add(row(header, fields));
      Limits.checkElements((long) rows.size() * header.size());
    }
    return Value.list(row(header, header).type(), rows);
  }

  private static Value row(List<String> header, List<String> fields) {
    return Value.object(
        IntStream.range(0, header.size())
            .boxed()
            .collect(Collectors.toMap(header::get, i -> Value.of(fields.get(i)))));
  }

  private boolean hasRecord() {
    while (text.startsWith("\n", at)) {
      at++;
    }
    return at < text.length();
  }

  private List<String> fields() {
    List<String> fields = new ArrayList<>();
    do {
      fields.add(take('"') ? quoted() : plain());
      Limits.checkElements(fields.size());
    } while (take(','));
    if (at < text.length() && text.charAt(at) != '\n') {
      throw mistake("a quote stands in the middle of a field");
    }
    return fields;
  }

  private String plain() {
    int start = at;
    while (at < text.length() && ",\n\"".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return text.substring(start, at);
  }

  private String quoted() {
    int start = at;
    do {
      int quote = text.indexOf('"', at);
      if (quote < 0) {
        throw mistake("a quote is never closed");
      }
      at = quote + 1;
    } while (take('"'));
    return text.substring(start, at - 1).replace("\"\"", "\"");
  }

  private boolean take(char wanted) {
    boolean found = at < text.length() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private ValueException mistake(String problem) {
    long line = text.chars().limit(at).filter(character -> character == '\n').count() + 1;
    return new ValueException("on line " + line + " of the CSV text, " + problem);
  }
}
