package dev.sutler.terraform.planner;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.base.step.Step;
import dev.sutler.base.step.StepAction;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.apply.Applier;
import dev.sutler.terraform.apply.ApplyResult;
import dev.sutler.terraform.apply.EvaluatedStep;
import dev.sutler.terraform.apply.StepRecorder;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.plan.PlannedRollout;
import dev.sutler.terraform.plan.PlannedStep;
import dev.sutler.terraform.plan.RolloutMembers;
import dev.sutler.terraform.plan.Task;
import dev.sutler.terraform.provider.Providers;
import dev.sutler.terraform.render.PlanJson;
import dev.sutler.terraform.sandbox.Sandboxes;
import dev.sutler.terraform.scope.RunInputs;
import dev.sutler.terraform.scope.Validator;
import dev.sutler.terraform.signal.KnownSignals;
import dev.sutler.terraform.signal.SignalBinding;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.OutputValue;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.state.StepOutcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A folder and a state, planned and applied by the real planner and applier. Steps are evaluated
 * and noted but not run: a command fails if it starts with {@code fail}, and captures its own text.
 * Plans and states pass through JSON, as they do through the store.
 */
public final class TestStack {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path folder;
  private final Providers providers;
  private final Map<String, Value> given = new HashMap<>();
  private final Set<String> secretVariables = new HashSet<>();
  private final Map<String, Instance> instances = new HashMap<>();
  private final List<EvaluatedStep> steps = new ArrayList<>();
  private Map<String, OutputValue> outputs = Map.of();
  private final Map<String, List<SignalBinding>> bindings = new HashMap<>();
  private String signalBase = "https://sutler.example";
  private Predicate<String> failing = command -> false;

  public TestStack(Path folder) {
    this(folder, Providers.builtIn(new Sandboxes(folder.resolve("sandboxes"))));
  }

  TestStack(Path folder, Providers providers) {
    this.folder = folder;
    this.providers =
        providers.withSignals(
            new KnownSignals() {
              @Override
              public Optional<String> baseUrl() {
                return Optional.of(signalBase).filter(base -> !base.isEmpty());
              }

              @Override
              public List<SignalBinding> bindings(String signalId) {
                return bindings.getOrDefault(signalId, List.of());
              }
            });
  }

  /** Empty for a worker that hosts cannot reach. */
  void signalBase(String base) {
    signalBase = base;
  }

  void forgetBindings() {
    bindings.clear();
  }

  /** A stack that also has the provider {@link FakeCloud}. */
  public static TestStack withCloud(Path folder) {
    return new TestStack(folder, new FakeCloud().providers(folder));
  }

  public TestStack configure(String text) {
    return write("main.tf", text);
  }

