package dev.sutler.terraform.plugin;

import com.google.protobuf.ByteString;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.terraform.plugin.PluginProtocol.ApplyChangeRequest;
import dev.sutler.terraform.plugin.PluginProtocol.ApplyChangeResponse;
import dev.sutler.terraform.plugin.PluginProtocol.BlockRequest;
import dev.sutler.terraform.plugin.PluginProtocol.CallFunctionRequest;
import dev.sutler.terraform.plugin.PluginProtocol.CallFunctionResponse;
import dev.sutler.terraform.plugin.PluginProtocol.ConfigureRequest;
import dev.sutler.terraform.plugin.PluginProtocol.DiagnosticsResponse;
import dev.sutler.terraform.plugin.PluginProtocol.Empty;
import dev.sutler.terraform.plugin.PluginProtocol.IdentitySchemasResponse;
import dev.sutler.terraform.plugin.PluginProtocol.ImportStateRequest;
import dev.sutler.terraform.plugin.PluginProtocol.ImportStateResponse;
import dev.sutler.terraform.plugin.PluginProtocol.LeaseRequest;
import dev.sutler.terraform.plugin.PluginProtocol.MoveStateRequest;
import dev.sutler.terraform.plugin.PluginProtocol.MoveStateResponse;
import dev.sutler.terraform.plugin.PluginProtocol.OpenResponse;
import dev.sutler.terraform.plugin.PluginProtocol.PlanChangeRequest;
import dev.sutler.terraform.plugin.PluginProtocol.PlanChangeResponse;
import dev.sutler.terraform.plugin.PluginProtocol.ReadDataRequest;
import dev.sutler.terraform.plugin.PluginProtocol.ReadDataResponse;
import dev.sutler.terraform.plugin.PluginProtocol.ReadResourceRequest;
import dev.sutler.terraform.plugin.PluginProtocol.ReadResourceResponse;
import dev.sutler.terraform.plugin.PluginProtocol.RenewResponse;
import dev.sutler.terraform.plugin.PluginProtocol.SchemasResponse;
import dev.sutler.terraform.plugin.PluginProtocol.UpgradeIdentityResponse;
import dev.sutler.terraform.plugin.PluginProtocol.UpgradeRequest;
import dev.sutler.terraform.plugin.PluginProtocol.UpgradeStateResponse;
import dev.sutler.terraform.plugin.PluginProtocol.ValidateProviderRequest;
import dev.sutler.terraform.plugin.PluginProtocol.ValidateProviderResponse;
import dev.sutler.terraform.provider.ProviderDiagnostic;
import java.util.List;
import java.util.function.Function;

/**
 * A method of the provider service, with its names in protocols 5 and 6.
 *
 * @param <Q> the request
 * @param <R> the reply
 */
