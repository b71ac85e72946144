package dev.sutler.provisioner.protocol;

import java.util.Optional;

/**
 * The file {@code .claim} on a POSIX machine, made by the one process that may run an attempt.
 *
 * @param startTime as /proc has it, which tells the process from a later one with its id
 */
public record Claim(String processId, String startTime) {
  /** Empty until the whole line is written: the process's id, its session and its start time. */
  public static Optional<Claim> parse(String line) {
    String[] fields = line.split(" ", -1);
    return fields.length < 3 ? Optional.empty() : Optional.of(new Claim(fields[0], fields[2]));
  }

  /** Whether this line of {@code /proc/ID/stat} shows that very process, alive. */
  public boolean isAliveIn(String stat) {
    String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1);
    return fields.length > 19 && !fields[0].equals("Z") && fields[19].equals(startTime);
  }
}
