package dev.sutler.activities.statefile;

import dev.sutler.activities.state.State;
import java.util.function.Consumer;

/**
 * A state with its place in a history.
 *
 * @param lineage names the history, and is empty in a file that names none
 * @param serial grows with each change within a lineage
 */
public record StateFile(String lineage, long serial, State state) {
  static final int VERSION = 4;

  /**
   * Reads a file in UTF-8 or UTF-16. Each instance gets a new id, and has no hooks.
   *
   * @param name what messages call the file
   * @param warnings is told of what is left out
   * @throws dev.sutler.activities.journal.Refusal with the place of the mistake, and no value
   */
  public static StateFile read(
      String name, byte[] content, Schemas schemas, Consumer<String> warnings) {
    return new StateReader(schemas, warnings).read(Envelope.open(name, content));
  }

  /**
   * The file's text, which holds sensitive values in the clear.
   *
   * @param warnings is told of what the format has no place for
   */
  public String write(Schemas schemas, Consumer<String> warnings) {
    LeftBehind.in(state).forEach(warnings);
    return new StateWriter(schemas).write(this);
  }
}
