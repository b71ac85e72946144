/**
 * Runs command lines on Windows hosts by the remote shell of WS-Management ([MS-WSMV]), logged in
 * by Basic or NTLMv2 ([MS-NLMP]).
 */
@NullMarked
package dev.sutler.provisioner.winrm;

import org.jspecify.annotations.NullMarked;
