package dev.sutler.base.step;

/** The terminal that a command gets. */
public enum TerminalMode {
  /** Its input is /dev/null, and its output is a pipe. */
  NONE,

  /** One that is held on the host, so that the command outlives its connection. */
  DETACHED,

  /** That of its SSH session, with which it ends. */
  ATTACHED
}
