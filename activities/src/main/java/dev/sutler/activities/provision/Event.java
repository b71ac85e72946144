package dev.sutler.activities.provision;

/** One line from a script of Sutler's: a word, and whatever follows it. */
record Event(String name, String detail) {

  /** Stands for a wait in which nothing was said. */
  static final Event SILENCE = new Event("", "");

  static Event parse(String line) {
    int space = line.indexOf(' ');
    return space < 0
        ? new Event(line, "")
        : new Event(line.substring(0, space), line.substring(space + 1));
  }

  boolean is(String word) {
    return name.equals(word);
  }
}
