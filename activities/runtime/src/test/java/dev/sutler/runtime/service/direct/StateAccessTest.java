package dev.sutler.runtime.service.direct;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.base.masking.Masker;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ProviderAddress;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.address.Target;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.runtime.service.ApiToken;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.ServiceException.Reason;
import dev.sutler.runtime.service.StateService;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.transaction.ChangeAuthor;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.schemas.Role;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.Database;
import dev.sutler.store.sql.Sealer;
import dev.sutler.terraform.render.StateText;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.OutputValue;
import dev.sutler.terraform.state.Provisioning;
import dev.sutler.terraform.state.ResourceIdentity;
import dev.sutler.terraform.state.ResourceObject;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.state.StoredHooks;
import dev.sutler.terraform.statefile.StateFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateAccessTest {
  private static final WorkspaceId WEB = WorkspaceId.defaultOf("web");
  private static final InstanceAddress ADDRESS = InstanceAddress.parse("t.a");

  private Store store;

  @BeforeEach
  void open(@TempDir Path folder) {
    store = new Store(Database.openSqlite(folder.resolve("store.db"), folder.resolve("key")));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void onlyAnAdminOfTheStackReadsRawStateOrEditsIt() {
    List<Target> targets = List.of(Target.parse("t.a"));
    List<Consumer<StateService>> calls =
        List.of(
            states -> states.read(WEB),
            states -> states.pull(WEB),
            states -> states.push(WEB, file(), true),
            states -> states.taint(WEB, ADDRESS),
            states -> states.untaint(WEB, ADDRESS),
            states -> states.forgetHostKeys(WEB, targets),
            states -> states.remove(WEB, targets, true),
            states -> states.remove(WEB, targets, false),
            states -> states.move(WEB, targets.get(0), Target.parse("t.b"), true),
            states -> states.move(WEB, targets.get(0), Target.parse("t.b"), false),
            states -> states.rollBack(WEB, 0));
    for (Consumer<StateService> call : calls) {
      fails(
          Reason.FORBIDDEN,
          () -> call.accept(as("web", Role.READ, Role.RUN, Role.APPROVE, Role.SECRETS)));
      fails(Reason.FORBIDDEN, () -> call.accept(as("db", Role.ADMIN)));
    }
    fails(Reason.FORBIDDEN, () -> as("web", Role.RUN).importFoundBy("run"));
  }

  @Test
  void readingNeedsTheRoleAndAskingOnlyTheStack() {
    for (StateService states : List.of(as("web", Role.RUN, Role.SECRETS), as("db", Role.ADMIN))) {
      fails(Reason.FORBIDDEN, () -> states.outputs(WEB));
      fails(Reason.FORBIDDEN, () -> states.readMasked(WEB));
      fails(Reason.FORBIDDEN, () -> states.history(WEB, null, 1));
    }
    fails(Reason.NOT_FOUND, () -> as("web", Role.READ).outputs(WEB));
    fails(Reason.NOT_FOUND, () -> as("web", Role.READ).history(WEB, null, 1));
    fails(Reason.FORBIDDEN, () -> as("db", Role.ADMIN).isInUse(WEB));
    fails(Reason.FORBIDDEN, () -> as("db", Role.ADMIN).wasPushedTo(WEB));
    fails(Reason.FORBIDDEN, () -> as("db", Role.ADMIN).requireIdle(WEB));
    assertThat(as("web", Role.RUN).isInUse(WEB)).isFalse();
  }

  @Test
  void aReaderGetsNoSecretAndSeesWhatShowPrints() {
    State whole = file().state();
    store.write(
        WEB,
        tables -> {
          tables.states().save(WEB, whole.instances().get(0));
          tables.states().saveOutputs(WEB, whole.outputs());
          return tables;
        });

    State masked = as("web", Role.READ).readMasked(WEB);

    assertThat(new String(Sealer.toJson(masked), UTF_8)).doesNotContain("hush", "424242");
    assertThat(StateText.render(masked, false)).isEqualTo(StateText.render(whole, false));
    assertThat(as("web", Role.READ).outputs(WEB)).isEqualTo(masked.outputs());
    assertThat(as("web", Role.READ, Role.SECRETS).outputs(WEB)).isEqualTo(whole.outputs());
  }

  @Test
  void anAttributeThatFeedsASensitiveOutputNeedsTheRoleSecrets() {
    Instance whole = file().state().instances().get(0);
    Map<String, OutputValue> outputs = Map.of("tag", new OutputValue(Value.of("plain"), true));
    as("web", Role.ADMIN)
        .push(WEB, new StateFile("lineage", 1, new State(List.of(whole), outputs)), false);

    assertThat(new String(Sealer.toJson(as("web", Role.READ).readMasked(WEB)), UTF_8))
        .contains("vm-1")
        .doesNotContain("plain");
    assertThat(eventsAndInventory(Role.READ))
        .allSatisfy(text -> assertThat(text).contains("vm-1").doesNotContain("plain"));
    assertThat(eventsAndInventory(Role.READ, Role.SECRETS))
        .allSatisfy(text -> assertThat(text).contains("plain"));
  }

  @Test
  void whatARunHidInAnOutputStaysHiddenUntilARunFindsItPublic() {
    Map<String, OutputValue> copy = Map.of("copy", output("is hush-variable"));
    endRun(copy, "hush-variable");
    long serial = as("web", Role.ADMIN).pull(WEB).orElseThrow().serial();

    assertThat(as("web", Role.READ).outputs(WEB))
        .containsEntry("copy", output("is (sensitive value)"));
    assertThat(as("web", Role.READ, Role.SECRETS).outputs(WEB)).isEqualTo(copy);

    endRun(Map.of("copy", output("other")), "hush-rotated");
    as("web", Role.ADMIN).rollBack(WEB, serial);
    assertThat(as("web", Role.READ).readMasked(WEB).outputs())
        .containsEntry("copy", output(Masker.MASK));

    endRun(copy, "hush-rotated");
    assertThat(as("web", Role.READ).outputs(WEB)).isEqualTo(copy);
  }

  @Test
  void aLineageIsNeitherNamedNorTakenFromAForeignStack() {
    as("web", Role.ADMIN).push(WEB, new StateFile("lineage", 1, State.EMPTY), false);

    assertThatThrownBy(() -> as("db", Role.ADMIN).push(WorkspaceId.defaultOf("db"), file(), true))
        .hasMessageContaining("already belongs")
        .hasMessageNotContaining("web");
  }

  private static StateFile file() {
    Value secret = hidden(Value.of("hush-password"));
    Value attributes =
        Value.object(
            Map.of(
                "id", Value.of("vm-1"),
                "password", secret,
                "echo", Value.of("is hush-password"),
                "keys", hidden(Value.object(Map.of("hush-key", Value.of(true)))),
                "pins", Value.list(Type.NUMBER, List.of(Value.of(1), hidden(Value.of(424242)))),
                "tags", Value.map(Type.STRING, Map.of("a", Value.of("plain"), "b", secret))));
    ResourceObject object =
        new ResourceObject(
            ProviderAddress.defaultOf(ProviderSource.TERRAFORM),
            0,
            attributes,
            "hush",
            new ResourceIdentity(0, Value.of("hush")),
            false);
    Instance instance =
        Instance.of("i", ADDRESS, InstanceStatus.READY, object)
            .withHooks(
                new StoredHooks(List.of(), Map.of("var.key", Value.of("hush")), List.of(), false))
            .withProvisioning(
                Provisioning.NONE.withCaptured("token", hidden(Value.of("hush-token"))));
    Map<String, OutputValue> outputs =
        Map.of(
            "nested", new OutputValue(Value.object(Map.of("hush", Value.of("hush"))), true),
            "copy", new OutputValue(Value.strings(List.of("is hush-token")), false));
    return new StateFile("lineage", 1, new State(List.of(instance), outputs));
  }

  private static Value hidden(Value value) {
    return value.withMark(Mark.SENSITIVE);
  }

  private static OutputValue output(String text) {
    return new OutputValue(Value.strings(List.of(text)), false);
  }

  private void endRun(Map<String, OutputValue> outputs, String secret) {
    Masker masker = new Masker().learn(List.of(secret));
    store.write(
        WEB,
        tables -> {
          ChangeAuthor author = new ChangeAuthor(WEB, "run-" + secret, null, null, null);
          new StackTransaction(tables, author, masker).saveOutputs(outputs);
          tables.states().noteOutputMasks(WEB, masker, true);
          return tables;
        });
  }

  private List<String> eventsAndInventory(Role... roles) {
    ServiceStore services = new ServiceStore(store);
    Caller caller = holder("web", roles);
    return List.of(
        new DirectEventService(services, caller).read(null, 0).items().toString(),
        new DirectInventoryService(services, as("web", roles), caller).list("web").toString());
  }

  private StateService as(String stack, Role... roles) {
    return new DirectStateService(new ServiceStore(store), holder(stack, roles));
  }

  private static Caller holder(String stack, Role... roles) {
    return new Caller.TokenHolder(
        new ApiToken("t", Set.of(roles), List.of(stack), Instant.EPOCH, null, null));
  }

  private static void fails(Reason reason, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            ServiceException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }
}
