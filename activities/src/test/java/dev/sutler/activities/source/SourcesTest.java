package dev.sutler.activities.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.activities.store.PlanBasis;
import dev.sutler.language.config.VariableInput;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcesTest {

  @TempDir Path folder;

  @Test
  void aStackCanBeDestroyedAfterItsCatalogEntryHasGone() throws IOException {
    Sources sources = new Sources(folder);
    write("web/main.tf", "resource \"terraform_data\" \"vm\" {}");
    PlanBasis applied =
        sources.of(
            RunKind.APPLY,
            RunRequest.forStack("s")
                .source(new Source.Catalog("web"))
                .variables(Map.of("n", 1))
                .build(),
            Optional.empty());
    Files.move(folder.resolve("web"), folder.resolve("retired"));
    RunRequest bare = RunRequest.forStack("s").build();

    assertThat(sources.of(RunKind.DESTROY, bare, Optional.of(applied))).isEqualTo(applied);
    assertThatThrownBy(() -> sources.of(RunKind.APPLY, bare, Optional.of(applied)))
        .hasMessageContaining("The catalog has no \"web\"");
  }

  @Test
  void aStackFolderFollowsItsSourceAndKeepsWhatStepsWrote() throws IOException {
    StackFolder stack = new StackFolder(folder.resolve("stack"));
    write("first/conf/sub/old", "old");
    write("second/conf", "now a file");
    stack.refreshFrom(folder.resolve("first"));
    write("stack/inventory.ini", "web");

    stack.refreshFrom(folder.resolve("second"));

    assertThat(stack.path().resolve("conf")).hasContent("now a file");
    assertThat(stack.path().resolve("inventory.ini")).hasContent("web");
  }

  @Test
  void theNewlineThatEndsAOneLineSecretIsNoPartOfIt() throws IOException {
    write("password", "\uFEFFhunter2\r\n");
    write("key", "one\ntwo\n");

    assertThat(new SecretsFolder(folder).read(new TreeMap<>(Map.of("a", "password", "b", "key"))))
        .containsExactly(
            new VariableInput.Secret("a", "hunter2"), new VariableInput.Secret("b", "one\ntwo\n"));
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }
}
