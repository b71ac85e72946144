package dev.sutler.provisioner.winrm.ntlm;

import static org.bouncycastle.util.Arrays.concatenate;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.digests.MD4Digest;
import org.bouncycastle.crypto.digests.MD5Digest;
import org.bouncycastle.crypto.engines.RC4Engine;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.KeyParameter;

/** The digests and byte order that NTLM is made of. */
final class NtlmBytes {
  private NtlmBytes() {}

  static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  static byte[] md4(byte[] data) {
    return digest(new MD4Digest(), data);
  }

  static byte[] md5(byte[]... parts) {
    return digest(new MD5Digest(), concatenate(parts));
  }

  static byte[] hmacMd5(byte[] key, byte[]... parts) {
    HMac mac = new HMac(new MD5Digest());
    mac.init(new KeyParameter(key));
    byte[] data = concatenate(parts);
    mac.update(data, 0, data.length);
    byte[] result = new byte[mac.getMacSize()];
    mac.doFinal(result, 0);
    return result;
  }

  static RC4Engine rc4(byte[] key) {
    RC4Engine cipher = new RC4Engine();
    cipher.init(true, new KeyParameter(key));
    return cipher;
  }

  /** Encrypts or decrypts, and moves the cipher on. */
  static byte[] through(RC4Engine cipher, byte[] data) {
    byte[] result = new byte[data.length];
    cipher.processBytes(data, 0, data.length, result, 0);
    return result;
  }

  private static byte[] digest(Digest digest, byte[] data) {
    digest.update(data, 0, data.length);
    byte[] result = new byte[digest.getDigestSize()];
    digest.doFinal(result, 0);
    return result;
  }
}
