package dev.sutler.provisioner.winrm;

import java.io.IOException;
import java.util.Locale;
import java.util.Set;

/** The host understood a request and turned it down. The message is the host's own reason. */
final class SoapFault extends IOException {
  private static final long serialVersionUID = 1;

  private static final long OPERATION_TIMED_OUT = 0x80338029L;
  private static final long WIN32_TIMEOUT = 1460;

  /** The ERROR_WSMAN_QUOTA codes, which Windows often sends under the subcode InternalError. */
  private static final Set<Long> QUOTAS =
      Set.of(
          0x803381A5L,
          0x803381A6L,
          0x803381A7L,
          0x803381A8L,
          0x803381ABL,
          0x803381E4L,
          0x803381E5L,
          0x803381E6L,
          0x803381E7L,
          0x803381E8L);

  private final String subcode;
  private final long code;

  /**
   * @param subcode of SOAP, without its prefix
   * @param code of Windows, or 0
   */
  SoapFault(String subcode, long code, String reason) {
    super(reason);
    this.subcode = subcode;
    this.code = code;
  }

  /** For Receive this only means that there is no output yet. */
  boolean timedOut() {
    return subcode.equals("TimedOut") || code == OPERATION_TIMED_OUT || code == WIN32_TIMEOUT;
  }

  boolean overQuota() {
    return subcode.equals("QuotaLimit") || QUOTAS.contains(code);
  }

  boolean unencrypted() {
    return String.valueOf(getMessage()).toLowerCase(Locale.ROOT).contains("unencrypted traffic");
  }
}
