package dev.sutler.terraform.statefile;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.language.value.Heap;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.state.StateSize;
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
   * @throws NonRetryableException with the place of the mistake, and no value
   */
  public static StateFile read(
      String name, byte[] content, SchemaLookup schemas, Consumer<String> warnings) {
    if (content.length > Heap.stateFileSize()) {
      throw new NonRetryableException(
          "%s passes the limit of %d MiB for a state file. Split the state, or %s."
              .formatted(name, Heap.stateFileSize() >> 20, Heap.REMEDY));
    }
    StateFile file = new StateReader(schemas, warnings).read(StateFileHeader.open(name, content));
    StateSize.whileApplying(State.EMPTY).require(file.state());
    return file;
  }

  /**
   * The file's text, which holds sensitive values in the clear.
   *
   * @param warnings is told of what the format has no place for
   */
  public String write(SchemaLookup schemas, Consumer<String> warnings) {
    ExportWarnings.in(state).forEach(warnings);
    return new StateWriter(schemas).write(this);
  }
}
