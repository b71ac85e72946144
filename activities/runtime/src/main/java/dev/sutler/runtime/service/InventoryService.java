package dev.sutler.runtime.service;

import java.util.List;

/** What a CMDB would hold, for callers who cannot reach one. */
public interface InventoryService {
  /** The managed instances of all the stack's workspaces, by workspace and address. */
  List<InventoryItem> list(String stack);
}
