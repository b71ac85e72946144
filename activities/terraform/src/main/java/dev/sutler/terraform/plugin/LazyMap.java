package dev.sutler.terraform.plugin;

import com.google.protobuf.ByteString;
import dev.sutler.terraform.plugin.PluginProtocol.MapEntry;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A protocol buffer's map, sorted by name, whose values are decoded when first asked for. */
final class LazyMap<V> extends AbstractMap<String, V> {
  private final Map<String, ByteString> encoded = new TreeMap<>();
  private final Map<String, V> decoded = new ConcurrentHashMap<>();
  private final Function<ByteString, V> decode;

  LazyMap(List<MapEntry> entries, Function<ByteString, V> decode) {
    entries.forEach(entry -> encoded.put(entry.getKey(), entry.getValue()));
    this.decode = decode;
  }

  @Override
  public @Nullable V get(@Nullable Object key) {
    return key instanceof String name && encoded.containsKey(name) ? value(name) : null;
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return key instanceof String name && encoded.containsKey(name);
  }

  @Override
  public int size() {
    return encoded.size();
  }

  @Override
  public Set<String> keySet() {
    return Collections.unmodifiableSet(encoded.keySet());
  }

  @Override
  public Set<Entry<String, V>> entrySet() {
    Map<String, V> all = new LinkedHashMap<>();
    encoded.keySet().forEach(name -> all.put(name, value(name)));
    return Collections.unmodifiableMap(all).entrySet();
  }

  private V value(String name) {
    return decoded.computeIfAbsent(
        name, key -> decode.apply(Objects.requireNonNull(encoded.get(key))));
  }
}
