package dev.sutler.schemas;

import java.util.Optional;
import java.util.stream.Stream;

/** Finds an enum's constant by its name in JSON, which is what its {@code toString} gives. */
final class EnumNames {
  private EnumNames() {}

  static <E extends Enum<E>> Optional<E> find(E[] constants, String name) {
    return Stream.of(constants).filter(constant -> constant.toString().equals(name)).findFirst();
  }
}
