package dev.sutler.terraform.registry;

import java.util.List;
import java.util.Optional;

/**
 * A named text, or a named group of settings. A list is a group whose members have no names, and
 * each label of a block is a group of its own.
 */
record CliSetting(String name, String text, List<CliSetting> children) {

  Optional<CliSetting> child(String childName) {
    return children.stream().filter(child -> child.name.equals(childName)).findFirst();
  }

  List<String> texts(String listName) {
    return child(listName).stream()
        .flatMap(list -> list.children.stream())
        .map(CliSetting::text)
        .toList();
  }

  @Override
  public String toString() {
    return name;
  }
}
