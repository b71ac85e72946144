package dev.sutler.provisioner.winrm;

import dev.sutler.provisioner.transport.UnreachableException;
import dev.sutler.provisioner.winrm.ntlm.WinRmAccount;
import java.io.IOException;
import java.net.NoRouteToHostException;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Objects;

/** Words each way in which a host can fail to give a shell, with what to check. */
final class FailureExplanations {
  /** For what a new machine's start-up script may yet put right. */
  private static final Duration WHILE_SETTING_UP = Duration.ofSeconds(2);

  private static final int LONGEST_QUOTE = 400;

  private static final String PORTS =
      "WinRM listens on 5985 for HTTP, and on 5986 for https = true.";
  private static final String CHECK_LISTENER =
      "Check that WinRM has a listener on this port (winrm enumerate winrm/config/listener). "
          + PORTS;
  private static final String UNENCRYPTED =
      "Windows refuses unencrypted traffic unless AllowUnencrypted is on: set use_ntlm = true or"
          + " https = true.";

  private FailureExplanations() {}

  static UnreachableException noConnection(IOException failure) {

    String detail = describe(failure);
    String cause;
    if (failure instanceof SocketTimeoutException) {
      cause = "no answer from the host";
    } else if (failure instanceof NoRouteToHostException) {
      cause = "no route to the host";
    } else {
      cause = detail.contains("refused") ? "connection refused" : "cannot connect: " + detail;
    }
    return UnreachableException.notYet(
        cause,
        "Check that the machine has booted, that the address and port are right, and that no"
            + " firewall stands between this worker and it. "
            + PORTS);
  }

  static UnreachableException noHandshake(WinRmAccount account, IOException failure) {
    boolean untrusted = false;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CertificateExpiredException
          || cause instanceof CertificateNotYetValidException) {
        return settingUp(
            "the host's certificate has expired or is not valid yet",
            "Check its dates, and the clocks of the host and this worker.");
      }
      untrusted |= cause instanceof CertificateException;
    }
    if (untrusted) {
      return settingUp(
          "the host's certificate is not trusted",
          "A new machine may still be making its certificate. Otherwise set cacert to the"
              + " authority that signed it, or insecure = true to go without the check.");
    }
    if (failure instanceof SocketTimeoutException) {
      return UnreachableException.notYet("no TLS greeting yet", CHECK_LISTENER);
    }
    String detail = describe(failure);
    if (detail.contains("unrecognized SSL message")) {
      return UnreachableException.never(
          "port %d does not speak HTTPS; name the port that does, usually 5986, or remove https = true"
              .formatted(account.port()));
    }
    return UnreachableException.notYet(
        "the TLS handshake did not finish: " + detail,
        "Check that the listener on this port has a certificate, and offers TLS 1.2 or later. "
            + PORTS);
  }

  static UnreachableException wrongName(WinRmAccount account, X509Certificate shown) {
    return settingUp(
        "the host's certificate (%s) is not valid for %s"
            .formatted(quote(shown.getSubjectX500Principal().getName()), account.host()),
        "Set host to a name or address that the certificate lists, or insecure = true to go"
            + " without the check.");
  }

  /** The first request on a connection got no HTTP answer. */
  static UnreachableException noGreeting(WinRmAccount account) {
    return UnreachableException.notYet(
        "no WinRM greeting yet",
        account.https()
            ? CHECK_LISTENER
            : "If this port speaks HTTPS, set https = true. " + CHECK_LISTENER);
  }

  static UnreachableException broken(IOException failure) {
    String cause;
    if (failure instanceof SocketTimeoutException) {
      cause = "the host stopped answering";
    } else if (failure instanceof ProtocolException) {
      cause = "the host's answer cannot be read: " + describe(failure);
    } else {
      cause = "the connection broke: " + describe(failure);
    }
    return UnreachableException.notYet(cause, CHECK_LISTENER);
  }

  static UnreachableException noBasic() {
    return settingUp(
        "the host has not enabled Basic authentication",
        "Set use_ntlm = true, or turn on Basic in the host's winrm/config/service/auth. Over"
            + " HTTP, Basic also needs AllowUnencrypted.");
  }

  static UnreachableException noNtlm() {
    return settingUp(
        "the host does not offer NTLM",
        "Turn on Negotiate in the host's winrm/config/service/auth, or remove use_ntlm = true."
            + " Kerberos and CredSSP are not supported.");
  }

  static UnreachableException refusedLogin(WinRmAccount account, Duration pause) {
    String advice =
        account.password().isEmpty()
            ? "Give the connection a password."
            : "Check the user and password, and that the account may use WinRM and is not locked"
                + " out.";
    if (!account.ntlm() && account.user().matches(".*[\\\\@].*")) {
      advice += " Basic authentication takes local accounts only: set use_ntlm = true.";
    } else if (!account.ntlm() && !account.https()) {
      advice += " " + UNENCRYPTED;
    }
    return UnreachableException.notYet("login refused for user " + account.user(), advice, pause);
  }

  /** An answer that is neither a result nor a fault. */
  static UnreachableException status(WinRmAccount account, int status) {
    String cause = "the host answered with HTTP status " + status;
    if (status / 100 == 3) {
      return settingUp(cause + ", a redirect, which is not followed", CHECK_LISTENER);
    }
    boolean plain = !account.https() && !account.ntlm();
    return settingUp(
        cause, plain && (status == 415 || status == 500) ? UNENCRYPTED : CHECK_LISTENER);
  }

  static UnreachableException fault(WinRmAccount account, SoapFault fault) {
    if (fault.overQuota()) {
      return UnreachableException.notYet(
          "the host has no room for another shell: " + fault.getMessage(),
          "Run fewer steps on it at once, or raise the limit in its winrm/config/winrs.",
          Duration.ofSeconds(1));
    }
    if (fault.unencrypted()) {
      return settingUp("the host does not allow unencrypted traffic", UNENCRYPTED);
    }
    return settingUp(
        "the host refused to start a shell: " + fault.getMessage(),
        "Check that %s is an administrator, and that AllowRemoteShellAccess is on in the host's winrm/config/winrs."
            .formatted(account.user()));
  }

  /** Another's words as one short clause, without what could drive a terminal. */
  static String quote(String words) {
    String line = words.replaceAll("[\\p{Cc}\\p{Cf}\\s]+", " ").strip().replaceFirst("\\.$", "");
    return line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + "..." : line;
  }

  private static UnreachableException settingUp(String cause, String advice) {
    return UnreachableException.notYet(cause, advice, WHILE_SETTING_UP);
  }

  private static String describe(IOException failure) {
    return quote(
        Objects.requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName()));
  }
}
