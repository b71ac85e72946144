package dev.sutler.runtime.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeftoverAttemptFoldersTest {

  @Test
  void aFolderGoesOnlyWhenEveryRunThatMayOwnItHasEnded(@TempDir Path attempts) throws IOException {
    Set<String> applying = new HashSet<>(Set.of("first", "second"));
    var leftovers = new LeftoverAttemptFolders(attempts, () -> Set.copyOf(applying));
    Path early = Files.createDirectories(attempts.resolve("early/inner")).getParent();
    leftovers.sweep();

    applying.remove("first");
    applying.add("third");
    Path late = Files.createDirectory(attempts.resolve("late"));
    leftovers.sweep();
    assertThat(early).exists();

    applying.remove("second");
    leftovers.sweep();
    leftovers.sweep();
    assertThat(early).doesNotExist();
    assertThat(late).exists();

    applying.clear();
    leftovers.sweep();
    assertThat(attempts).isEmptyDirectory();
  }
}
