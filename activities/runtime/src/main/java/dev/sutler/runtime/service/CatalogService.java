package dev.sutler.runtime.service;

import org.jspecify.annotations.Nullable;

/** What the worker's catalog offers. */
public interface CatalogService {

  /** The entries' names, in order. */
  Page<String> list(@Nullable String after, int limit);

  CatalogEntry describe(String name);
}
