package dev.sutler.language.value;

/** The limits that grow with the JVM's heap, which keep a run from exhausting a worker's. */
public final class Heap {
  private static final long UNIT = 512L << 20;

  /** What to do about one of these limits, besides making the configuration smaller. */
  public static final String REMEDY = "give the worker a larger heap (-Xmx)";

  private Heap() {}

  /** The most instances in one stack. */
  public static long instances() {
    return scaled(20_000, Runtime.getRuntime().maxMemory());
  }

  /** The most characters in all the files of a configuration and its modules, or its variables. */
  public static long configurationSize() {
    return scaled(8 << 20, Runtime.getRuntime().maxMemory());
  }

  /** The most bytes, about, in the attributes and outputs of one state. */
  public static long stateSize() {
    return scaled(32 << 20, Runtime.getRuntime().maxMemory());
  }

  /** The most bytes in a state file, which has indentation and types besides. */
  public static long stateFileSize() {
    return stateSize() * 3 / 2;
  }

  /** The most bytes in one answer of a provider. */
  public static int providerAnswerSize() {
    return (int) Math.min(Integer.MAX_VALUE, 2 * stateSize());
  }

  /** Three quarters of a unit count as one, as collectors report less than {@code -Xmx}. */
  static long scaled(long perUnit, long heapBytes) {
    return perUnit * Math.max(1, (long) ((double) heapBytes / UNIT + 0.25));
  }
}
