/** The commands that make, list and revoke tokens. */
@NullMarked
package dev.sutler.cli.token;

import org.jspecify.annotations.NullMarked;
