/**
 * The services over HTTP, for the command line: each call of an interface's method is one request.
 * Both ends are the same version of Sutler, so this protocol may change in any release.
 */
@NullMarked
package dev.sutler.server.remote;

import org.jspecify.annotations.NullMarked;
