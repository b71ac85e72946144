package dev.sutler.terraform.state;

import dev.sutler.language.value.Value;

/**
 * What names an object for good, as its provider sees it: a state file's {@code identity} and
 * {@code identity_schema_version}. Some providers fail an update that does not hand it back.
 *
 * @param attributes an object, which may have the types that plain JSON implies
 */
public record ResourceIdentity(long schemaVersion, Value attributes) {}
