package dev.sutler.runtime.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.digest.Sha256;
import dev.sutler.base.masking.Masker;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.state.OutputValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * How runs have masked the texts in outputs that are not sensitive. A later reader may not know the
 * secret in one: it was only a variable's, or the instance that held it is gone.
 *
 * @param masks the newest first
 */
public record OutputMasks(List<Mask> masks) {
  static final OutputMasks NONE = new OutputMasks(List.of());

  /** Those of earlier outputs, which a rollback may bring back. */
  private static final int EARLIER_KEPT = 1000;

  /** Searching a longer text would hold the store's write lock for seconds. */
  private static final int LONGEST_SEARCHED = 640_000;

  /** A text, known by its digest, and what is shown in its place. */
  public record Mask(String digest, String shown) {}

  /**
   * With what a run hides in the outputs that it leaves.
   *
   * @param evaluatedAll whether it kept no earlier value, whose secret it might not know
   */
  OutputMasks after(Map<String, OutputValue> outputs, Masker masker, boolean evaluatedAll) {
    Set<String> texts = new TreeSet<>();
    outputs.values().stream()
        .filter(output -> !output.sensitive())
        .forEach(output -> collect(output.value(), texts));
    List<Mask> all = new ArrayList<>();
    Set<String> judged = new TreeSet<>();
    for (String text : texts) {
      String digest = digestOf(text);
      String shown = masker.mask(text);
      if (!shown.equals(text)) {
        all.add(new Mask(digest, shown));
      }
      if (evaluatedAll || !shown.equals(text)) {
        judged.add(digest);
      }
    }
    masks.stream()
        .filter(mask -> !judged.contains(mask.digest()))
        .limit(EARLIER_KEPT)
        .forEach(mask -> all.add(new Mask(mask.digest(), Masker.MASK)));
    return new OutputMasks(all);
  }

  /** The outputs with each such text masked. Sensitive ones stay as they are. */
  public Map<String, OutputValue> applyTo(Map<String, OutputValue> outputs) {
    Map<String, String> byDigest = new HashMap<>();
    masks.forEach(mask -> byDigest.put(mask.digest(), mask.shown()));
    Map<String, OutputValue> masked = new TreeMap<>(outputs);
    masked.replaceAll(
        (name, output) ->
            output.sensitive() || masks.isEmpty()
                ? output
                : new OutputValue(mask(output.value(), byDigest), false));
    return masked;
  }

  /** The texts in these values that a run has masked. */
  public List<String> hiddenIn(Collection<OutputValue> outputs) {
    if (masks.isEmpty()) {
      return List.of();
    }
    Set<String> digests = masks.stream().map(Mask::digest).collect(Collectors.toSet());
    Set<String> texts = new TreeSet<>();
    outputs.forEach(output -> collect(output.value(), texts));
    return texts.stream().filter(text -> digests.contains(digestOf(text))).toList();
  }

  private static Value mask(Value value, Map<String, String> byDigest) {
    if (!isText(value)) {
      return value.mapParts((step, part) -> mask(part, byDigest));
    }
    String shown = byDigest.get(digestOf(value.asString()));
    return shown == null ? value : Value.of(shown);
  }

  private static void collect(Value value, Set<String> texts) {
    if (isText(value)) {
      if (value.asString().length() < LONGEST_SEARCHED) {
        texts.add(value.asString());
      }
    } else if (value.isPresent() && !(value.type() instanceof Type.Primitive)) {
      value.parts().forEach(part -> collect(part, texts));
    }
  }

  private static boolean isText(Value value) {
    return value.isPresent() && value.type().equals(Type.STRING);
  }

  private static String digestOf(String text) {
    return HexFormat.of().formatHex(Sha256.newDigest().digest(text.getBytes(UTF_8)));
  }
}
