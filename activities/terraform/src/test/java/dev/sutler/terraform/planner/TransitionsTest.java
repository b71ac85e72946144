package dev.sutler.terraform.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.plan.ImportRequest;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.OutputValue;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransitionsTest {
  private TestStack stack;

  @BeforeEach
  void start(@TempDir Path folder) {
    stack = new TestStack(folder);
  }

  private static String resource(String name, String body) {
    return "resource \"terraform_data\" \"%s\" {\n%s\n}\n".formatted(name, body);
  }

  private static String moved(String from, String to) {
    return "moved {\nfrom = %s\nto = %s\n}\n".formatted(from, to).replace("@", "terraform_data.");
  }

  private static String hook(String command) {
    return "provisioner \"local-exec\" {\nwhen = destroy\ncommand = \"%s\"\n}\n".formatted(command);
  }

  private List<String> addresses() {
    return stack.state().instances().stream().map(one -> one.address().toString()).toList();
  }

  @Test
  void movesChainInAnyOrderAndCountAsChanges() {
    stack.configure(resource("a", "count = 2")).apply();
    String unchanged = stack.plan().digest();
    stack.configure(
        resource("c", "for_each = toset([\"x\", \"y\"])")
            + moved("@b[0]", "@c[\"x\"]")
            + moved("@b[1]", "@c[\"y\"]")
            + moved("@a", "@b"));
    Plan plan = stack.plan();
    assertThat(plan.effectiveChanges()).isEmpty();
    assertThat(plan.hasChanges()).isTrue();
    assertThat(plan.digest()).isNotEqualTo(unchanged);
    stack.apply(plan);
    assertThat(addresses()).containsExactly("terraform_data.c[\"x\"]", "terraform_data.c[\"y\"]");
    assertThat(stack.plan().hasChanges()).isFalse();
  }

  @Test
  void aModuleMovesTogetherWithTheMovesInsideIt() {
    stack
        .write("m/main.tf", resource("a", ""))
        .configure("module \"old\" { source = \"./m\" }")
        .apply();
    stack.write("m/main.tf", resource("b", "") + moved("@a", "@b"));
    stack.configure(
        "module \"new\" {\nsource = \"./m\"\ncount = 1\n}\n"
            + moved("module.old", "module.new[0]"));
    assertThat(stack.changes(PlanOptions.APPLY)).isEmpty();
    stack.apply();
    assertThat(addresses()).containsExactly("module.new[0].terraform_data.b");
  }

  @Test
  void aModuleGainsAKeyWhileSomethingMovesInsideIt() {
    stack
        .write("m/main.tf", resource("a", ""))
        .configure("module \"m\" { source = \"./m\" }")
        .apply();
    stack.write("m/main.tf", resource("b", "") + moved("@a", "@b"));
    stack.configure(
        "module \"m\" {\nsource = \"./m\"\ncount = 1\n}\n" + moved("module.m", "module.m[0]"));
    assertThat(stack.changes(PlanOptions.APPLY)).isEmpty();
  }

  @Test
  void storedDependenciesFollowAMove() {
    stack
        .configure(
            resource("z", hook("base"))
                + resource("user", "input = terraform_data.z.id\n" + hook("user")))
        .apply();
    assertThat(stack.configure(moved("@z", "@a")).apply()).containsExactly("user", "base");
  }

  @Test
  void aMoveOntoAnObjectIsLeftUndoneWithAWarning() {
    stack.configure(resource("a", "") + resource("b", "")).apply();
    Plan plan = stack.configure(resource("b", "") + moved("@a", "@b")).plan();
    assertThat(plan.warnings()).singleElement().asString().contains("terraform_data.a cannot move");
    assertThat(plan.effectiveChanges()).hasToString("[terraform_data.a delete]");
  }

  @Test
  void contradictoryMovesAreRefused() {
    Map.of(
            moved("@a", "@b") + moved("@b", "@a"),
            "circle",
            moved("@a", "@b") + moved("@a", "@c"),
            "conflict",
            moved("@a", "@c") + moved("@b", "@c"),
            "conflict",
            moved("@a", "@a"),
            "same address",
            moved("@a", "module.m"),
            "resource and a module",
            resource("a", "") + moved("@a", "@b"),
            "still declared",
            resource("a", "count = 2") + moved("@a[1]", "@b"),
            "still declared")
        .forEach(
            (text, complaint) ->
                assertThatThrownBy(stack.configure(text)::plan).hasMessageContaining(complaint));
  }

  @Test
  void anImportInACalledModuleAndAMoveOfADataSourceDoNothing() {
    stack.write("m/main.tf", resource("a", "") + "import {\nto = terraform_data.a\nid = \"x\"\n}");
    stack.configure("module \"m\" { source = \"./m\" }\n" + moved("data.a.b", "module.m.data.a.c"));
    assertThat(stack.changes(PlanOptions.APPLY))
        .containsExactly("module.m.terraform_data.a create");
    assertThat(stack.validate()).map(Diagnostic::code).containsExactly("import-in-module");
  }

  @Test
  void aCircleOfMovesNamesItsAddresses() {
    assertThatThrownBy(stack.configure(moved("@a", "@b") + moved("@b", "@a"))::plan)
        .hasMessageContaining("terraform_data.a to terraform_data.b, at main.tf:1:1")
        .hasMessageContaining("terraform_data.b to terraform_data.a, at main.tf:5:1");
  }

  @Test
  void aMistakenHookInARemovedBlockStopsOnlyThePlanThatWouldRunIt() {
    String removed =
        "removed {\nfrom = terraform_data.a\nprovisioner \"chef\" { when = destroy }\n}";
    assertThat(stack.configure(removed).plan().hasChanges()).isFalse();
    stack.configure(resource("a", "")).apply();
    assertThatThrownBy(stack.configure(removed)::plan)
        .hasMessageContaining("There is no provisioner \"chef\"");
  }

  @Test
  void aForgottenInstanceRunsNoHook() {
    stack.configure(resource("a", hook("bye"))).apply();
    stack.configure("removed {\nfrom = terraform_data.a\nlifecycle { destroy = false }\n}");
    assertThat(stack.changes(PlanOptions.APPLY)).containsExactly("terraform_data.a forget");
    assertThat(stack.apply()).isEmpty();
    assertThat(addresses()).isEmpty();
  }

  @Test
  void theHooksOfARemovedBlockTakeThePlaceOfTheStoredOnes() {
    stack.configure(resource("a", "count = 1\ninput = \"x\"\n" + hook("stored"))).apply();
    stack.configure(
        "removed {\nfrom = terraform_data.a\n" + hook("bye ${self.input} ${count.index}") + "}");
    assertThat(stack.apply()).containsExactly("bye x 0");
  }

  @Test
  void anImportRunsNoStepButGainsItsHooks() {
    stack.configure(
        resource(
                "a",
                "count = 2\nprovisioner \"local-exec\" { command = \"made\" }\n"
                    + hook("bye ${self.id}"))
            + "import {\nfor_each = [\"p\", \"q\"]\nto = terraform_data.a[each.key]\nid = each.value\n}");
    assertThat(stack.plan().hasChanges()).isTrue();
    assertThat(stack.apply()).isEmpty();
    assertThat(stack.plan().hasChanges()).isFalse();
    assertThat(stack.configure("").apply()).containsExactly("bye p", "bye q");
  }

  @Test
  void anImportNeedsADeclaredInstanceAndAKnownId() {
    String block =
        resource("a", "") + resource("b", "") + "import {\nto = terraform_data.%s\nid = %s\n}";
    assertThatThrownBy(stack.configure(block.formatted("a[0]", "1"))::plan)
        .hasMessageContaining("does not declare terraform_data.a[0]");
    assertThatThrownBy(stack.configure(block.formatted("a", "terraform_data.b.id"))::plan)
        .hasMessageContaining("known when planning");
  }

  @Test
  void importingSettlesAnUnconfirmedInstanceSoThatARepairRunsItsSteps() {
    stack
        .configure(resource("a", "provisioner \"local-exec\" { command = \"made ${self.id}\" }"))
        .apply();
    Instance made = stack.state().instances().get(0);
    PlanOptions adopting =
        new PlanOptions(
            false,
            false,
            List.of(),
            List.of(),
            true,
            false,
            false,
            new ImportRequest(made.address(), "found"),
            null);
    assertThatThrownBy(() -> stack.plan(adopting)).hasMessageContaining("already manages");
    stack.save(made.withStatus(InstanceStatus.UNCONFIRMED));
    stack.plan(adopting).updatedRecords().forEach(stack::save);
    Plan repair =
        stack.plan(
            new PlanOptions(false, true, List.of(), List.of(), true, false, false, null, null));
    assertThat(stack.apply(repair)).containsExactly("made found");
  }

  @Test
  void aRefreshChangesOutputsButNoObject() {
    stack.configure(resource("a", "input = 1") + resource("dropped", "")).apply();
    stack.configure(
        resource("a", "input = 2")
            + resource("added", "")
            + "output \"a\" { value = terraform_data.a.input }\noutput \"b\" { value = terraform_data.added.id }");
    Plan plan =
        stack.plan(
            new PlanOptions(false, false, List.of(), List.of(), true, false, true, null, null));
    assertThat(plan.tasks()).isEmpty();
    stack.apply(plan);
    assertThat(stack.state().outputs()).isEqualTo(Map.of("a", new OutputValue(Value.of(1), false)));
  }
}
