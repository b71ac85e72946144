package dev.sutler.terraform.state;

import dev.sutler.language.value.Value;

/** The value of an output, without marks, and whether it was declared sensitive. */
public record OutputValue(Value value, boolean sensitive) {

  @Override
  public String toString() {
    return sensitive ? "(sensitive value)" : value.toString();
  }
}
