package dev.sutler.server.settings;

/** How a server writes its log: for people, or as one JSON object a line. */
public enum LogFormat {
  TEXT,
  JSON
}
