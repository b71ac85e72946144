package dev.sutler.provisioner.winrm.ntlm;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.bouncycastle.util.Arrays.concatenate;

import java.io.IOException;
import java.net.ProtocolException;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.cert.X509Certificate;
import java.security.spec.PSSParameterSpec;
import org.bouncycastle.util.Pack;

/** Ties a login to the certificate that the host showed: tls-server-end-point of RFC 5929. */
final class ChannelBinding {
  private ChannelBinding() {}

  /** The MD5 digest of a gss_channel_bindings_struct with no addresses. */
  static byte[] of(X509Certificate certificate) throws IOException {
    try {
      byte[] digest =
          MessageDigest.getInstance(digestName(certificate)).digest(certificate.getEncoded());
      byte[] data = concatenate("tls-server-end-point:".getBytes(US_ASCII), digest);
      return NtlmBytes.md5(new byte[16], Pack.intToLittleEndian(data.length), data);
    } catch (GeneralSecurityException e) {
      throw new ProtocolException("its certificate is signed in an unknown way");
    }
  }

  /** The digest of the certificate's signature, with SHA-256 in place of weaker ones. */
  private static String digestName(X509Certificate certificate)
      throws IOException, GeneralSecurityException {
    String signature = certificate.getSigAlgName();
    if (signature.equals("RSASSA-PSS")) {
      AlgorithmParameters parameters = AlgorithmParameters.getInstance(signature);
      parameters.init(certificate.getSigAlgParams());
      signature = parameters.getParameterSpec(PSSParameterSpec.class).getDigestAlgorithm();
    }
    if (signature.contains("512")) {
      return "SHA-512";
    }
    return signature.contains("384") ? "SHA-384" : "SHA-256";
  }
}
