package dev.sutler.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.cli.terminal.Invocation;
import dev.sutler.cli.terminal.Keyboard;
import dev.sutler.cli.terminal.LogPosition;
import dev.sutler.cli.terminal.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class AnswerPromptTest {

  @Test
  void aLineAnswersOnlyTheQuestionThatWasOpenWhenItWasTyped() throws IOException {
    Pipe keys = Pipe.open();
    try (BackgroundCalls background = new BackgroundCalls()) {
      AnswerPrompt prompt = new AnswerPrompt(terminal(keys), background);
      prompt.ask("Batch 2?");
      assertThat(prompt.isAnswered()).isFalse();
      prompt.close();
      keys.sink().write(UTF_8.encode("yes\nyes\n"));

      prompt.discardTypedAhead();
      prompt.ask("Batch 3?");
      keys.sink().write(UTF_8.encode(" no \n"));
      assertThat(prompt.take()).contains("no");

      keys.sink().close();
      prompt.discardTypedAhead();
      prompt.ask("Batch 4?");
      assertThat(prompt.take()).isEmpty();
    }
  }

  private static Terminal terminal(Pipe keys) {
    OutputStream screen = OutputStream.nullOutputStream();
    return new Terminal(
        new Invocation(
            List.of(),
            Path.of("/"),
            Map.of(),
            Channels.newInputStream(keys.source()),
            screen,
            screen,
            true,
            new Keyboard(),
            LogPosition.NONE),
        false);
  }
}
