/** What a file step sends. */
@NullMarked
package dev.sutler.provisioner.upload;

import org.jspecify.annotations.NullMarked;
