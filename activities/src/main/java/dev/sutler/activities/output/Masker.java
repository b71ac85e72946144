package dev.sutler.activities.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Texts that must not be shown, and the means to hide them. Immutable. */
public final class Masker {

  public static final Masker NONE = new Masker(List.of());

  static final String MASK = "(sensitive value)";

  /**
   * Shorter texts turn up everywhere by chance, and masking them there would only give them away.
   */
  private static final int SHORTEST_TELLING = 4;

  private final List<String> pieces;

  private Masker(Collection<String> pieces) {
    this.pieces = List.copyOf(pieces);
  }

  /** These and the given texts, however short: they are known to have gone into what is masked. */
  public Masker with(Collection<String> texts) {
    return extended(texts, 1);
  }

  /** These and the sensitive or ephemeral text in the values, which might turn up anywhere. */
  public Masker withThoseIn(Collection<Value> values) {
    List<String> texts = new ArrayList<>();
    values.forEach(value -> collect(value, false, texts));
    return extended(texts, SHORTEST_TELLING);
  }

  /** The text with each secret in it replaced. Secrets that overlap or touch go under one mask. */
  public String mask(String text) {
    BitSet hidden = find(text);
    if (hidden.isEmpty()) {
      return text;
    }
    StringBuilder masked = new StringBuilder();
    int shown = 0;
    for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(shown)) {
      masked.append(text, shown, start).append(MASK);
      shown = hidden.nextClearBit(start);
    }
    return masked.append(text, shown, text.length()).toString();
  }

  /** The text as it may go to a terminal, a log or an event. */
  public String safe(String text) {
    // Once more after cleaning, since a program may have coloured the middle of a secret.
    String masked = mask(text);
    String plain = PlainText.of(masked);
    return plain.equals(masked) ? plain : mask(plain);
  }

  /** The same secrets for text in which each character stands for one byte of UTF-8. */
  Masker asBytes() {
    return new Masker(
        pieces.stream().map(piece -> new String(piece.getBytes(UTF_8), ISO_8859_1)).toList());
  }

  int longest() {
    return pieces.stream().mapToInt(String::length).max().orElse(0);
  }

  /** Where the last secret begins that begins no later than {@code limit}; 0 if there is none. */
  int lastStart(String text, int limit) {
    return Math.max(
        0, pieces.stream().mapToInt(piece -> text.lastIndexOf(piece, limit)).max().orElse(0));
  }

  /** The positions in the text that belong to a secret. */
  BitSet find(String text) {
    BitSet hidden = new BitSet();
    for (String piece : pieces) {
      for (int at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + 1)) {
        hidden.set(at, at + piece.length());
      }
    }
    return hidden;
  }

  /**
   * A secret of several lines is hidden line by line, so it stays hidden however it is indented.
   */
  private Masker extended(Collection<String> texts, int shortest) {
    Set<String> all = new LinkedHashSet<>(pieces);
    for (String text : texts) {
      List<String> lines = text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
      int longest = lines.stream().mapToInt(String::length).max().orElse(0);
      // A lone brace in a secret document is no secret, unless the document has nothing longer.
      int least = longest < SHORTEST_TELLING ? shortest : SHORTEST_TELLING;
      lines.stream().filter(line -> line.length() >= least).forEach(all::add);
    }
    return new Masker(all);
  }

  private static void collect(Value value, boolean inSecret, List<String> texts) {
    boolean secret = inSecret || value.isMarked();
    if (!value.isPresent() || (!secret && value.deepMarks().isEmpty())) {
      return;
    }
    if (value.type().equals(Type.STRING)) {
      texts.add(value.asString());
    } else if (value.type().equals(Type.NUMBER)) {
      texts.add(value.asReal().toString());
    } else {
      value.parts().forEach(part -> collect(part, secret, texts));
    }
  }
}
