/** Steps on Windows hosts, through Windows PowerShell 5.1 over WinRM or SSH. */
@NullMarked
package dev.sutler.activities.provision.windows;

import org.jspecify.annotations.NullMarked;
