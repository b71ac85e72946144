package dev.sutler.server.api;

import dev.sutler.server.settings.ApiSettings;
import dev.sutler.server.settings.SettingsException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/** Reads the API's certificate and key from PEM files. */
final class PemKeyStore {
  /** The key store never leaves memory, but cannot do without one. */
  static final String PASSWORD = "sutler";

  private PemKeyStore() {}

  /** Throws a {@link SettingsException} if the files cannot be used together. */
  static KeyStore read(ApiSettings.Tls files) {
    Certificate[] chain = chain(files.certificate());
    PrivateKey key = key(files.key());
    try {
      if (!belongTogether(key, chain[0])) {
        throw new GeneralSecurityException("the key is not that of the first certificate");
      }
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      store.setKeyEntry("api", key, PASSWORD.toCharArray(), chain);
      return store;
    } catch (GeneralSecurityException | IOException e) {
      throw new SettingsException(
          "%s and %s do not go together (%s). Put the server's own certificate first, and its issuers after it."
              .formatted(ApiSettings.CERTIFICATE, ApiSettings.KEY, e.getMessage()),
          e);
    }
  }

  private static Certificate[] chain(Path file) {
    String remedy = ApiSettings.CERTIFICATE + " must name a readable PEM file of certificates.";
    try (InputStream in = Files.newInputStream(file)) {
      Certificate[] chain =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(in)
              .toArray(Certificate[]::new);
      if (chain.length == 0) {
        throw new SettingsException(remedy);
      }
      return chain;
    } catch (GeneralSecurityException | IOException e) {
      throw new SettingsException(remedy, e);
    }
  }

  private static PrivateKey key(Path file) {
    String remedy =
        ApiSettings.KEY
            + " must name a readable PEM file with a private key that has no passphrase.";
    try (PEMParser parser = new PEMParser(Files.newBufferedReader(file))) {
      for (Object item = parser.readObject(); item != null; item = parser.readObject()) {
        Object key = item instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : item;
        if (key instanceof PrivateKeyInfo info) {
          // The JDK knows elliptic curve keys under another name than Bouncy Castle's.
          return new JcaPEMKeyConverter()
              .setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC")
              .getPrivateKey(info);
        }
      }
    } catch (IOException | IllegalArgumentException | IllegalStateException e) {
      throw new SettingsException(remedy, e);
    }
    throw new SettingsException(remedy);
  }

  private static boolean belongTogether(PrivateKey key, Certificate certificate)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            switch (key.getAlgorithm()) {
              case "RSA" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> key.getAlgorithm();
            });
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certificate.getPublicKey());
    return signature.verify(signed);
  }
}
