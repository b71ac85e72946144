package dev.sutler.terraform.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.terraform.state.State;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PushedHooksTest {
  private static final String TEAM = "variable \"team\" { default = \"nobody\" }\n";
  private static final String HOOKED =
      """
      moved {
        from = terraform_data.old
        to   = terraform_data.vm
      }
      resource "terraform_data" "vm" {
        provisioner "local-exec" {
          when    = destroy
          command = "leave ${var.team}"
        }
      }
      """;

  private TestStack stack;

  @BeforeEach
  void makeAnInstanceWithNoHooks(@TempDir Path folder) {
    stack = new TestStack(folder).configure("resource \"terraform_data\" \"old\" {}");
    stack.apply();
    stack.configure(TEAM + HOOKED);
  }

  @Test
  void valuesThatThePushWasGivenStay() {
    push(PushedHooks.store(stack.set("team", "red").inputs(), stack.state(), false));

    assertThat(stack.configure(TEAM).set("team", "blue").apply()).containsExactly("leave red");
  }

  @Test
  void provisionalValuesGiveWayToThoseOfTheFirstApply() {
    push(PushedHooks.store(stack.inputs(), stack.state(), true));
    stack.set("team", "blue").apply();

    assertThat(stack.configure(TEAM).set("team", "green").apply()).containsExactly("leave blue");
  }

  @Test
  void provisionalValuesServeOnceTheirVariableIsGone() {
    push(PushedHooks.store(stack.inputs(), stack.state(), true));

    assertThat(stack.configure("locals {}").apply()).containsExactly("leave nobody");
  }

  @Test
  void aPlanWarnsOfHooksThatNoPushCouldRead() {
    push(PushedHooks.unread(stack.state()));

    assertThat(stack.configure(TEAM).plan().warnings())
        .anyMatch(warning -> warning.contains("Destroy hooks may be missing"));
  }

  private void push(State state) {
    state.instances().forEach(stack::save);
  }
}
