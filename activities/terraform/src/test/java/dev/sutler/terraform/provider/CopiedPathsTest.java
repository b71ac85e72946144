package dev.sutler.terraform.provider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.language.function.file.FolderCopy;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CopiedPathsTest {
  private final CopiedPaths paths =
      new CopiedPaths(new FolderCopy(Path.of("/w/web"), Path.of("/w/.run-$1/plan")));

  @Test
  void rewritesPathsAndLeavesOtherTextAndOtherStacksAlone() {
    Value given = texts("/w/web", "/w/web/a", "/w/web-2/a", "key=/w/web/a");

    assertThat(paths.toCopy(given))
        .isEqualTo(texts("/w/.run-$1/plan", "/w/.run-$1/plan/a", "/w/web-2/a", "key=/w/web/a"));
    assertThat(paths.toOriginal(paths.toCopy(given))).isEqualTo(given);
  }

  @Test
  void rewritesEveryMentionInACommand() {
    Value command = texts("cd /w/web && cat /w/web/a /w/web-2/a");

    assertThat(paths.mentionsToCopy(command))
        .isEqualTo(texts("cd /w/.run-$1/plan && cat /w/.run-$1/plan/a /w/web-2/a"));
    assertThat(paths.toOriginal(paths.mentionsToCopy(command))).isEqualTo(command);
  }

  private static Value texts(String... texts) {
    return Value.tuple(
        List.of(
            Value.strings(List.of(texts)), Value.unknown(Type.STRING), Value.nullOf(Type.STRING)));
  }
}
