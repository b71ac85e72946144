package dev.sutler.language.function.yaml;

import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.ParserImpl;

/**
 * One YAML document as a value. An alias shares its anchor's value and counts in full towards the
 * limit on a value's size, so aliases of aliases cannot exhaust the heap. Failures give a place and
 * never quote the text, which may be secret.
 */
public final class YamlReader {
  private static final Value MERGE_KEY = Value.of("<<");

  private final YamlSource source;
  private final ParserImpl events;
  private final Map<String, Value> anchors = new HashMap<>();
  private long merged;

  private YamlReader(String text) {
    source = new YamlSource(text);
    events = new ParserImpl(source, new LoaderOptions());
  }

  public static Value read(String text) {
    try {
      return new YamlReader(text).document();
    } catch (MarkedYAMLException quotingTheText) {
      throw invalid(quotingTheText.getProblemMark(), "this is not valid YAML");
    } catch (YAMLException | IllegalArgumentException quotingTheText) {
      throw invalid(null, "this is not valid YAML");
    }
  }

  private Value document() {
    events.getEvent();
    if (!(events.getEvent() instanceof DocumentStartEvent)) {
      throw new ValueException("the string holds no YAML document");
    }
    Value value = node(events.getEvent(), 0);
    events.getEvent();
    if (events.getEvent() instanceof DocumentStartEvent second) {
      throw invalid(second.getStartMark(), "a second document starts; decode each by itself");
    }
    return value;
  }

  private Value node(Event event, int depth) {
    Limits.checkDepth(depth);
    Optional<String> anchor = Optional.ofNullable(((NodeEvent) event).getAnchor());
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
    if (start.getTag() != null && !start.getTag().equals(tag)) {
      throw invalid(start.getStartMark(), "the tag is not supported");
    }
    List<Value> elements = new ArrayList<>();
    Map<String, Value> entries = new HashMap<>();
    for (Event next = events.getEvent();
        !(next instanceof CollectionEndEvent);
        next = events.getEvent()) {
      if (!start.isFlow() && source.isIndentedByTab(next.getStartMark())) {
        throw invalid(next.getStartMark(), "the line is indented with a tab; use spaces");
      }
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
    Value value = node(events.getEvent(), depth);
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

  private static ValueException invalid(@Nullable Mark place, String problem) {
    return new ValueException(
        Optional.ofNullable(place)
                .map(
                    at -> "at line %s, column %s, ".formatted(at.getLine() + 1, at.getColumn() + 1))
                .orElse("")
            + problem);
  }
}