  public TestStack write(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public TestStack set(String variable, String value) {
    given.put(variable, Value.of(value));
    return this;
  }

  public TestStack setSecret(String variable, String value) {
    given.put(variable, Value.of(value).withMark(Mark.SENSITIVE));
    secretVariables.add(variable);
    return this;
  }

  /** Makes these commands fail too, from now on. */
  public TestStack failing(Predicate<String> commands) {
    failing = commands;
    return this;
  }

  public List<Diagnostic> validate() {
    return Validator.validate(
        Configuration.load(folder), "default", folder, folder, folder, providers);
  }

  public State state() {
    return stored(new State(List.copyOf(instances.values()), outputs), State.class);
  }

  public void save(Instance instance) {
    instances.put(instance.id(), instance);
  }

  public Plan plan() {
    return plan(PlanOptions.APPLY);
  }

  public Plan plan(PlanOptions options) {
    return stored(Planner.plan(inputs(), state(), Map.of(), options), Plan.class);
  }

  /** The next plan in Terraform's JSON format, with no variable given. */
  public JsonNode json() {
    return PlanJson.render(plan(), Configuration.load(folder), List.of(), Instant.EPOCH);
  }

  /** Each change as "address create+delete". */
  public List<String> changes(PlanOptions options) {
    return plan(options).effectiveChanges().stream().map(Change::toString).toList();
  }

  public List<String> apply() {
    return apply(plan());
  }

  public List<String> destroy() {
    return apply(plan(PlanOptions.DESTROY));
  }

  /** Returns the commands of the local steps, and the messages of failed operations, in order. */
  public List<String> apply(Plan plan) {
    steps.clear();
    plan.updatedRecords().forEach(this::save);
    plan.forgotten().forEach(spared -> instances.remove(spared.id()));
    Applier applier = new Applier(inputs(), plan, state());
    List<String> log = new ArrayList<>();
    List<Boolean> begun = new ArrayList<>();
    List<Boolean> succeeded = new ArrayList<>();
    Set<Integer> done = new HashSet<>();
    RolloutMembers members = new RolloutMembers(plan);
    Set<RolloutMembers.Position> failed = new HashSet<>();
    int first = 0;
    for (Task task : plan.tasks()) {
      boolean free =
          task.waitsFor().stream()
              .allMatch(
                  earlier ->
                      (task.tolerated().contains(earlier) && !task.despite().contains(earlier)
                              ? begun
                              : succeeded)
                          .get(earlier));
      free &= rolloutsAllow(plan, begun.size(), succeeded, failed);
      boolean good = free;
      for (int i = 0; free && i < task.operations().size(); i++) {
        if (done.containsAll(applier.prerequisites().of(first + i))) {
          if (carryOut(applier, task.operations().get(i), log)) {
            done.add(first + i);
          } else {
            good = false;
            members.of(first + i).ifPresent(failed::add);
          }
        }
      }
      first += task.operations().size();
      begun.add(free);
      succeeded.add(good);
    }
    outputs = applier.outputs(done::contains).values();
    return log;
  }

  /** The order between batches, which is not in the edges. */
  private static boolean rolloutsAllow(
      Plan plan, int task, List<Boolean> succeeded, Set<RolloutMembers.Position> failed) {
    for (int index = 0; index < plan.rollouts().size(); index++) {
      PlannedRollout rollout = plan.rollouts().get(index);
      if (task > rollout.entryTask() && task <= rollout.exitTask()) {
        int own = index;
        boolean exit = task == rollout.exitTask();
        long failures =
            failed.stream()
                .filter(member -> member.rollout() == own)
                .map(member -> rollout.batches().get(member.batch()))
                .filter(batch -> batch.firstTask() + batch.taskCount() <= task)
                .count();
        return succeeded.get(rollout.entryTask()) && failures <= (exit ? 0 : rollout.maxFailures());
      }
    }
    return true;
  }

  /** The steps of the last apply. */
  public List<EvaluatedStep> steps() {
    return steps;
  }

  private boolean carryOut(Applier applier, Operation operation, List<String> log) {
    if (operation.deposes() != null) {
      save(
          applier,
          instance(operation.deposes()).withDeposedKey(Instance.deposedKeyOf(operation.deposes())));
    }
    for (String signal : applier.signalsOf(operation)) {
      bindings
          .computeIfAbsent(signal, first -> new ArrayList<>())
          .add(new SignalBinding(operation.instanceId(), operation.address().toString()));
    }
    ApplyResult result =
        switch (operation.kind()) {
          case CREATE -> applier.create(operation);
          case UPDATE -> applier.update(operation);
          case CHECK -> applier.check(operation);
          case READ -> applier.read(operation);
          case DISCARD -> new ApplyResult.Done(instances.get(operation.instanceId()));
          case REPAIR, RERUN, DESTROY -> new ApplyResult.Done(instance(operation.instanceId()));
        };
    if (result instanceof ApplyResult.Lost lost) {
      log.add("lost: " + lost.message());
      return false;
    }
    if (result instanceof ApplyResult.Failed failed) {
      log.add(failed.message());
      return false;
    }
    save(applier, ((ApplyResult.Done) result).instance());
    boolean good = operation.steps().stream().allMatch(step -> run(applier, operation, step, log));
    Instance instance = instance(operation.instanceId());
    if (operation.kind() == Operation.Kind.CREATE || operation.kind() == Operation.Kind.REPAIR) {
      save(applier, instance.withStatus(good ? InstanceStatus.READY : InstanceStatus.TAINTED));
    } else if (operation.kind() == Operation.Kind.RERUN) {
      save(
          applier,
          good
              ? ((ApplyResult.Done) applier.finishRerun(operation, instance)).instance()
              : instance.established());
    } else if (operation.kind() == Operation.Kind.DISCARD
        || (operation.kind() == Operation.Kind.DESTROY
            && good
            && applier.delete(instance) instanceof ApplyResult.Done)) {
      instances.remove(instance.id());
      applier.removed(instance);
    }
    return good;
  }

  private boolean run(Applier applier, Operation operation, PlannedStep planned, List<String> log) {
    Instance instance = instance(operation.instanceId());
    StepRecorder recorder = applier.recorder(operation);
    EvaluatedStep evaluated = applier.step(operation, instance, planned.number());
    if (recorder.isNeedless(instance, planned, evaluated)) {
      return true;
    }
    steps.add(evaluated);
    Step step = evaluated.step();
    String command =
        step.action() instanceof StepAction.LocalExec local ? local.command() : step.toString();
    log.add(command);
    boolean good = !command.startsWith("fail") && !failing.test(command);
    StepOutcome failure = step.continueOnFailure() ? StepOutcome.CONTINUED : StepOutcome.FAILED;
    save(
        applier,
        recorder.ended(
            recorder.beginning(instance, planned),
            planned,
            evaluated,
            good ? StepOutcome.SUCCEEDED : failure,
            1,
            good ? command : null,
            "execution " + log.size()));
    return good || step.continueOnFailure();
  }

  private void save(Applier applier, Instance instance) {
    save(instance);
    applier.saved(instance);
  }

  private Instance instance(String id) {
    return Objects.requireNonNull(instances.get(id));
  }

  public RunInputs inputs() {
    Configuration configuration = Configuration.load(folder);
    Map<String, Value> values = new HashMap<>();
    configuration
        .root()
        .variables()
        .forEach(
            (name, variable) ->
                values.put(
                    name,
                    Optional.ofNullable(given.get(name))
                        .or(variable::defaultValue)
                        .orElseThrow()
                        .withMarks(variable.sensitive() ? Set.of(Mark.SENSITIVE) : Set.of())
                        .withMarks(variable.ephemeral() ? Set.of(Mark.EPHEMERAL) : Set.of())));
    return new RunInputs(
        configuration,
        new VariableValues(values, List.of()),
        secretVariables,
        "default",
        folder,
        Optional.empty(),
        folder,
        Instant.EPOCH,
        providers,
        Optional.empty());
  }

  private static <T> T stored(T object, Class<T> type) {
    try {
      T read = JSON.readValue(JSON.writeValueAsBytes(object), type);
      assertThat(read).isEqualTo(object);
      return read;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
