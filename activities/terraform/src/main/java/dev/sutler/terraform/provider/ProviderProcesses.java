package dev.sutler.terraform.provider;

import dev.sutler.language.address.ProviderAddress;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The processes of one plugin in one run. Each starts when it is first needed, and one that has
 * died is replaced by the next call. Thread-safe.
 */
public final class ProviderProcesses {
  /** A configuration whose values were unknown in the plan is another one in the apply. */
  private record Key(ProviderAddress address, Value configuration) {}

  private final Supplier<ProviderSchema> describe;
  private final Supplier<RunningProvider> start;
  private final List<RunningProvider> started = new CopyOnWriteArrayList<>();
  private final Map<Key, ProviderResponse<RunningProvider>> configured = new HashMap<>();
  private @Nullable RunningProvider spare;
  private volatile @Nullable ProviderSchema schema;
  private volatile boolean closed;

  public ProviderProcesses(Supplier<ProviderSchema> describe, Supplier<RunningProvider> start) {
    this.describe = describe;
    this.start = start;
  }

  ProviderSchema schema() {
    ProviderSchema known = schema;
    if (known == null) {
      known = describe.get();
      schema = known;
    }
    return known;
  }

  /** A process for the calls that need no configuration. It may have one all the same. */
  synchronized Provider any() {
    return started.stream().filter(RunningProvider::isAlive).findFirst().orElseGet(this::spare);
  }

  /** The process that has these values. Values that it has refused are not offered again. */
  synchronized ProviderResponse<RunningProvider> configured(
      ProviderAddress address, Value configuration) {
    Key key = new Key(address, configuration);
    ProviderResponse<RunningProvider> answer = configured.get(key);
    if (answer == null || (answer.value() != null && !answer.value().isAlive())) {
      RunningProvider process = spare();
      List<ProviderDiagnostic> problems =
          new ArrayList<>(process.validateConfiguration(configuration));
      if (problems.stream().noneMatch(ProviderDiagnostic::isError)) {
        spare = null;
        problems.addAll(process.configure(configuration));
      }
      answer = ProviderResponse.of(process, problems);
      configured.put(key, answer);
    }
    return answer;
  }

  void stop() {
    started.forEach(Provider::stop);
  }

  /** Takes no lock, since a call that hangs may hold it. */
  void close() {
    closed = true;
    started.forEach(RunningProvider::close);
  }

  private RunningProvider spare() {
    RunningProvider process = spare;
    if (process == null || !process.isAlive()) {
      if (closed) {
        throw new ProviderLostException("The run has let go of its providers.", false);
      }
      process = start.get();
      started.add(process);
      spare = process;
      if (closed) {
        process.close();
      }
    }
    return process;
  }
}
