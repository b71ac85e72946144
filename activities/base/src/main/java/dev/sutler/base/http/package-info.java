/** The HTTP client, with the proxy and the certificate authorities that the environment names. */
@NullMarked
package dev.sutler.base.http;

import org.jspecify.annotations.NullMarked;