record Rpc<Q extends MessageLite, R>(
    String inFive,
    String inSix,
    Parser<R> parser,
    Function<R, List<PluginProtocol.Diagnostic>> diagnostics) {
  static final Rpc<Empty, SchemasResponse> SCHEMA =
      new Rpc<>(
          "GetSchema",
          "GetProviderSchema",
          SchemasResponse.parser(),
          SchemasResponse::getDiagnosticsList);
  static final Rpc<Empty, IdentitySchemasResponse> IDENTITY_SCHEMAS =
      new Rpc<>(
          "GetResourceIdentitySchemas",
          IdentitySchemasResponse.parser(),
          IdentitySchemasResponse::getDiagnosticsList);
  static final Rpc<ValidateProviderRequest, ValidateProviderResponse> VALIDATE_PROVIDER =
      new Rpc<>(
          "PrepareProviderConfig",
          "ValidateProviderConfig",
          ValidateProviderResponse.parser(),
          ValidateProviderResponse::getDiagnosticsList);
  static final Rpc<BlockRequest, DiagnosticsResponse> VALIDATE_RESOURCE =
      withoutResult("ValidateResourceTypeConfig", "ValidateResourceConfig");
  static final Rpc<BlockRequest, DiagnosticsResponse> VALIDATE_DATA_SOURCE =
      withoutResult("ValidateDataSourceConfig", "ValidateDataResourceConfig");
  static final Rpc<BlockRequest, DiagnosticsResponse> VALIDATE_EPHEMERAL =
      withoutResult("ValidateEphemeralResourceConfig", "ValidateEphemeralResourceConfig");
  static final Rpc<ConfigureRequest, DiagnosticsResponse> CONFIGURE =
      withoutResult("Configure", "ConfigureProvider");
  static final Rpc<UpgradeRequest, UpgradeStateResponse> UPGRADE =
      new Rpc<>(
          "UpgradeResourceState",
          UpgradeStateResponse.parser(),
          UpgradeStateResponse::getDiagnosticsList);
  static final Rpc<UpgradeRequest, UpgradeIdentityResponse> UPGRADE_IDENTITY =
      new Rpc<>(
          "UpgradeResourceIdentity",
          UpgradeIdentityResponse.parser(),
          UpgradeIdentityResponse::getDiagnosticsList);
  static final Rpc<ReadResourceRequest, ReadResourceResponse> READ =
      new Rpc<>(
          "ReadResource", ReadResourceResponse.parser(), ReadResourceResponse::getDiagnosticsList);
  static final Rpc<PlanChangeRequest, PlanChangeResponse> PLAN =
      new Rpc<>(
          "PlanResourceChange",
          PlanChangeResponse.parser(),
          PlanChangeResponse::getDiagnosticsList);
  static final Rpc<ApplyChangeRequest, ApplyChangeResponse> APPLY =
      new Rpc<>(
          "ApplyResourceChange",
          ApplyChangeResponse.parser(),
          ApplyChangeResponse::getDiagnosticsList);
  static final Rpc<ImportStateRequest, ImportStateResponse> IMPORT =
      new Rpc<>(
          "ImportResourceState",
          ImportStateResponse.parser(),
          ImportStateResponse::getDiagnosticsList);
  static final Rpc<MoveStateRequest, MoveStateResponse> MOVE =
      new Rpc<>(
          "MoveResourceState", MoveStateResponse.parser(), MoveStateResponse::getDiagnosticsList);
  static final Rpc<ReadDataRequest, ReadDataResponse> READ_DATA_SOURCE =
      new Rpc<>("ReadDataSource", ReadDataResponse.parser(), ReadDataResponse::getDiagnosticsList);
  static final Rpc<BlockRequest, OpenResponse> OPEN =
      new Rpc<>("OpenEphemeralResource", OpenResponse.parser(), OpenResponse::getDiagnosticsList);
  static final Rpc<LeaseRequest, RenewResponse> RENEW =
      new Rpc<>(
          "RenewEphemeralResource", RenewResponse.parser(), RenewResponse::getDiagnosticsList);
  static final Rpc<LeaseRequest, DiagnosticsResponse> CLOSE =
      withoutResult("CloseEphemeralResource", "CloseEphemeralResource");
  static final Rpc<CallFunctionRequest, CallFunctionResponse> CALL_FUNCTION =
      new Rpc<>("CallFunction", CallFunctionResponse.parser(), reply -> List.of());
  static final Rpc<Empty, Empty> STOP =
      new Rpc<>("Stop", "StopProvider", Empty.parser(), reply -> List.of());

  private Rpc(
      String name, Parser<R> parser, Function<R, List<PluginProtocol.Diagnostic>> diagnostics) {
    this(name, name, parser, diagnostics);
  }

  private static <Q extends MessageLite> Rpc<Q, DiagnosticsResponse> withoutResult(
      String inFive, String inSix) {
    return new Rpc<>(
        inFive, inSix, DiagnosticsResponse.parser(), DiagnosticsResponse::getDiagnosticsList);
  }

  String method(int protocol) {
    return "tfplugin" + protocol + ".Provider/" + (protocol == 5 ? inFive : inSix);
  }

  ByteString encode(Q request) {
    return request.toByteString();
  }

  /** The errors and warnings in a reply to this call. */
  List<ProviderDiagnostic> problems(R reply) {
    return diagnostics.apply(reply).stream().map(Rpc::problem).toList();
  }

  private static ProviderDiagnostic problem(PluginProtocol.Diagnostic given) {
    return new ProviderDiagnostic(
        given.getSeverity() == PluginProtocol.Diagnostic.Severity.WARNING
            ? Diagnostic.warning("provider-warning", given.getSummary(), given.getDetail(), null)
            : Diagnostic.error("provider-error", given.getSummary(), given.getDetail(), null),
        WireValues.path(given.getPath()));
  }
}
