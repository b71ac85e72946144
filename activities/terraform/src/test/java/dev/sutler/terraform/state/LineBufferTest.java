package dev.sutler.terraform.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.base.masking.LineBuffer;
import dev.sutler.base.masking.Masker;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Value;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LineBufferTest {

  private static final Masker MASKER =
      new Masker().with(List.of("s3cr\u00e9t-value", "-----KEY\nabcdef\n}\n"));

  @Property(tries = 100, seed = "7")
  void masksASecretHoweverTheStreamIsCutAndWhereverItIsResumed(@ForAll long seed) {
    Random random = new Random(seed);
    String text =
        "\u00e9".repeat(16_370 + random.nextInt(40))
            + "s3cr\u00e9t-value"
            + "y".repeat(100)
            + "\nend";
    byte[] bytes = text.getBytes(UTF_8);
    LineBuffer buffer = new LineBuffer(MASKER, 0);
    StringBuilder shown = new StringBuilder();

    while (buffer.taken() < bytes.length) {
      int at = (int) buffer.taken();
      String lines =
          buffer.add(
              bytes, at, Math.min(bytes.length - at, at < 32_000 ? 8000 : 1 + random.nextInt(9)));
      shown.append(lines);
      if (!lines.isEmpty()) {
        buffer = new LineBuffer(MASKER, buffer.released());
      }
    }

    assertThat((shown + buffer.finish()).replace("\n", ""))
        .isEqualTo(text.replace("s3cr\u00e9t-value", Masker.MASK).replace("\n", ""));
  }

  @Test
  void masksEachLineOfALongSecretButNotItsLoneBrace() {
    assertThat(lines("key:\n  -----KEY\r\n  abcdef\n}\n"))
        .isEqualTo("key:\n  (sensitive value)\n  (sensitive value)\n}\n");
  }

  @Test
  void masksASecretThatAProgramHasColoured() {
    assertThat(lines("s3cr\u00e9t\u001b[31m-value\u001b[0m\n")).isEqualTo("(sensitive value)\n");
  }

  @Test
  void learnsTheTextInASensitiveValueOfAnyType() {
    Value secret =
        Value.tuple(List.of(Value.of(true), Value.of(123456), Value.of("hunter2")))
            .withMark(Mark.SENSITIVE);

    assertThat(new Masker().learn(SecretValues.in(List.of(secret))).mask("true 123456 hunter2"))
        .isEqualTo("true (sensitive value) (sensitive value)");
  }

  @Test
  void takesOutWhatCouldDriveATerminal() {
    assertThat(lines("\u001b]0;title\u0007a\u001b[2Jb\u009b\u0000\tc\u202e\r50%\r100%"))
        .isEqualTo("ab\tc\n50%\n100%\n");
  }

  private static String lines(String text) {
    LineBuffer buffer = new LineBuffer(MASKER, 0);
    byte[] bytes = text.getBytes(UTF_8);
    return buffer.add(bytes, 0, bytes.length) + buffer.finish();
  }
}
