package dev.sutler.terraform.rerun;

import dev.sutler.base.digest.Digest;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.step.StepScope;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Hashes the value of one argument. Ephemeral values stay out, as they may differ in every run.
 * Whatever is joined to one is ephemeral too, so such an expression counts by its other parts.
 */
final class ArgumentDigest {
  private final StepScope scope;
  private final List<String> folders;
  private final Digest exact = new Digest();
  private final Digest anywhere = new Digest();
  private final Set<String> followed = new HashSet<>();
  private boolean known = true;

  private ArgumentDigest(StepScope scope, List<String> folders) {
    this.scope = scope;
    this.folders = folders;
  }

  /**
   * The digests as {@link StepInputs} has them.
   *
   * @param folders the names of the configuration's folder, which differ from worker to worker
   */
  static List<String> of(
      Expression expression, Value value, StepScope scope, List<String> folders) {
    ArgumentDigest digest = new ArgumentDigest(scope, folders);
    digest.add(value);
    if (value.contains(Mark.EPHEMERAL)) {
      digest.addParts(expression);
    }
    return digest.known
        ? Stream.of(digest.exact.finish(), digest.anywhere.finish()).distinct().toList()
        : List.of();
  }

  private void addParts(Expression expression) {
    add(expression.getClass().getSimpleName());
    if (expression instanceof Expression.GetAttribute attribute) {
      add(attribute.name());
    } else if (expression instanceof Expression.Call call) {
      add(call.name());
      StepFiles.readBy(call, scope)
          .flatMap(file -> SentFiles.digestOf(file, /* uploaded= */ false))
          .ifPresent(this::add);
    }
    StepFiles.localNamedBy(expression, scope)
        .filter(local -> followed.add(local.name()))
        .ifPresent(local -> addPart(local.expression()));
    expression.children().forEach(this::addPart);
  }

  /** A part may have no value on its own, as one that names a loop's variable. */
  private void addPart(Expression part) {
    Optional<Value> value = new Diagnostics().attempt(() -> scope.evaluate(part));
    value.ifPresent(this::add);
    if (value.isEmpty() || value.get().contains(Mark.EPHEMERAL)) {
      addParts(part);
    }
  }

  private void add(Value value) {
    if (value.marks().contains(Mark.EPHEMERAL)) {
      add("ephemeral");
    } else if (!value.isPresent()) {
      known &= value.isKnown();
      add("null");
    } else if (value.type() instanceof Type.Primitive) {
      add("text " + Conversion.convert(value.deepUnmarked(), Type.STRING).asString());
    } else {
      add((Types.isMapping(value.type()) ? "map of " : "list of ") + value.size());
      if (Types.isMapping(value.type())) {
        value.attributes().keySet().forEach(this::add);
      }
      value.parts().forEach(this::add);
    }
  }

  private void add(String text) {
    exact.add(text);
    anywhere.add(folders.stream().reduce(text, (rest, folder) -> rest.replace(folder, "\0")));
  }
}
