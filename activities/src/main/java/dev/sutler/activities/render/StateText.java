package dev.sutler.activities.render;

import dev.sutler.activities.output.Masker;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.state.Output;
import dev.sutler.activities.state.Secrets;
import dev.sutler.activities.state.State;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Rendering;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A state and its outputs for people to read, with sensitive values hidden. */
public final class StateText {
  private StateText() {}

  /** Every instance with its attributes, then the outputs. Ends with a newline. */
  public static String render(State state, boolean colour) {
    if (state.instances().isEmpty() && state.outputs().isEmpty()) {
      return "The state is empty.\n";
    }
    List<String> parts = new ArrayList<>();
    Masker masker = new Masker().learnFrom(state.instances());
    state.instances().forEach(instance -> parts.add(masker.mask(render(instance, colour))));
    if (!state.outputs().isEmpty()) {
      parts.add("Outputs:\n\n" + outputs(state, Set.of()));
    }
    return String.join("\n", parts);
  }

  /** One instance with its attributes. Ends with a newline. */
  public static String render(Instance instance, boolean colour) {
    Page page = new Page(colour);
    InstanceAddress address = instance.address();
    String deposed =
        instance.deposedKey() == null ? "" : " (deposed object " + instance.deposedKey() + ")";
    String status = instance.status() == InstanceStatus.READY ? "" : " (" + instance.status() + ")";
    page.line(page.bold("# " + address + ":") + deposed + status);
    page.line(
        "%s \"%s\" \"%s\" {".formatted(address.mode().keyword(), address.type(), address.name()));
    new ValueDiff(page).resource(ValueDiff.INDENT, Secrets.markEchoes(instance.attributes()));
    page.line("}");
    return page.toString();
  }

  /**
   * {@code name = value} for each output, as {@code terraform output} prints them, but with the
   * state's secrets masked where they have been copied to.
   *
   * @param hidden the outputs to treat as sensitive, though they are not declared so
   */
  public static String outputs(State state, Set<String> hidden) {
    Masker masker = new Masker().learnFrom(state.instances());
    Page page = new Page(false);
    state
        .outputs()
        .forEach(
            (name, output) ->
                page.line(
                    name
                        + " = "
                        + (output.sensitive() || hidden.contains(name)
                            ? "<sensitive>"
                            : masker.mask(Rendering.console(output.value())))));
    return page.toString();
  }

  static Value shown(Output output) {
    return output.sensitive() ? output.value().withMark(Mark.SENSITIVE) : output.value();
  }
}
