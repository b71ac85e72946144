package dev.sutler.activities.state;

import dev.sutler.language.value.Value;

/** The value of an output, without marks, and whether it was declared sensitive. */
public record Output(Value value, boolean sensitive) {

  @Override
  public String toString() {
    return sensitive ? "(sensitive value)" : value.toString();
  }
}
