package dev.sutler.terraform.sandbox;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.ECGenParameterSpec;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;

/**
 * A new key pair, in OpenSSH's formats. It is ECDSA, which the JDK has, so that a sandbox starts
 * without loading a cryptography library.
 */
record SandboxKeys(String privateKey, String publicKey) {

  static SandboxKeys generate() throws IOException {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(new ECGenParameterSpec("secp256r1"));
      KeyPair pair = generator.generateKeyPair();
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(pair, "sutler-sandbox", null, text);
      return new SandboxKeys(text.toString(US_ASCII), PublicKeyEntry.toString(pair.getPublic()));
    } catch (GeneralSecurityException e) {
      throw new IOException("This Java cannot make an ECDSA key for the sandbox", e);
    }
  }

  @Override
  public String toString() {
    return publicKey;
  }
}
