package dev.sutler.provisioner.protocol;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a host's logins depend on, such as /etc/group, as {@code describe_login} lists it.
 *
 * @param lines equal for two listings only if nothing has changed between them
 * @param unchangedFor the time since the latest change, at the least, by the host's clock
 */
public record LoginSources(List<String> lines, Duration unchangedFor) {
  private static final Pattern FILE = Pattern.compile("(\\d{1,12}(?:[.,]\\d+)?) \\d+ \\d+ /.*");

  /** Empty if the host cannot tell, for want of /proc or of a {@code stat} that takes a format. */
  public static Optional<LoginSources> parse(String listing) {
    List<String> all = listing.lines().toList();
    if (all.isEmpty() || !all.get(0).endsWith(" /proc/self")) {
      return Optional.empty();
    }
    List<String> lines = all.subList(1, all.size());
    Optional<Duration> latest =
        lines.stream()
            .flatMap(line -> changeTime(line).stream())
            // BusyBox gives whole seconds.
            .map(time -> time.toNanosPart() == 0 ? time.plusSeconds(1) : time)
            .max(Comparator.naturalOrder());
    return changeTime(all.get(0))
        .flatMap(now -> latest.map(now::minus))
        .map(unchanged -> new LoginSources(lines, unchanged));
  }

  private static Optional<Duration> changeTime(String line) {
    Matcher file = FILE.matcher(line);
    return file.matches()
        ? Optional.of(new BigDecimal(file.group(1).replace(',', '.')))
            .map(seconds -> Duration.ofMillis(seconds.movePointRight(3).longValue()))
        : Optional.empty();
  }
}
