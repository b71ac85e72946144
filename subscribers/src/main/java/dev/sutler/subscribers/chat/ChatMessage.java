package dev.sutler.subscribers.chat;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One message, before it has a service's format. All text that enters it is made {@link
 * ChatEscaping}.
 */
final class ChatMessage {
  /** Under the 3,000 characters of a Slack section, with its label. */
  static final int CODE_BLOCK_SIZE = 2_500;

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
  private final List<Part> codeBlocks = new ArrayList<>();
  private Optional<String> link = Optional.empty();

  ChatMessage(Tone tone, String title) {
    this.tone = tone;
    this.title = ChatEscaping.line(title, LINE_SIZE);
  }

  /** Adds a short value, unless it is null or blank. */
  ChatMessage fact(String label, @Nullable Object value) {
    return add(facts, label, value == null ? "" : ChatEscaping.line(value.toString(), LINE_SIZE));
  }

  /** Adds the start of a text, to be shown in a fixed-width font. */
  ChatMessage codeBlock(String label, @Nullable String text) {
    return add(codeBlocks, label, text == null ? "" : ChatEscaping.start(text, CODE_BLOCK_SIZE));
  }

  /** Like {@link #codeBlock}, for a text whose end matters. */
  ChatMessage codeBlockOfEnd(String label, @Nullable String text) {
    return add(codeBlocks, label, text == null ? "" : ChatEscaping.end(text, CODE_BLOCK_SIZE));
  }

  /** Links to the run's history, if that is a web address. */
  ChatMessage history(@Nullable String url) {
    link = Optional.ofNullable(url).flatMap(ChatMessage::webAddress);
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

  List<Part> codeBlocks() {
    return codeBlocks;
  }

  Optional<String> link() {
    return link;
  }

  private ChatMessage add(List<Part> parts, String label, String text) {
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
