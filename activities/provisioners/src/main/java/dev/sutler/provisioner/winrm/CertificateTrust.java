package dev.sutler.provisioner.winrm;

import dev.sutler.provisioner.transport.UnreachableException;
import dev.sutler.provisioner.winrm.ntlm.WinRmAccount;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.client5.http.ssl.DefaultHostnameVerifier;
import org.apache.hc.client5.http.ssl.TrustAllStrategy;
import org.apache.hc.core5.ssl.SSLContexts;

/** Decides which certificates a host may show. */
final class CertificateTrust {
  private static final Pattern PEM =
      Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*)(-----END CERTIFICATE-----)?");

  private CertificateTrust() {}

  /** Makes sockets that check the host's chain, though not yet its name. */
  static SSLSocketFactory sockets(WinRmAccount account) throws UnreachableException {
    try {
      String cacert = account.cacert();
      KeyStore authorities = cacert == null || cacert.isEmpty() ? null : read(cacert);
      return SSLContexts.custom()
          .loadTrustMaterial(authorities, account.insecure() ? TrustAllStrategy.INSTANCE : null)
          .build()
          .getSocketFactory();
    } catch (GeneralSecurityException e) {
      throw UnreachableException.never("this worker cannot set up TLS: " + e.getMessage());
    }
  }

  private static KeyStore read(String pem) throws UnreachableException {
    try {
      KeyStore authorities = KeyStore.getInstance(KeyStore.getDefaultType());
      authorities.load(null, null);
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      for (Matcher block = PEM.matcher(pem); block.find(); ) {
        byte[] encoded = Base64.getMimeDecoder().decode(block.group(1));
        authorities.setCertificateEntry(
            String.valueOf(authorities.size()),
            factory.generateCertificate(new ByteArrayInputStream(encoded)));
      }
      if (authorities.size() == 0) {
        throw new CertificateException();
      }
      return authorities;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw UnreachableException.never(
          "cacert cannot be read as PEM certificates; give the certificates themselves, as with"
              + " file(\"ca.pem\"), each from its BEGIN CERTIFICATE line to its END line");
    }
  }

  static void checkName(WinRmAccount account, X509Certificate shown) throws UnreachableException {
    if (account.insecure()) {
      return;
    }
    try {
      new DefaultHostnameVerifier().verify(account.host().replaceFirst("%.*", ""), shown);
    } catch (SSLException e) {
      throw FailureExplanations.wrongName(account, shown);
    }
  }
}
