package dev.sutler.language.files;

/** What a file in a module's folder is, by its name. */
public enum FileKind {
  CONFIGURATION,
  OVERRIDE,
  /** A variable file that is read without being named. */
  AUTOMATIC_VARIABLES,
  IGNORED;

  public static FileKind of(String name) {
    String base =
        name.endsWith(".json") ? name.substring(0, name.length() - ".json".length()) : name;
    if (base.equals("terraform.tfvars") || base.endsWith(".auto.tfvars")) {
      return AUTOMATIC_VARIABLES;
    }
    if (name.startsWith(".") || !base.endsWith(".tf")) {
      return IGNORED;
    }
    if (base.equals("override.tf") || base.endsWith("_override.tf")) {
      return OVERRIDE;
    }
    return CONFIGURATION;
  }
}
