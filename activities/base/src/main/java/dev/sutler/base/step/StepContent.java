package dev.sutler.base.step;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** Where the bytes of a script or an upload come from. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = StepContent.Text.class, name = "text"),
  @JsonSubTypes.Type(value = StepContent.LocalPath.class, name = "path")
})
public sealed interface StepContent {

  /** An upload's {@code content}, or the lines of {@code inline}, each ended by a newline. */
  record Text(String text) implements StepContent {
    @Override
    public String toString() {
      return "text of " + text.length() + " characters";
    }
  }

  /** A path on the worker, as written: a trailing slash has a meaning. */
  record LocalPath(String path) implements StepContent {}
}
