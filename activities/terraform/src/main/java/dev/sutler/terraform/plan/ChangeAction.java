package dev.sutler.terraform.plan;

import java.util.List;

/** What a plan does to an instance or an output. */
public enum ChangeAction {
  NO_OP("no-op"),
  CREATE("create"),
  READ("read"),
  UPDATE("update"),
  DELETE("delete"),
  /** The instance leaves the state, and its object stays. */
  FORGET("forget"),
  DELETE_THEN_CREATE("delete", "create"),
  CREATE_THEN_DELETE("create", "delete");

  private final String words;

  ChangeAction(String... words) {
    this.words = String.join(" ", words);
  }

  /** The actions as Terraform's JSON lists them. */
  public List<String> actions() {
    return List.of(words.split(" "));
  }

  public boolean creates() {
    return this == CREATE || replaces();
  }

  public boolean deletes() {
    return this == DELETE || replaces();
  }

  public boolean replaces() {
    return this == DELETE_THEN_CREATE || this == CREATE_THEN_DELETE;
  }
}
