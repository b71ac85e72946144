package dev.sutler.activities.control;

import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.state.State;
import dev.sutler.activities.statefile.StateFile;
import dev.sutler.activities.store.Lineage;
import dev.sutler.activities.store.Stacks;
import java.util.Objects;

/**
 * Puts a file's state in the place of a stack's, unless that would lose what the file never saw.
 */
final class Push {
  private Push() {}

  static void write(Entry entry, State stored, StateFile file, boolean force) {
    String stack = entry.author().stack();
    Stacks stacks = entry.tables().stacks();
    Lineage ours = stacks.lineage(stack).orElseThrow();
    State pushed =
        new State(
            Recognition.of(stored.instances(), file.state().instances()), file.state().outputs());
    String lineage = file.lineage().isEmpty() ? ours.id() : file.lineage();
    boolean related = lineage.equals(ours.id());
    boolean repeat =
        file.serial() == ours.serial() || Objects.equals(ours.pushedSerial(), file.serial());
    if (related && repeat && pushed.equals(stored)) {
      return;
    }
    if (!force && !stored.equals(State.EMPTY)) {
      if (!related) {
        throw refusal(
            stack, "is another state: its lineage is %s, not %s".formatted(lineage, ours.id()));
      }
      if (file.serial() <= ours.serial()) {
        throw refusal(
            stack,
            "is no newer than the stack: its serial is %d, and the stack's is %d"
                .formatted(file.serial(), ours.serial()));
      }
    }
    new Revision(entry, stored).replaceAll(pushed.instances());
    stacks.saveOutputs(stack, pushed.outputs());
    // Terraform takes a state back under the same serial only if not a byte of it differs.
    long serial = Math.max(file.serial(), related ? ours.serial() : 0) + 1;
    stacks.saveLineage(stack, new Lineage(lineage, serial, file.serial()));
  }

  private static Refusal refusal(String stack, String reason) {
    return new Refusal(
        """
        The stack %s is not empty, and the file %s.
        Nothing was changed. To overwrite the stack's state all the same, add -force."""
            .formatted(stack, reason));
  }
}
