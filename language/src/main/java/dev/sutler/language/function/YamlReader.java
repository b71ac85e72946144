package dev.sutler.language.function;

import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * One YAML document as a value. An alias shares its anchor's value and counts in full towards the
 * limit on a value's size, so aliases of aliases cannot exhaust the heap. Failures give a place and
 * never quote the text, which may be secret.
 */
final class YamlReader {
  private static final Value MERGE_KEY = Value.of("<<");

  private final Iterator<Event> events;
  private final Map<Anchor, Value> anchors = new HashMap<>();
  private long merged;

  private YamlReader(Iterator<Event> events) {
    this.events = events;
  }

  static Value read(String text) {
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Limits.STRING_LENGTH)
            // The engine copies what it holds at each refill, which is quadratic in a long scalar.
            .setBufferSize(text.length() + 2)
            .build();
    try {
      return new YamlReader(
              new Parse(settings).parseString(YamlEscapes.widen(text, settings)).iterator())
          .document();
    } catch (MarkedYamlEngineException quotingTheText) {
      throw invalid(quotingTheText.getProblemMark(), "this is not valid YAML");
    } catch (YamlEngineException | IllegalArgumentException quotingTheText) {
      throw new ValueException(
          "the string holds a character or a version that YAML does not allow");
    }
  }

  private Value document() {
    events.next();
    if (!(events.next() instanceof DocumentStartEvent)) {
      throw new ValueException("the string holds no YAML document");
    }
    Value value = node(events.next(), 0);
    events.next();
    if (events.next() instanceof DocumentStartEvent second) {
      throw invalid(second.getStartMark(), "a second document starts; decode each by itself");
    }
    return value;
  }

  private Value node(Event event, int depth) {
    Limits.checkDepth(depth);
    Optional<Anchor> anchor = ((NodeEvent) event).getAnchor();
    if (event instanceof AliasEvent) {
      return anchor
          .map(anchors::get)
          .orElseThrow(
              () -> invalid(event.getStartMark(), "the alias names no anchor that ends before it"));
    }
    anchor.ifPresent(anchors::remove);
    Value value =
        event instanceof ScalarEvent scalar
            ? YamlScalars.resolve(scalar)
                .orElseThrow(
                    () ->
                        invalid(
                            event.getStartMark(),
                            "the value does not fit its tag, or the language has no such value"))
            : collection((CollectionStartEvent) event, depth + 1);
    anchor.ifPresent(name -> anchors.put(name, value));
    return value;
  }

  private Value collection(CollectionStartEvent start, int depth) {
    boolean mapping = start instanceof MappingStartEvent;
    String tag = YamlScalars.STANDARD_TAGS + (mapping ? "map" : "seq");
    if (!start.getTag().orElse(tag).equals(tag)) {
      throw invalid(start.getStartMark(), "the tag is not supported");
    }
    List<Value> elements = new ArrayList<>();
    Map<String, Value> entries = new HashMap<>();
    for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      if (mapping) {
        entry(next, entries, depth);
      } else {
        elements.add(node(next, depth));
      }
      Limits.checkElements((long) elements.size() + entries.size());
    }
    return mapping ? Value.object(entries) : Value.tuple(elements);
  }

  /** As in Terraform, a merge also replaces the keys that were written before it. */
  private void entry(Event start, Map<String, Value> entries, int depth) {
    Value key = node(start, depth);
    Value value = node(events.next(), depth);
    if (!(key.type() instanceof Type.Primitive)) {
      throw invalid(start.getStartMark(), "a key must be a string, a number or a bool");
    }
    if (!key.equals(MERGE_KEY)) {
      entries.put(Conversion.convert(key, Type.STRING).asString(), value);
    } else if (Types.isMapping(value.type())) {
      merged += value.size();
      Limits.checkElements(merged);
      entries.putAll(value.attributes());
    } else {
      throw invalid(start.getStartMark(), "<< merges one mapping; repeat it for each");
    }
  }

  private static ValueException invalid(Optional<Mark> place, String problem) {
    return new ValueException(
        place
                .map(
                    at -> "at line %s, column %s, ".formatted(at.getLine() + 1, at.getColumn() + 1))
                .orElse("")
            + problem);
  }
}
