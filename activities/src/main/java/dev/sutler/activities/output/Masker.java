package dev.sutler.activities.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.state.Instance;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Texts that must not be shown, and the means to hide them. Safe for many threads. */
public final class Masker {

  static final String MASK = "(sensitive value)";

  private final SecretIndex known;
  private final List<String> own;

  /** A masker that knows no secret yet. */
  public Masker() {
    this(new SecretIndex(), List.of());
  }

  private Masker(SecretIndex known, List<String> own) {
    this.known = known;
    this.own = own;
  }

  /**
   * From now on hides the sensitive or ephemeral text in the values, wherever it turns up. Texts of
   * under four characters turn up everywhere by chance, and masking them would only give them away.
   */
  public Masker learn(Collection<Value> values) {
    List<String> texts = new ArrayList<>();
    values.forEach(value -> collect(value, false, texts));
    texts.stream()
        .flatMap(Masker::pieces)
        .filter(piece -> piece.length() >= SecretIndex.SHORTEST)
        .forEach(known::add);
    return this;
  }

  /** Like {@link #learn}, for all that the instances hold. */
  public Masker learnFrom(Collection<Instance> instances) {
    for (Instance instance : instances) {
      learn(List.of(instance.attributes()));
      learn(instance.provisioning().captured().values());
      learn(instance.hooks().values().values());
    }
    return this;
  }

  /** A masker that also hides these texts, however short: they have gone into what it masks. */
  public Masker with(Collection<String> texts) {
    return new Masker(
        known,
        Stream.concat(own.stream(), texts.stream().flatMap(Masker::pieces)).distinct().toList());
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

  /** Every secret, as text in which each character stands for one byte of its UTF-8. */
  List<String> asBytes() {
    return Stream.concat(known.all(), own.stream())
        .map(piece -> new String(piece.getBytes(UTF_8), ISO_8859_1))
        .toList();
  }

  private BitSet find(String text) {
    BitSet hidden = new BitSet();
    known.find(text, hidden);
    for (String piece : own) {
      for (int at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + 1)) {
        hidden.set(at, at + piece.length());
      }
    }
    return hidden;
  }

  /**
   * A secret of several lines is hidden line by line, so it stays hidden however it is indented.
   */
  private static Stream<String> pieces(String secret) {
    List<String> lines = secret.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    // A lone brace in a secret document is no secret, unless the document has nothing longer.
    List<String> telling =
        lines.stream().filter(line -> line.length() >= SecretIndex.SHORTEST).toList();
    return (telling.isEmpty() ? lines : telling).stream();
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
    } else if (!value.type().equals(Type.BOOL)) {
      value.parts().forEach(part -> collect(part, secret, texts));
    }
  }
}
