package dev.sutler.activities.plugin;

import dev.sutler.activities.provider.Problem;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.value.ValuePath;
import java.util.ArrayList;
import java.util.List;

/**
 * The provider service's methods, with their names in protocols 5 and 6 and the field of the reply
 * that holds diagnostics. The two protocols number the fields of these calls alike.
 */
enum Rpc {
  SCHEMA("GetSchema", "GetProviderSchema", 4),
  IDENTITY_SCHEMAS("GetResourceIdentitySchemas", 2),
  VALIDATE_PROVIDER("PrepareProviderConfig", "ValidateProviderConfig", 2),
  VALIDATE_RESOURCE("ValidateResourceTypeConfig", "ValidateResourceConfig", 1),
  VALIDATE_DATA_SOURCE("ValidateDataSourceConfig", "ValidateDataResourceConfig", 1),
  VALIDATE_EPHEMERAL("ValidateEphemeralResourceConfig", 1),
  CONFIGURE("Configure", "ConfigureProvider", 1),
  UPGRADE("UpgradeResourceState", 2),
  UPGRADE_IDENTITY("UpgradeResourceIdentity", 2),
  READ("ReadResource", 2),
  PLAN("PlanResourceChange", 4),
  APPLY("ApplyResourceChange", 3),
  IMPORT("ImportResourceState", 2),
  MOVE("MoveResourceState", 2),
  READ_DATA_SOURCE("ReadDataSource", 2),
  OPEN("OpenEphemeralResource", 1),
  RENEW("RenewEphemeralResource", 1),
  CLOSE("CloseEphemeralResource", 1),
  CALL_FUNCTION("CallFunction", 0),
  STOP("Stop", "StopProvider", 0);

  private final String inFive;
  private final String inSix;
  private final int diagnosticsField;

  Rpc(String name, int diagnosticsField) {
    this(name, name, diagnosticsField);
  }

  Rpc(String inFive, String inSix, int diagnosticsField) {
    this.inFive = inFive;
    this.inSix = inSix;
    this.diagnosticsField = diagnosticsField;
  }

  String method(int protocol) {
    return "tfplugin" + protocol + ".Provider/" + (protocol == 5 ? inFive : inSix);
  }

  /** The errors and warnings in a reply to this call. */
  List<Problem> problems(Message reply) {
    List<Problem> problems = new ArrayList<>();
    for (Message problem : reply.messages(diagnosticsField)) {
      String summary = problem.text(2);
      String detail = problem.text(3);
      problems.add(
          new Problem(
              problem.number(1) == 2
                  ? Diagnostic.warning("provider-warning", summary, detail, null)
                  : Diagnostic.error("provider-error", summary, detail, null),
              path(problem.message(4))));
    }
    return problems;
  }

  /** Reads an {@code AttributePath}. */
  static ValuePath path(Message path) {
    return new ValuePath(path.messages(1).stream().map(Rpc::step).toList());
  }

  private static ValuePath.Step step(Message step) {
    if (step.has(1)) {
      return new ValuePath.Attribute(step.text(1));
    }
    return step.has(2)
        ? new ValuePath.Key(step.text(2))
        : new ValuePath.Index((int) step.number(3));
  }
}
