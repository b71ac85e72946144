package dev.sutler.subscribers.chat;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One message, before it has a service's format. All text that enters it is made {@link Inert}. */
final class Notice {
  /** Under the 3,000 characters of a Slack section, with its label. */
  static final int PASSAGE_SIZE = 2_500;

  private static final int LINE_SIZE = 400;
  private static final int LONGEST_LINK = 2_000;

  /** The most urgent first. */
  enum Tone {
    QUESTION,
    BAD,
    NEUTRAL,
    GOOD
  }

  /** A label of Sutler's own, and a text from elsewhere. */
  record Part(String label, String text) {}

  private final Tone tone;
  private final String title;
  private final List<Part> facts = new ArrayList<>();
  private final List<Part> passages = new ArrayList<>();
  private Optional<String> link = Optional.empty();

  Notice(Tone tone, String title) {
    this.tone = tone;
    this.title = Inert.line(title, LINE_SIZE);
  }

  /** Adds a short value, unless it is null or blank. */
  Notice fact(String label, @Nullable Object value) {
    return add(facts, label, value == null ? "" : Inert.line(value.toString(), LINE_SIZE));
  }

  /** Adds the start of a text, to be shown in a fixed-width font. */
  Notice passage(String label, @Nullable String text) {
    return add(passages, label, text == null ? "" : Inert.start(text, PASSAGE_SIZE));
  }

  /** Like {@link #passage}, for a text whose end matters. */
  Notice ending(String label, @Nullable String text) {
    return add(passages, label, text == null ? "" : Inert.end(text, PASSAGE_SIZE));
  }

  /** Links to the run's history, if that is a web address. */
  Notice history(@Nullable String url) {
    link = Optional.ofNullable(url).flatMap(Notice::webAddress);
    return this;
  }

  Tone tone() {
    return tone;
  }

  String title() {
    return title;
  }

  List<Part> facts() {
    return facts;
  }

  List<Part> passages() {
    return passages;
  }

  Optional<String> link() {
    return link;
  }

  private Notice add(List<Part> parts, String label, String text) {
    if (!text.isBlank()) {
      parts.add(new Part(label, text));
    }
    return this;
  }

  private static Optional<String> webAddress(String url) {
    try {
      return Optional.of(new URI(url).toASCIIString())
          .filter(text -> text.matches("https?://.+"))
          .filter(text -> text.replace("&", "&amp;").length() <= LONGEST_LINK);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
