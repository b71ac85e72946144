package dev.sutler.terraform.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.failure.NonRetryableException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureList;
import org.bouncycastle.openpgp.PGPUtil;
import org.bouncycastle.openpgp.bc.BcPGPObjectFactory;
import org.bouncycastle.openpgp.bc.BcPGPPublicKeyRingCollection;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentVerifierBuilderProvider;

/** Checks detached OpenPGP signatures. */
final class Signatures {
  private Signatures() {}

  /**
   * The id of the key that signed the document. The key may have expired since, as the keys of old
   * releases have, but must not be revoked.
   *
   * @param keys in ASCII armor
   * @throws NonRetryableException if none of them signed it
   */
  static String verify(byte[] document, byte[] signatures, List<String> keys) {
    try {
      if (new BcPGPObjectFactory(decoded(signatures)).nextObject()
          instanceof PGPSignatureList list) {
        for (PGPSignature signature : list) {
          for (String armor : keys) {
            PGPPublicKey key =
                new BcPGPPublicKeyRingCollection(decoded(armor.getBytes(UTF_8)))
                    .getPublicKey(signature.getKeyID());
            if (key != null && !key.hasRevocation() && holds(signature, key, document)) {
              return HexFormat.of().withUpperCase().toHexDigits(key.getKeyID());
            }
          }
        }
      }
    } catch (IOException | PGPException | RuntimeException e) {
      // The library reports malformed packets with unchecked exceptions of several kinds.
      throw new NonRetryableException(
          "The release's signature, or the registry's key for it, cannot be read. Tell the provider's author.",
          e);
    }
    throw new NonRetryableException(
        "The release's SHA256SUMS has no valid signature by a key that the registry lists for it. Tell the provider's author.");
  }

  private static boolean holds(PGPSignature signature, PGPPublicKey key, byte[] document)
      throws PGPException {
    int type = signature.getSignatureType();
    if (type != PGPSignature.BINARY_DOCUMENT && type != PGPSignature.CANONICAL_TEXT_DOCUMENT) {
      return false;
    }
    signature.init(new BcPGPContentVerifierBuilderProvider(), key);
    signature.update(document);
    return signature.verify();
  }

  private static InputStream decoded(byte[] bytes) throws IOException {
    return PGPUtil.getDecoderStream(new ByteArrayInputStream(bytes));
  }
}
