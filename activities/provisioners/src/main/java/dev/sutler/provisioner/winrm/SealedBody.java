package dev.sutler.provisioner.winrm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.bouncycastle.util.Arrays.concatenate;

import dev.sutler.provisioner.winrm.ntlm.NtlmSeal;
import java.net.ProtocolException;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.util.Pack;

/** The HTTP body that carries a sealed envelope, [MS-WSMV] 2.2.9.1.1. It only resembles MIME. */
public final class SealedBody {
  private static final String PROTOCOL = "application/HTTP-SPNEGO-session-encrypted";
  private static final String BOUNDARY = "--Encrypted Boundary";
  private static final Pattern HEAD =
      Pattern.compile(
          "(?is)Length=(\\d{1,8})\\b.{0,200}?Content-Type: ?application/octet-stream\r\n");

  static final String TYPE =
      "multipart/encrypted;protocol=\"" + PROTOCOL + "\";boundary=\"Encrypted Boundary\"";

  private SealedBody() {}

  static boolean isType(String contentType) {
    return contentType.toLowerCase(Locale.ROOT).startsWith("multipart/encrypted");
  }

  public static byte[] wrap(NtlmSeal seal, byte[] envelope) {
    String head =
        String.join(
            "\r\n",
            BOUNDARY,
            "\tContent-Type: " + PROTOCOL,
            "\tOriginalContent: type=" + WinRmHttpConnection.SOAP + ";Length=" + envelope.length,
            BOUNDARY,
            "\tContent-Type: application/octet-stream\r\n");
    return concatenate(
        head.getBytes(US_ASCII),
        Pack.intToLittleEndian(NtlmSeal.SIGNATURE_LENGTH),
        seal.seal(envelope),
        (BOUNDARY + "--\r\n").getBytes(US_ASCII));
  }

  /** Goes by the stated length, since encrypted bytes may look like a boundary. */
  public static byte[] unwrap(NtlmSeal seal, byte[] body) throws ProtocolException {
    Matcher head = HEAD.matcher(new String(body, 0, Math.min(body.length, 1024), ISO_8859_1));
    if (head.find()) {
      int start = head.end() + Integer.BYTES;
      int end = start + NtlmSeal.SIGNATURE_LENGTH + Integer.parseInt(head.group(1));
      if (end <= body.length) {
        return seal.open(Arrays.copyOfRange(body, start, end));
      }
    }
    throw new ProtocolException("its sealed part is malformed");
  }
}
