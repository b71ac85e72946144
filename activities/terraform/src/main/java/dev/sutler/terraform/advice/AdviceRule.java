package dev.sutler.terraform.advice;

import dev.sutler.language.diagnostic.SourceRange;
import java.util.List;

/** One kind of advice. */
interface AdviceRule {
  /** The name by which users silence it, which never changes. */
  String name();

  /** What it finds in one step of a resource. */
  List<Finding> check(WrittenResource resource, WrittenStep step);

  /** A place and what to say of it. The words quote no command, since one may hold a secret. */
  record Finding(SourceRange place, String summary, String detail) {}
}
