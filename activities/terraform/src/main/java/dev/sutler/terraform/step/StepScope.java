package dev.sutler.terraform.step;

import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.eval.Functions;
import dev.sutler.language.eval.Scope;
import dev.sutler.language.scope.Reference;
import dev.sutler.language.scope.Referent;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a step's expressions are evaluated with.
 *
 * @param locals the module's local values as written, in which secrets are traced
 * @param rotating the variables filled from the worker's secrets, and the locals made from them
 * @param folder where relative paths start
 */
public record StepScope(
    Scope scope,
    Functions functions,
    Map<String, Attribute> locals,
    Set<Referent> rotating,
    Path folder) {

  public StepScope with(Scope other) {
    return new StepScope(other, functions, locals, rotating, folder);
  }

  public Evaluator evaluator() {
    return new Evaluator(scope, functions);
  }

  public Value evaluate(Expression expression) {
    return evaluator().evaluate(expression);
  }

  /** Evaluates inside dynamic blocks, whose iterators hide other names. */
  public Value evaluate(Expression expression, Map<String, Value> iterators) {
    return with(Scope.binding(iterators, scope)).evaluate(expression);
  }

  /** The whole value that a reference names, which may be unknown in part. */
  Value valueOf(Reference reference) {
    List<String> words = List.of(reference.referent().toString().split("\\.", -1));
    Scope.Resolved resolved =
        scope.resolve(
            new Scope.Reference(words.get(0), words.subList(1, words.size()), reference.range()));
    Value value = resolved.value();
    for (String attribute : words.subList(1 + resolved.attributesUsed(), words.size())) {
      value = value.attribute(attribute).orElseThrow();
    }
    return value;
  }
}
