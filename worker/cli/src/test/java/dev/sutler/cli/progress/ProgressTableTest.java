package dev.sutler.cli.progress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.cli.terminal.Footer;
import dev.sutler.cli.terminal.TextWidth;
import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.document.Milestone;
import dev.sutler.runtime.document.Milestone.What;
import dev.sutler.runtime.document.RolloutMilestone;
import dev.sutler.terraform.plan.Operation;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTableTest {
  private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
  private final InstanceProgress progress = new InstanceProgress();

  @Test
  void showsEveryInstanceInThePlansOrderWhenAllFit() {
    List.of("vm.a", "vm.b", "vm.c", "vm.d").forEach(address -> progress.expect(address, false));
    add("vm.b", 0, step(What.STEP_RETRYING, 2));
    add("vm.a", 0, step(What.STEP_STARTED, 1));
    add("vm.a", 4, step(What.DONE, 1));
    add("vm.c", 60, step(What.UPLOADING, 1).withBytes(250_000_000, 500_000_000));

    assertThat(render(79, 12))
        .containsExactly(
            "INSTANCE  STATE            STEP      ATTEMPT   ELAPSED",
            "vm.a      ready            2 of 3    1 of 5    4s",
            "vm.b      retrying         2 of 3    2 of 5    1m5s",
            "vm.c      [====    ] 50%   2 of 3    1 of 5    5s     250 of 500 MB",
            "vm.d      pending",
            "1 retrying, 1 active, 1 pending, 1 done");
  }

  @Test
  void failuresComeFirstAndLeaveRoomForWhatGoesOn() {
    for (int i = 0; i < 500; i++) {
      add(
          "vm.a[" + i + "]",
          0,
          step(i < 400 ? What.DONE : i < 410 ? What.STEP_STARTED : What.TAINTED, 1));
    }

    assertThat(render(79, 6))
        .extracting(line -> line.split("  ", -1)[0])
        .containsExactly(
            "INSTANCE",
            "vm.a[410]",
            "vm.a[411]",
            "vm.a[400]",
            "vm.a[401]",
            "90 failed, 10 active, 400 done (496 not shown)");
  }

  @Test
  void fitsAnyWindow() {
    for (int i = 0; i < 30; i++) {
      add(
          "module.東京.aws_instance.web[\"" + "サーバー🙂".repeat(i) + "\"]",
          0,
          step(What.UPLOADING, 1).withBytes(5_000_000, 9_000_000));
    }

    for (int width = 0; width < 130; width++) {
      int most = width;
      int height = 1 + width % 40;
      assertThat(render(width, height))
          .hasSizeLessThanOrEqualTo(height)
          .allMatch(line -> TextWidth.width(line) <= most);
    }
    assertThat(TextWidth.width("東京🙂e\u0301")).isEqualTo(7);
    assertThat(TextWidth.shortened("module.東京.aws_instance.web[17]", 18))
        .isEqualTo("modul...ce.web[17]");
  }

  @Test
  void aReplacementIsDoneOnceBothOfItsHalvesAre() {
    progress.expect("vm.a", true);
    add("vm.a", 0, Milestone.of(What.DONE, 1, Operation.Kind.CREATE));
    assertThat(render(79, 9)).endsWith("1 pending");

    add("vm.a", 1, Milestone.of(What.DONE, 2, Operation.Kind.DESTROY));
    assertThat(render(79, 9).get(1)).matches("vm.a +replaced +1s");
  }

  @Test
  void nothingIsActiveOnceTheRunHasEnded() {
    add("vm.a", 0, step(What.WAITING, 1));
    progress.end(START.plusSeconds(9));

    assertThat(render(79, 9).get(1)).matches("vm.a +stopped .* 9s");
  }

  @Test
  void aLongRolloutShowsItsBatchAndTheInstancesAtWork() {
    for (int i = 0; i < 500; i++) {
      progress.expect("vm.a[" + i + "]", false);
    }
    add("vm.a[0]", 0, step(What.DONE, 1));
    rollout(RolloutMilestone.What.BATCH_STARTED, 2);
    add("vm.a[1]", 0, step(What.STEP_STARTED, 1));
    assertThat(render(79, 5))
        .extracting(line -> line.split("  ", -1)[0])
        .containsExactly(
            "INSTANCE",
            "vm.a[1]",
            "vm.a[2]",
            "Rollout vm.a: batch 2 of 500",
            "1 active, 498 pending, 1 done (498 not shown)");

    rollout(RolloutMilestone.What.PAUSED, 3);
    assertThat(render(79, 5)).contains("Rollout vm.a: batch 3 of 500 waits for approval");

    progress.end(START);
    assertThat(render(79, 5)).contains("Rollout vm.a: stopped at batch 2 of 500");
  }

  @Test
  void aRerunIsAnUpdateThatLeavesItsInstanceOutdatedIfItFails() {
    add("vm.a", 0, Milestone.of(What.STEP_STARTED, 1, Operation.Kind.RERUN));
    assertThat(render(79, 9).get(1)).matches("vm.a +updating .*");

    add("vm.a", 1, Milestone.of(What.OUTDATED, 1, Operation.Kind.RERUN));
    assertThat(render(79, 9).get(1)).matches("vm.a +outdated .*");
  }

  private void rollout(RolloutMilestone.What what, int batch) {
    var milestone = new RolloutMilestone(what, "vm.a", batch, 500, List.of(), 0, null);
    progress.add(new LogEntry(START, LogEntry.Kind.PROGRESS, null, null, "", null, milestone));
  }

  private static Milestone step(What what, int attempt) {
    return Milestone.of(what, 1, Operation.Kind.CREATE)
        .at(new Milestone.Position("file", 2, 3, attempt, 5));
  }

  private void add(String address, int second, Milestone milestone) {
    progress.add(
        new LogEntry(
            START.plusSeconds(second), LogEntry.Kind.PROGRESS, address, null, "", milestone));
  }

  private List<String> render(int width, int height) {
    return ProgressTable.render(progress, START.plusSeconds(65), width, height).stream()
        .map(Footer.Line::text)
        .toList();
  }
}
