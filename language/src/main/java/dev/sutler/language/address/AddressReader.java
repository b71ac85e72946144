package dev.sutler.language.address;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text form of addresses from left to right. */
final class AddressReader {
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{Nl}_][\\p{L}\\p{Nl}\\p{M}\\p{Nd}\\p{Pc}\\u00B7-]*+");
  private static final Pattern INDEX = Pattern.compile("\\[\\s*([0-9]{1,9})\\s*]");
  private static final Pattern QUOTED =
      Pattern.compile("\\[\\s*\"((?:[^\"\\\\]++|\\\\.)*+)\"\\s*]");

  private final String text;
  private int position;

  private AddressReader(String text) {
    this.text = text;
  }

  /**
   * Reads all of {@code text} by {@code rule}, or throws an IllegalArgumentException that says why
   * not.
   */
  static <T> T read(String text, Function<AddressReader, T> rule) {
    AddressReader reader = new AddressReader(text.strip());
    try {
      T address = rule.apply(reader);
      if (reader.position < reader.text.length()) {
        throw reader.expected("the end of the address");
      }
      return address;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a valid address: " + e.getMessage() + ".", e);
    }
  }

  ModuleInstance module() {
    List<ModuleInstance.Step> steps = new ArrayList<>();
    while (skip(steps.isEmpty() ? "module." : ".module.")) {
      steps.add(new ModuleInstance.Step(name("a module's name"), key()));
    }
    return new ModuleInstance(steps);
  }

  Target target() {
    ModuleInstance module = module();
    return new Target(
        module,
        !module.isRoot() && position == text.length()
            ? Optional.empty()
            : Optional.of(instanceIn(module)));
  }

  InstanceAddress instance() {
    return instanceIn(module());
  }

  private InstanceAddress instanceIn(ModuleInstance module) {
    if (!module.steps().isEmpty() && !skip(".")) {
      throw expected("a resource after the module");
    }
    ResourceMode mode = skip("data.") ? ResourceMode.DATA : ResourceMode.MANAGED;
    String type = name("a resource type");
    if (!skip(".")) {
      throw expected("a dot and a name, as in terraform_data.web,");
    }
    return new InstanceAddress(module, mode, type, name("a resource's name"), key());
  }

  InstanceKey key() {
    if (!text.startsWith("[", position)) {
      return InstanceKey.NONE;
    }
    return match(INDEX)
        .map(index -> InstanceKey.of(Integer.parseInt(index.group(1))))
        .or(() -> match(QUOTED).map(name -> InstanceKey.of(QuotedKey.unescape(name.group(1)))))
        .orElseThrow(
            () ->
                expected(
                    "a key like [0] or [\"blue\"] (a shell drops the double quotes unless the address is in single ones)"));
  }

  private String name(String what) {
    return match(NAME).orElseThrow(() -> expected(what)).group();
  }

  private Optional<Matcher> match(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    position = matcher.end();
    return Optional.of(matcher);
  }

  private boolean skip(String prefix) {
    boolean found = text.startsWith(prefix, position);
    if (found) {
      position += prefix.length();
    }
    return found;
  }

  private IllegalArgumentException expected(String what) {
    return new IllegalArgumentException("expected " + what + " at character " + (position + 1));
  }
}
