/** NTLMv2: the login, and the sealing of messages. */
@NullMarked
package dev.sutler.provisioner.winrm.ntlm;

import org.jspecify.annotations.NullMarked;
