package dev.sutler.cli.progress;

import dev.sutler.cli.progress.ProgressRow.Group;
import dev.sutler.cli.terminal.Footer;
import dev.sutler.cli.terminal.TextStyle;
import dev.sutler.cli.terminal.TextWidth;
import dev.sutler.runtime.document.Milestone;
import dev.sutler.schemas.RolloutProgress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Lays the progress out as a table that fits a given room. */
public final class ProgressTable {
  private static final List<String> HEADINGS = List.of("STATE", "STEP", "ATTEMPT", "ELAPSED");

  /** With their gaps. They are fixed so that nothing jumps as the run goes on. */
  private static final List<Integer> WIDTHS = List.of(17, 10, 10, 9);

  private static final int GAP = 2;
  private static final int NARROWEST_ADDRESS = 22;
  private static final int BAR = 8;
  private static final int LINES_BESIDES_ROWS = 2;
  private static final int LINES_FOR_EACH_ROLLOUT = 3;
  private static final double MEGABYTE = 1e6;

  private final int width;
  private final int columns;
  private final int addressWidth;

  private ProgressTable(int wanted, int width) {
    // Columns give way before addresses become too short to tell apart.
    int kept = WIDTHS.size();
    while (kept > 1 && width - widthOfFirst(kept) < Math.min(wanted, NARROWEST_ADDRESS)) {
      kept--;
    }
    this.width = width;
    this.columns = kept;
    this.addressWidth = Math.max("INSTANCE".length(), Math.min(wanted, width - widthOfFirst(kept)));
  }

  /**
   * A heading, the rows that matter most, the rollouts under way, and the counts of all: at most so
   * many lines and cells.
   */
  public static List<Footer.Line> render(
      InstanceProgress progress, Instant now, int width, int height) {
    Map<Group, List<ProgressRow>> groups = new EnumMap<>(Group.class);
    progress
        .rows()
        .forEach(row -> groups.computeIfAbsent(row.group(), group -> new ArrayList<>()).add(row));
    List<Footer.Line> rollouts =
        progress.openRollouts().stream()
            .limit(height / LINES_FOR_EACH_ROLLOUT)
            .map(rollout -> rolloutLine(rollout, width))
            .toList();
    int room = Math.max(0, height - LINES_BESIDES_ROWS - rollouts.size());
    Collection<ProgressRow> shown =
        progress.rows().size() <= room ? progress.rows() : mostPressing(groups, room);
    ProgressTable table = new ProgressTable(progress.widestAddress(), width);
    List<Footer.Line> lines = new ArrayList<>();
    if (!shown.isEmpty()) {
      lines.add(new Footer.Line(TextStyle.BOLD, table.line("INSTANCE", HEADINGS, "")));
    }
    shown.forEach(row -> lines.add(table.line(row, now)));
    lines.addAll(rollouts);
    lines.add(
        new Footer.Line(
            TextStyle.BOLD, counts(groups, progress.rows().size() - shown.size(), width)));
    return lines;
  }

  /** The name gives way before the batch does. */
  private static Footer.Line rolloutLine(RolloutProgress rollout, int width) {
    String position = ": " + RolloutText.position(rollout);
    int nameWidth = Math.max("INSTANCE".length(), width - "Rollout ".length() - position.length());
    return new Footer.Line(
        rollout.state() == RolloutProgress.State.RUNNING ? TextStyle.BOLD : TextStyle.CAUTION,
        TextWidth.start(
            "Rollout " + TextWidth.shortened(rollout.name(), nameWidth) + position, width));
  }

  /** Failures leave up to half of the room to what is still going on. */
  private static List<ProgressRow> mostPressing(Map<Group, List<ProgressRow>> groups, int room) {
    int going =
        groups.getOrDefault(Group.RETRYING, List.of()).size()
            + groups.getOrDefault(Group.ACTIVE, List.of()).size();
    List<ProgressRow> shown = new ArrayList<>();
    groups.forEach(
        (group, rows) -> {
          int most = room - (group == Group.FAILED ? Math.min(going, room / 2) : shown.size());
          shown.addAll(rows.subList(0, Math.min(most, rows.size())));
        });
    return shown;
  }

  private static String counts(Map<Group, List<ProgressRow>> groups, int hidden, int width) {
    StringJoiner counts = new StringJoiner(", ");
    groups.forEach(
        (group, rows) -> counts.add(rows.size() + " " + group.name().toLowerCase(Locale.ROOT)));
    String whole = counts + (hidden == 0 ? "" : " (" + hidden + " not shown)");
    return whole.length() <= width ? whole : TextWidth.start(counts.toString(), width);
  }

  private Footer.Line line(ProgressRow row, Instant now) {
    Milestone.Position step = row.step();
    Milestone.Bytes upload = row.upload();
    List<String> cells =
        List.of(
            upload == null ? row.state() : bar(upload),
            step == null ? "" : step.number() + " of " + step.last(),
            step == null ? "" : step.attempt() + " of " + step.attempts(),
            row.began() == null
                ? ""
                : elapsed(row.began(), row.ended() == null ? now : row.ended()));
    TextStyle style =
        switch (row.group()) {
          case FAILED -> TextStyle.BAD;
          case RETRYING -> TextStyle.CAUTION;
          case ACTIVE -> null;
          case PENDING -> TextStyle.FAINT;
          case DONE -> TextStyle.GOOD;
        };
    return new Footer.Line(
        style, line(row.address(), cells, upload == null ? "" : megabytes(upload)));
  }

  private String line(String address, List<String> cells, String remark) {
    StringBuilder line =
        new StringBuilder(
            TextWidth.padded(TextWidth.shortened(address, addressWidth), addressWidth));
    for (int column = 0; column < columns; column++) {
      line.append(TextWidth.padded(" ".repeat(GAP) + cells.get(column), WIDTHS.get(column)));
    }
    if (TextWidth.width(line.toString()) + remark.length() <= width) {
      line.append(remark);
    }
    return TextWidth.start(line.toString(), width).stripTrailing();
  }

  private static String bar(Milestone.Bytes upload) {
    double share = upload.sent() / (double) Math.max(1, upload.total());
    return "["
        + TextWidth.padded("=".repeat((int) (share * BAR)), BAR)
        + "] "
        + (int) (share * 100)
        + "%";
  }

  private static String megabytes(Milestone.Bytes upload) {
    return upload.total() < MEGABYTE
        ? ""
        : Math.round(upload.sent() / MEGABYTE)
            + " of "
            + Math.round(upload.total() / MEGABYTE)
            + " MB";
  }

  /** The start is by the worker's clock, which may be ahead of this one. */
  private static String elapsed(Instant from, Instant to) {
    Duration time = to.isBefore(from) ? Duration.ZERO : Duration.between(from, to);
    if (time.toHours() > 0) {
      return time.toHours() + "h" + time.toMinutesPart() + "m";
    }
    return (time.toMinutes() > 0 ? time.toMinutes() + "m" : "") + time.toSecondsPart() + "s";
  }

  private static int widthOfFirst(int columns) {
    return WIDTHS.stream().limit(columns).mapToInt(Integer::intValue).sum();
  }
}
