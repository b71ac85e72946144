package dev.sutler.terraform.statefile;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Marks;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** An instance's {@code sensitive_attributes}. */
final class SensitivePaths {
  private static final String ATTRIBUTE = "get_attr";
  private static final String INDEX = "index";

  private SensitivePaths() {}

  static List<Marks.AtPath> read(StateFileField paths) {
    return paths.elements().stream()
        .map(path -> new Marks.AtPath(path(path), Set.of(Mark.SENSITIVE)))
        .toList();
  }

  static ArrayNode write(Value attributes) {
    ArrayNode paths = JsonNodeFactory.instance.arrayNode();
    for (Marks.AtPath marked : Marks.byPath(attributes)) {
      ArrayNode steps = paths.addArray();
      marked.path().steps().forEach(step -> write(step, steps.addObject()));
    }
    return paths;
  }

  private static void write(ValuePath.Step step, ObjectNode json) {
    if (step instanceof ValuePath.Attribute attribute) {
      json.put("type", ATTRIBUTE).put("value", attribute.name());
    } else if (step instanceof ValuePath.Key key) {
      json.put("type", INDEX).putObject("value").put("value", key.key()).put("type", "string");
    } else if (step instanceof ValuePath.Index index) {
      json.put("type", INDEX).putObject("value").put("value", index.index()).put("type", "number");
    }
  }

  private static ValuePath path(StateFileField path) {
    List<ValuePath.Step> steps = new ArrayList<>();
    for (StateFileField step : path.elements()) {
      StateFileField kind = step.get("type");
      if (kind.text().equals(ATTRIBUTE)) {
        steps.add(new ValuePath.Attribute(step.get("value").text()));
        continue;
      }
      kind.expect(kind.text().equals(INDEX), "\"get_attr\" or \"index\"");
      StateFileField key = step.get("value").get("value");
      if (key.json().isTextual()) {
        steps.add(new ValuePath.Key(key.text()));
      } else if (key.json().isNumber()) {
        steps.add(new ValuePath.Index((int) key.count(Integer.MAX_VALUE)));
      } else {
        // The key is an element of a set, and a set is sensitive as a whole.
        break;
      }
    }
    return new ValuePath(steps);
  }
}
