package dev.sutler.language.address;

/** Whether a block manages an object or only reads one. Data sources sort first. */
public enum ResourceMode {
  DATA,
  MANAGED
}
