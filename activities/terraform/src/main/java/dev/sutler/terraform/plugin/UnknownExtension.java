package dev.sutler.terraform.plugin;

/** How msgpack carries an unknown: as an extension, which may hold a map of what is certain. */
final class UnknownExtension {
  static final byte PLAIN_EXTENSION = 0;
  static final byte REFINED_EXTENSION = 12;

  // The keys of the map.
  static final int IS_NULL = 1;
  static final int PREFIX = 2;
  static final int LOWER_BOUND = 3;
  static final int UPPER_BOUND = 4;
  static final int MIN_LENGTH = 5;
  static final int MAX_LENGTH = 6;

  /** Providers refuse a longer map. */
  static final int MOST_BYTES = 1024;

  private UnknownExtension() {}
}
