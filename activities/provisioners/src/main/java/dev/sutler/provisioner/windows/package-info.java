/** Steps on Windows hosts, through Windows PowerShell 5.1 over WinRM or SSH. */
@NullMarked
package dev.sutler.provisioner.windows;

import org.jspecify.annotations.NullMarked;
