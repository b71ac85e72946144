package dev.sutler.schemas;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a run's configuration comes from. */
@JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
@JsonSubTypes({
  @JsonSubTypes.Type(Source.Catalog.class),
  @JsonSubTypes.Type(Source.Git.class),
  @JsonSubTypes.Type(Source.Inline.class),
  @JsonSubTypes.Type(Source.Upload.class)
})
public sealed interface Source {

  /** A folder in the worker's catalog. */
  record Catalog(String catalog) implements Source {}

  /**
   * A git repository. A worker takes it only from the prefixes that it lists.
   *
   * @param ref a branch, tag or commit; the default branch when null
   * @param path a folder in the repository; its top when null
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Git(String git, @Nullable String ref, @Nullable String path) implements Source {}

  /** Text by relative path. A worker takes it only when told to. */
  record Inline(Map<String, String> files) implements Source {
    public Inline {
      files = Json.orderedCopy(files);
    }
  }

  /** What the command line put in the store for this run. Of no use to other callers. */
  record Upload(String upload) implements Source {}
}
