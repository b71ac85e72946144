package dev.sutler.subscribers.chat;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One message, before it has a service's format. All text that enters it is made {@link
 * ChatEscaping}.
 */
final class ChatMessage {
  /** Under the 3,000 characters of a Slack section, with its label. */
  private static final int CODE_BLOCK_SIZE = 2_500;

  /** Leaves room for the line that counts the rest. */
  private static final int PAGE_SIZE = CODE_BLOCK_SIZE - 50;

  /** No list takes a further page past this, which keeps a message under the 28 KB of Teams. */
  private static final int TOTAL_SIZE = 12_000;

  private static final int COMMAND_SIZE = 1_000;
  private static final int LIST_LINE_SIZE = 300;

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
  private final List<String> commands = new ArrayList<>();
  private Optional<String> link = Optional.empty();

  ChatMessage(Tone tone, String title) {
    this.tone = tone;
    this.title = ChatEscaping.line(title, LINE_SIZE);
  }

  /** Many messages as one: the most urgent in full, and each other's title and first command. */
  static ChatMessage digest(List<ChatMessage> messages) {
    ChatMessage first = messages.get(0);
    ChatMessage digest =
        new ChatMessage(first.tone, "%s (and %d more)".formatted(first.title, messages.size() - 1));
    digest.link = first.link;
    digest.facts.addAll(first.facts);
    digest.codeBlocks.addAll(first.codeBlocks);
    List<String> others = messages.stream().skip(1).map(ChatMessage::summary).toList();
    return digest.pages("At the same time", others, others.size(), 3);
  }

  private String summary() {
    return title + commands.stream().findFirst().map(command -> "\n  " + command).orElse("");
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

  /** Adds a text as a fact if it fits one, and else as a code block. */
  ChatMessage factOrCodeBlock(String label, String text) {
    return text.lines().count() > 1 || ChatEscaping.size(text) > LINE_SIZE
        ? codeBlock(label, text)
        : fact(label, text);
  }

  /** Adds a command that can be pasted. One that is too long is left out, and never cut. */
  ChatMessage command(String label, String command) {
    String spelled = ChatEscaping.command(command);
    if (ChatEscaping.size(spelled) > COMMAND_SIZE) {
      return add(codeBlocks, label, "(The command is too long to show.)");
    }
    commands.add(spelled);
    return add(codeBlocks, label, spelled);
  }

  /** Adds as many whole lines as fit in that many code blocks, and counts the rest. */
  ChatMessage list(String label, List<String> lines, int mostPages) {
    return list(label, lines, lines.size(), mostPages);
  }

  /** Likewise for lines that are only the first of {@code count}. */
  ChatMessage list(String label, List<String> lines, int count, int mostPages) {
    List<String> cut = lines.stream().map(line -> ChatEscaping.line(line, LIST_LINE_SIZE)).toList();
    return pages(label, cut, count, mostPages);
  }

  private ChatMessage pages(String label, List<String> entries, int count, int mostPages) {
    int next = 0;
    boolean last = false;
    for (int page = 1; !last; page++) {
      last = page == mostPages || size() + 2 * CODE_BLOCK_SIZE > TOTAL_SIZE;
      List<String> shown = new ArrayList<>();
      for (int used = 0; next < entries.size(); next++) {
        used += ChatEscaping.size(entries.get(next)) + 2;
        if (used > PAGE_SIZE) {
          break;
        }
        shown.add(entries.get(next));
      }
      last |= next == entries.size();
      if (last && next < count) {
        shown.add("and " + (count - next) + " more");
      }
      codeBlock(page == 1 ? label : "", String.join("\n", shown));
    }
    return this;
  }

  private int size() {
    return Stream.concat(facts.stream(), codeBlocks.stream())
        .mapToInt(part -> ChatEscaping.size(part.text()))
        .sum();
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
