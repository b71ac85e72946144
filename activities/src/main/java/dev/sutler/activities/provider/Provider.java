package dev.sutler.activities.provider;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Manages the objects of some resource types, with the calls of Terraform's plugin protocol. Values
 * cross it without marks. Implementations are thread-safe, and throw {@link DiagnosticsException}
 * for what a user should read.
 */
public interface Provider {

  /** The source address, such as {@code terraform.io/builtin/terraform}. */
  String source();

  /** The schema of each resource type. */
  Map<String, ResourceSchema> schemas();

  /** Problems with a configuration that fits the schema and may be unknown in part. */
  default List<Diagnostic> validate(String type, Value configuration) {
    return List.of();
  }

  /** Brings attributes that were stored under {@code schemaVersion} up to the present schema. */
  Value upgrade(String type, long schemaVersion, Value attributes);

  /** The object as it is now, or nothing if it no longer exists. */
  Optional<Snapshot> read(String type, String instanceId, Snapshot stored);

  /** Predicts the object. What only the apply can tell is unknown. */
  Planned plan(PlanRequest request);

  /** Creates, updates or deletes the object. */
  Applied apply(ApplyRequest request);

  /** Whether a create that is repeated under the same instance id makes no second object. */
  boolean repeatsCreateSafely(String type);

  /** An object's attributes, a null if there is no object, and the provider's bytes in Base64. */
  record Snapshot(Value attributes, String privateData) {
    @Override
    public String toString() {
      return "snapshot";
    }
  }

  /**
   * A question about one object.
   *
   * @param prior has null attributes for a create
   * @param proposed the configuration, with computed attributes that it leaves out taken from prior
   */
  record PlanRequest(String type, Snapshot prior, Value proposed, Value configuration) {}

  /** The predicted object, and the changes that cannot be made in place. */
  record Planned(Snapshot object, List<ValuePath> requiresReplace) {}

  /**
   * A change to make: {@code prior} has null attributes for a create, {@code planned} for a delete.
   */
  record ApplyRequest(
      String type, String instanceId, Value prior, Snapshot planned, Value configuration) {}

  /** What exists after a change, which is worth keeping even if there are errors. */
  record Applied(Snapshot object, List<Diagnostic> diagnostics) {}
}
