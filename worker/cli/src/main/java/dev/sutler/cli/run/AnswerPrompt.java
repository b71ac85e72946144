package dev.sutler.cli.run;

import dev.sutler.cli.terminal.Terminal;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Asks questions that may be withdrawn. A read of the input cannot be, so the read that one
 * question leaves behind serves the next.
 */
final class AnswerPrompt {

  /** What was typed earlier comes at once, and what a person types in reply does not. */
  private static final long TYPED_AHEAD_MILLIS = 200;

  private final Terminal terminal;
  private final BackgroundCalls background;
  private @Nullable CompletableFuture<Optional<String>> reading;
  private boolean open;

  AnswerPrompt(Terminal terminal, BackgroundCalls background) {
    this.terminal = terminal;
    this.background = background;
  }

  /** Drops what was typed before a question, and so cannot be meant for it. */
  void discardTypedAhead() {
    CompletableFuture<Void> over =
        new CompletableFuture<Void>()
            .completeOnTimeout(null, TYPED_AHEAD_MILLIS, TimeUnit.MILLISECONDS);
    while (!over.isDone()) {
      CompletableFuture<Optional<String>> line = read();
      CompletableFuture.anyOf(line, over).join();
      if (!line.isDone() || line.join().isEmpty()) {
        return;
      }
      reading = null;
    }
  }

  void ask(String question) {
    terminal.prompt(question);
    open = true;
  }

  boolean isOpen() {
    return open;
  }

  /** Whether {@link #take} would return at once. */
  boolean isAnswered() {
    return open && read().isDone();
  }

  /** The answer, or nothing if the input is closed. */
  Optional<String> take() {
    Optional<String> line = read().join();
    reading = null;
    close();
    return line.map(String::strip);
  }

  void close() {
    open = false;
    terminal.line("");
  }

  private CompletableFuture<Optional<String>> read() {
    if (reading == null) {
      reading = background.supply(terminal::readLine);
    }
    return reading;
  }
}
