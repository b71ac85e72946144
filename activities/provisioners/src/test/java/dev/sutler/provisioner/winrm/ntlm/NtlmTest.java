package dev.sutler.provisioner.winrm.ntlm;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.provisioner.transport.UnreachableException;
import dev.sutler.provisioner.winrm.SealedBody;
import java.io.ByteArrayInputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

public class NtlmTest {
  /** Self-signed for win.test, with SHA-384. */
  public static final String CERTIFICATE =
      """
      -----BEGIN CERTIFICATE-----
      MIIBfjCCASOgAwIBAgIUOPtWDcQLn7nu/e5sh7j7q97M+xMwCgYIKoZIzj0EAwMw
      EzERMA8GA1UEAwwId2luLnRlc3QwIBcNMjYxMjI1MTIwOTE3WhgPMjEyNjEyMDEx
      MjA5MTdaMBMxETAPBgNVBAMMCHdpbi50ZXN0MFkwEwYHKoZIzj0CAQYIKoZIzj0D
      AQcDQgAECRoywRohtwCPyALrfjJJ0BU3dOez5soIkVrNWXZKbUEGYyMjXYoOot/5
      IpCa43ixmU5VM/i3U0bFI2uNbx9oNKNTMFEwHQYDVR0OBBYEFDSRLdbaHkYENy+N
      v/B9PjqT7NaGMB8GA1UdIwQYMBaAFDSRLdbaHkYENy+Nv/B9PjqT7NaGMA8GA1Ud
      EwEB/wQFMAMBAf8wCgYIKoZIzj0EAwMDSQAwRgIhAL+StAYS/+xKGcwre/1JjZ2v
      yXICcm7FQdDo/xPeGfwMAiEAgzo10uWvxQeXCsDIglprYAGD+TdPXDi+0KdQk+Ad
      AYY=
      -----END CERTIFICATE-----
      """;

  private static final HexFormat HEX = HexFormat.of();
  private static final byte[] SESSION_KEY = HEX.parseHex("55".repeat(16));

  public static X509Certificate certificate() throws CertificateException {
    return (X509Certificate)
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(CERTIFICATE.getBytes(UTF_8)));
  }

  /** The values are those of [MS-NLMP] 4.2.4. */
  @Test
  void agreesWithTheSpecificationsExample() {
    assertThat(HEX.formatHex(NtlmLogin.responseKey("User", "Domain", "Password")))
        .isEqualTo("0c868a403bfd7a93a3001ef22ef02e3f");
    assertThat(HEX.formatHex(NtlmSeal.ofClient(SESSION_KEY).seal("Plaintext".getBytes(UTF_16LE))))
        .isEqualTo("010000007fb38ec5c55d497600000000" + "54e50165bf1936dc996020c1811b0f06fb5f");
  }

  /** The binding's value is what pyspnego makes of the certificate. */
  @Test
  void bindsTheLoginToTheCertificateAndToNoOther() throws Exception {
    NtlmAttribute planted =
        new NtlmAttribute(NtlmAttribute.CHANNEL_BINDINGS, HEX.parseHex("ab".repeat(16)));
    assertThat(HEX.formatHex(login("user", -1, planted).authenticate(certificate())))
        .contains("0a001000" + "02f94486dcd9ebd5a91f07295e659847")
        .doesNotContain("abababab");
  }

  @Test
  void sendsAPrincipalNameWhole() throws Exception {
    byte[] bytes = login("me@corp.test", -1).authenticate(null);
    ByteBuffer message = NtlmBytes.littleEndian(bytes);
    assertThat(message.getShort(28)).as("the domain's length").isZero();
    assertThat(new String(bytes, message.getInt(40), message.getShort(36), UTF_16LE))
        .isEqualTo("me@corp.test");
  }

  @Test
  void refusesWeakKeysAndMalformedChallenges() {
    assertThatThrownBy(() -> login("user", ~0x20000000)).hasMessageContaining("weak form of NTLM");
    for (String token : List.of("?", "AAAA", "TlRMTVNTUAACAAAA")) {
      assertThatThrownBy(() -> NtlmChallenge.parse(token)).isInstanceOf(ProtocolException.class);
    }
  }

  @Test
  void refusesAChangedOrRepeatedMessage() throws Exception {
    NtlmSeal host = new NtlmSeal(SESSION_KEY, "server-to-client", "client-to-server");
    byte[] body = SealedBody.wrap(host, new byte[] {1, 2, 3});
    NtlmSeal client = NtlmSeal.ofClient(SESSION_KEY);
    assertThat(SealedBody.unwrap(client, body)).containsExactly(1, 2, 3);
    assertThatThrownBy(() -> SealedBody.unwrap(client, body)).hasMessage("its signature is wrong");
    body[body.length - "--Encrypted Boundary--\r\n".length() - 1] ^= 1;
    assertThatThrownBy(() -> SealedBody.unwrap(NtlmSeal.ofClient(SESSION_KEY), body))
        .hasMessage("its signature is wrong");
  }

  private static NtlmLogin login(String user, int flags, NtlmAttribute... attributes)
      throws UnreachableException {
    return new NtlmLogin(
        new WinRmAccount("win.test", 5986, user, "secret", true, false, true, null),
        new NtlmChallenge(new byte[0], flags, new byte[8], List.of(attributes)),
        new Random(1));
  }
}
