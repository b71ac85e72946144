package dev.sutler.terraform.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.language.value.Value;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.plan.ChangeCounts;
import dev.sutler.terraform.plan.ChangeReason;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.render.PlanText;
import dev.sutler.terraform.scope.RunScope;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RerunPlannerTest {
  private static final String INSTALL = once("install");
  private static final String WRITE = again("write");
  private static final String RESTART = again("restart");
  private static final String UPLOAD = remote("file", "source = \"site\"\ndestination = \"/srv\"");

  @TempDir Path folder;

  private static String once(String command) {
    return "provisioner \"local-exec\" {\ncommand = \"%s\"\n}\n".formatted(command);
  }

  private static String again(String command, String... more) {
    return "provisioner \"local-exec\" {\nwhen = change\ncommand = \"%s\"\n%s\n}\n"
        .formatted(command, String.join("\n", more));
  }

  private static String remote(String provisioner, String arguments) {
    return "provisioner \"%s\" {\nwhen = change\n%s\nconnection {\nhost = \"a\"\npassword = \"p\"\n}\n}\n"
        .formatted(provisioner, arguments);
  }

  private static String resource(String name, String body) {
    return "resource \"terraform_data\" \"%s\" {\n%s\n}\n".formatted(name, body);
  }

  private TestStack applied(String configuration) {
    TestStack stack =
        new TestStack(folder)
            .write("site/index", "one")
            .write("copy/site/index", "one")
            .write("other/index", "one");
    stack.configure(configuration).apply();
    assertThat(stack.plan().hasChanges()).as("changes after the first apply").isFalse();
    return stack;
  }

  /** Such as "2 its command changed; 3? it follows step 2", where "?" marks what may run. */
  private static String reruns(Plan plan) {
    return plan.changes().stream()
        .flatMap(change -> change.steps().stream())
        .filter(step -> step.rerun() != null)
        .map(step -> step.number() + (step.rerun().certain() ? " " : "? ") + step.rerun().reason())
        .collect(Collectors.joining("; "));
  }

  static Stream<Arguments> changes() {
    return Stream.of(
        arguments(
            "a command",
            WRITE + INSTALL + RESTART,
            again("new") + INSTALL + RESTART,
            "1 its command changed; 3 it follows step 1"),
        arguments(
            "the last command", WRITE + RESTART, WRITE + again("new"), "2 its command changed"),
        arguments(
            "an environment",
            WRITE,
            again("write", "environment = { A = 1 }"),
            "1 its environment changed"),
        arguments(
            "an interpreter",
            WRITE,
            again("write", "interpreter = [\"bash\"]"),
            "1 its interpreter changed"),
        arguments(
            "a working folder",
            WRITE,
            again("write", "working_dir = \"site\""),
            "1 its working_dir changed"),
        arguments(
            "triggers",
            again("x", "triggers = [1, {}]"),
            again("x", "triggers = [2, {}]"),
            "1 its triggers changed"),
        arguments(
            "a new capture", WRITE, again("write", "capture = \"c\""), "1 its capture changed"),
        arguments(
            "a destination", UPLOAD, UPLOAD.replace("/srv", "/opt"), "1 its destination changed"),
        arguments(
            "a mode and sudo",
            UPLOAD,
            UPLOAD.replace("source", "mode = \"0700\"\nsudo = true\nsource"),
            "1 its mode and sudo changed"),
        arguments(
            "a folder's name", UPLOAD, UPLOAD.replace("site", "other"), "1 its source changed"),
        arguments(
            "a missing source", UPLOAD, UPLOAD.replace("site", "gone"), "1 its source is missing"),
        arguments(
            "an added step",
            WRITE + RESTART,
            WRITE + again("new") + RESTART,
            "2 it has not run on this instance; 3 it follows step 2"),
        arguments(
            "a twin at the front",
            WRITE + RESTART,
            RESTART + WRITE + RESTART,
            "1 it has not run on this instance; 2 it follows step 1; 3 it follows step 1"),
        arguments(
            "a twin at the end", RESTART, RESTART + RESTART, "2 it has not run on this instance"),
        arguments(
            "a twin for another host",
            UPLOAD,
            UPLOAD.replace("\"a\"", "\"b\"") + UPLOAD,
            "1 it has not run on this instance; 2 it follows step 1"),
        arguments(
            "a twin of a creation step",
            INSTALL,
            again("install") + INSTALL,
            "1 it has not run on this instance"),
        arguments(
            "create to change, edited", INSTALL, again("new"), "1 it has not run on this instance"),
        arguments(
            "the first step ever",
            "",
            WRITE,
            "1 the state has no record of what has run on this instance"));
  }

  static Stream<Arguments> nonChanges() {
    String script = remote("remote-exec", "script = \"site/index\"");
    return Stream.of(
        arguments("create to change", INSTALL + RESTART, again("install") + RESTART, ""),
        arguments("change to create", WRITE + RESTART, once("new") + RESTART, ""),
        arguments(
            "an added creation step", WRITE + RESTART, INSTALL + WRITE + INSTALL + RESTART, ""),
        arguments(
            "a moved creation step", INSTALL + WRITE + RESTART, WRITE + RESTART + INSTALL, ""),
        arguments("an edited creation step", INSTALL + WRITE, once("new") + WRITE, ""),
        arguments("a removed creation step", INSTALL + WRITE, WRITE, ""),
        arguments("a removed step", WRITE + RESTART, RESTART, ""),
        arguments("a removed twin", RESTART + WRITE + RESTART, WRITE + RESTART, ""),
        arguments("swapped steps", WRITE + RESTART, RESTART + WRITE, ""),
        arguments(
            "other text for one value",
            WRITE,
            again("${lower(\"WRITE\")}", "environment = {}"),
            ""),
        arguments("a dropped capture", again("write", "capture = \"c\""), WRITE, ""),
        arguments(
            "settings",
            WRITE,
            again("write", "timeout = \"1m\"", "unless = \"x\"", "quiet = true", "retry {}"),
            ""),
        arguments(
            "a connection",
            UPLOAD,
            UPLOAD.replace("\"a\"", "\"b\"\nport = 2\nuser = \"u\"").replace("\"p\"", "\"q\""),
            ""),
        arguments("a folder's place", UPLOAD, UPLOAD.replace("site", "copy/site"), ""),
        arguments("a script's place", script, script.replace("site", "other"), ""));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"changes", "nonChanges"})
  void plansWhatAnEditCallsFor(String edit, String before, String after, String expected) {
    TestStack stack = applied(resource("vm", before)).configure(resource("vm", after));

    Plan plan = stack.plan();

    assertThat(reruns(plan)).isEqualTo(expected);
    assertThat(plan.counts()).isEqualTo(new ChangeCounts(0, expected.isEmpty() ? 0 : 1, 0));
    stack.apply(plan);
    assertThat(stack.plan().hasChanges()).isEqualTo(expected.endsWith("missing"));
  }

  @Test
  void noticesEveryKindOfEditInAFolder() throws IOException {
    TestStack stack = applied(resource("vm", UPLOAD));

    assertThat(stack.write("site/index", "#!two").apply()).hasSize(1);
    Files.createDirectory(folder.resolve("site/empty"));
    assertThat(stack.apply()).hasSize(1);
    assertThat(folder.resolve("site/index").toFile().setExecutable(true)).isTrue();
    assertThat(stack.apply()).hasSize(1);
    assertThat(stack.write("site/.git/HEAD", "x").write("site/index", "#!two").apply()).isEmpty();
  }

  @Test
  void ignoresWhereTheConfigurationLies() {
    String configuration = resource("vm", again("run ${abspath(path.root)}/x"));
    State state = applied(configuration).state();
    TestStack moved = new TestStack(folder.resolve("elsewhere")).configure(configuration);
    state.instances().forEach(moved::save);

    assertThat(moved.plan().hasChanges()).isFalse();
  }

  @Test
  void ignoresAnEphemeralValueButNotWhatIsJoinedToIt() {
    String configuration =
        """
        variable "token" { ephemeral = true }
        variable "release" {}
        locals { line = "${var.release} ${var.token}" }
        """
            + resource(
                "vm",
                again(
                    "deploy ${local.line}",
                    "environment = { T = templatefile(\"t\", { t = var.token }) }"));
    TestStack stack =
        new TestStack(folder)
            .configure(configuration)
            .write("t", "a ${t}")
            .set("token", "x")
            .set("release", "1");
    stack.apply();

    assertThat(stack.set("token", "y").apply()).isEmpty();
    assertThat(stack.set("release", "2").apply()).containsExactly("deploy 2 y");
    assertThat(reruns(stack.write("t", "b ${t}").plan())).isEqualTo("1 its environment changed");
  }

  @Test
  void runsWhatThePlanCannotKnowOnlyIfItHasChanged() {
    String body = "input = [%d, %d]\n" + again("use ${self.output[0]}") + RESTART;
    TestStack stack = applied(resource("vm", body.formatted(1, 1)));

    stack.configure(resource("vm", body.formatted(1, 2)));
    assertThat(reruns(stack.plan()))
        .isEqualTo("1? the plan cannot know its command; 2? it follows step 1");
    assertThat(stack.apply()).isEmpty();
    assertThat(stack.configure(resource("vm", body.formatted(2, 2))).apply())
        .containsExactly("use 2", "restart");
  }

  @Test
  void sendsWhatAnEarlierBlockBuildsInTheSameRun() {
    String vm = resource("vm", "depends_on = [terraform_data.build]\n" + UPLOAD);
    TestStack stack = applied(resource("build", again("make 1")) + vm);

    Plan plan = stack.configure(resource("build", again("make 2")) + vm).plan();
    assertThat(reruns(plan)).endsWith("1? terraform_data.build may write its source");
    assertThat(stack.write("site/index", "built").apply(plan)).hasSize(2);
    assertThat(stack.configure(resource("build", again("make 3")) + vm).apply())
        .containsExactly("make 3");

    plan =
        stack.configure(resource("build", again("make 3")) + vm.replace("site", "unbuilt")).plan();
    assertThat(plan.hasChanges()).isFalse();
    assertThat(plan.warnings()).singleElement().asString().contains("taken as unchanged");
  }

  @ParameterizedTest
  @CsvSource({"site, true", "./site/a/index, true", "site/a/other, false", "sit, false"})
  void knowsWhichFilesAndFoldersAProviderWillWrite(String read, boolean written) {
    TestStack stack =
        new TestStack(folder)
            .configure(resource("file", "") + resource("vm", "depends_on = [terraform_data.file]"));
    ValidatedConfiguration validated = ValidatedConfiguration.of(stack.inputs());
    UpstreamWork upstream = new UpstreamWork(validated);
    upstream.note(
        new Change(
            InstanceAddress.parse("terraform_data.file"),
            null,
            null,
            "local",
            0,
            ChangeAction.CREATE,
            ChangeReason.NONE,
            Value.ofNull(),
            Value.object(Map.of("filename", Value.of("./site/a/index"))),
            List.of(),
            null,
            List.of(),
            List.of(),
            false,
            null));
    InstanceAddress vm = InstanceAddress.parse("terraform_data.vm");
    var scope = new RunScope(validated, FunctionContext.Phase.PLAN).in(vm);

    assertThat(upstream.writerOf(List.of(folder.resolve(read)), vm.block(), scope).isPresent())
        .isEqualTo(written);
  }

  @Test
  void renewsACaptureForAllThatUseIt() {
    String others =
        resource("user", again("use ${terraform_data.vm.captured.key}"))
            + resource(
                "hooked",
                once("revoke ${terraform_data.vm.captured.key}")
                    .replace("command", "when = destroy\ncommand"))
            + resource("watcher", "lifecycle { replace_triggered_by = [terraform_data.vm] }")
            + "output \"key\" { value = terraform_data.vm.captured.key }\n";
    Function<String, String> with =
        key -> resource("vm", again(key, "capture = \"key\"") + RESTART) + others;
    TestStack stack = applied(with.apply("k1"));

    assertThat(stack.configure(with.apply("k2")).changes(PlanOptions.APPLY))
        .containsExactly(
            "terraform_data.hooked update",
            "terraform_data.user update",
            "terraform_data.vm update");
    assertThat(stack.apply()).containsExactly("k2", "restart", "use k2");
    assertThat(stack.state().outputs().get("key").value()).isEqualTo(Value.of("k2"));
    assertThat(stack.plan().hasChanges()).isFalse();

    assertThat(stack.configure(with.apply("fail")).apply()).containsExactly("fail");
    assertThat(stack.state().instances())
        .anyMatch(one -> Value.of("k2").equals(one.provisioning().captured().get("key")));

    assertThat(stack.configure(with.apply("k3")).failing("restart"::equals).apply())
        .containsExactly("k3", "restart");
    assertThat(stack.failing(command -> false).apply()).containsExactly("restart", "use k3");
    assertThat(stack.configure("").apply()).containsExactly("revoke k3");
  }

  @Test
  void evaluatesNothingAfreshForAnUnchangedInstance() {
    TestStack stack =
        applied(resource("vm", WRITE) + "output \"id\" { value = terraform_data.vm.id }");
    Instance vm = stack.state().instances().get(0);
    RunScope scope =
        new RunScope(ValidatedConfiguration.of(stack.inputs()), FunctionContext.Phase.PLAN);
    scope.put(vm);
    stack.inputs().configuration().root().outputs().values().forEach(scope::output);
    var evaluator = scope.evaluator();

    scope.put(vm);
    assertThat(scope.evaluator()).isSameAs(evaluator);
    scope.put(vm.address(), Value.unknown());
    assertThat(scope.evaluator()).isNotSameAs(evaluator);
  }

  @Test
  void doesNotChaseItsOwnCapture() {
    applied(
        resource(
            "vm", again("after ${coalesce(self.captured.last, \"none\")}", "capture = \"last\"")));
  }

  @Test
  void repairsATaintedInstanceWithoutRepeatingItsCreationSteps() {
    TestStack stack = new TestStack(folder).failing("restart"::equals);
    stack.configure(resource("vm", WRITE + INSTALL + RESTART + once("last"))).apply();
    assertThat(stack.changes(PlanOptions.APPLY)).containsExactly("terraform_data.vm delete+create");

    stack
        .failing(command -> false)
        .configure(resource("vm", again("new") + INSTALL + RESTART + once("last")));
    PlanOptions repair =
        new PlanOptions(false, true, List.of(), List.of(), true, false, false, null, null);

    assertThat(stack.apply(stack.plan(repair))).containsExactly("new", "restart", "last");
    assertThat(stack.plan().hasChanges()).isFalse();
  }

  @Test
  void runsAStepThatIsMarkedAsOwedOutsideARun() {
    TestStack stack = applied(resource("vm", WRITE + RESTART));
    Instance vm = stack.state().instances().get(0);
    stack.save(
        vm.withProvisioning(vm.provisioning().owing(1, "local-exec", "its file differs"))
            .established());

    assertThat(reruns(stack.plan())).isEqualTo("1 its file differs; 2 it follows step 1");
    assertThat(stack.configure(resource("vm", "")).apply()).isEmpty();
    assertThat(stack.state().instances().get(0).status()).isEqualTo(InstanceStatus.READY);
  }

  @Test
  void showsWhyButNoValue() {
    Function<String, String> with =
        secret ->
            resource("vm", again("write", "triggers = [sensitive(upper(\"" + secret + "\"))]"));
    TestStack stack = applied(with.apply("first")).configure(with.apply("second"));

    assertThat(PlanText.render(stack.plan(), new WorkspaceId("web", "default"), false))
        .contains(
            "will be updated in-place",
            "1. local-exec: write",
            "(runs because its triggers changed)")
        .doesNotContain("FIRST", "SECOND");
    assertThat(stack.json().at("/resource_changes/0/rerun_steps/0/reason").asText())
        .isEqualTo("its triggers changed");
  }

  @Test
  void refusesTriggersThatCannotWork() {
    String misplaced = INSTALL.replace("command", "triggers = [1]\ncommand");

    assertThat(new TestStack(folder).configure(resource("vm", misplaced)).validate())
        .singleElement()
        .asString()
        .contains("Write when = change");
    assertThat(
            new TestStack(folder)
                .configure(resource("vm", again("x", "triggers = { a = 1 }")))
                .validate())
        .singleElement()
        .asString()
        .contains("it must be a list");
  }
}
