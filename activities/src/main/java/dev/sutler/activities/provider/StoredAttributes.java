package dev.sutler.activities.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.language.value.Value;
import java.util.Map;

/** An object's attributes as they were kept, perhaps under a schema that is gone. */
public sealed interface StoredAttributes {

  /** What a provider once answered, with its types. */
  record Typed(Value object) implements StoredAttributes {
    @Override
    public String toString() {
      return "typed attributes";
    }
  }

  /** A state file's {@code attributes}. */
  record Json(JsonNode object) implements StoredAttributes {
    @Override
    public String toString() {
      return "JSON attributes";
    }
  }

  /** A state file's {@code attributes_flat}, as Terraform wrote them before 0.12. */
  record Flat(Map<String, String> entries) implements StoredAttributes {
    @Override
    public String toString() {
      return "flat attributes";
    }
  }
}
