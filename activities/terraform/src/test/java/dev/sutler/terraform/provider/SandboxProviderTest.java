package dev.sutler.terraform.provider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.language.value.Marks;
import dev.sutler.terraform.plan.ChangeCounts;
import dev.sutler.terraform.planner.TestStack;
import dev.sutler.terraform.sandbox.Sandboxes;
import dev.sutler.terraform.state.Instance;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxProviderTest {

  @Test
  void aSandboxIsMadeWithASensitiveKeyAndIsMissedOnceItIsGone(@TempDir Path folder)
      throws IOException {
    TestStack stack = new TestStack(folder).configure("resource \"sutler_sandbox\" \"web\" {}");
    try {
      assertThat(stack.apply()).isEmpty();
      Instance instance = stack.state().instances().get(0);
      assertThat(Marks.byPath(instance.attributes()))
          .extracting(marked -> marked.path().toString())
          .containsExactly(".private_key");
      Path home = Path.of(instance.attributes().attribute("home").orElseThrow().asString());
      assertThat(home).isDirectory();
      assertThat(stack.plan().hasChanges()).isFalse();

      stack.destroy();
      assertThat(home).doesNotExist();

      stack.save(instance);
      assertThat(stack.plan().vanished()).containsExactly(instance);
      assertThat(stack.plan().counts()).isEqualTo(new ChangeCounts(1, 0, 0));
    } finally {
      for (Instance left : stack.state().instances()) {
        new Sandboxes(folder.resolve("sandboxes")).stop(left.id());
      }
    }
  }
}
