package dev.sutler.runtime.service.direct;

import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.Page;
import dev.sutler.runtime.service.StackOverview;
import dev.sutler.runtime.service.StackService;
import dev.sutler.runtime.table.StackIdentities;
import dev.sutler.runtime.table.Tables;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds stacks in the store. */
record DirectStackService(ServiceStore store, Caller caller) implements StackService {

  @Override
  public boolean exists(String stack) {
    return store.read(tables -> !tables.workspaces().of(stack).isEmpty());
  }

  @Override
  public List<String> names() {
    return store.read(tables -> tables.states().names());
  }

  @Override
  public Optional<String> ofBackend(String key) {
    return store.read(tables -> tables.identities().stackOfBackend(key));
  }

  @Override
  public boolean hasBackend(String stack) {
    return store.read(tables -> tables.identities().hasBackend(stack));
  }

  @Override
  public String claimBackend(String key, String stack) {
    return store.write(
        tables -> {
          StackIdentities identities = tables.identities();
          identities.addBackend(key, stack);
          return identities.stackOfBackend(key).orElse(stack);
        });
  }

  @Override
  public void releaseBackendIfUnused(String key) {
    store.update(
        tables ->
            tables
                .identities()
                .stackOfBackend(key)
                .filter(stack -> isUnused(tables, stack))
                .ifPresent(stack -> tables.identities().removeBackend(key)));
  }

  @Override
  public Set<String> ofCheckout(Collection<String> keys) {
    return store.read(
        tables -> {
          Set<String> stacks = new TreeSet<>();
          keys.forEach(key -> stacks.addAll(tables.identities().stacksOfCheckout(key)));
          return stacks;
        });
  }

  @Override
  public void addCheckout(Collection<String> keys, String stack) {
    store.update(tables -> keys.forEach(key -> tables.identities().addCheckout(key, stack)));
  }

  @Override
  public boolean isSuperseded(String mark) {
    return store.read(tables -> tables.identities().isSuperseded(mark));
  }

  @Override
  public void supersede(String mark) {
    store.update(tables -> tables.identities().supersede(mark));
  }

  @Override
  public List<String> lastFolders(String stack) {
    return store.read(
        tables ->
            tables.workspaces().of(stack).stream()
                .flatMap(
                    workspace ->
                        tables
                            .states()
                            .lastApplied(workspace)
                            .map(basis -> basis.origin().userFolder())
                            .stream())
                .distinct()
                .toList());
  }

  private static boolean isUnused(Tables tables, String stack) {
    return tables.workspaces().of(stack).stream()
        .allMatch(
            workspace ->
                tables.runs().headOfQueue(workspace).isEmpty()
                    && tables.states().state(workspace).instances().isEmpty());
  }

  @Override
  public Page<StackOverview> list(@Nullable String after, int limit) {
    throw new UnsupportedOperationException();
  }

  @Override
  public StackOverview describe(String stack) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void delete(String stack) {
    throw new UnsupportedOperationException();
  }
}
