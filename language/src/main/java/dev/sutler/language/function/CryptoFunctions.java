package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.FunctionParameter.number;
import static dev.sutler.language.function.FunctionParameter.string;

import dev.sutler.language.function.format.Base64Text;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.ValueException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.List;
import org.bouncycastle.crypto.DataLengthException;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.encodings.PKCS1Encoding;
import org.bouncycastle.crypto.engines.RSABlindedEngine;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.crypto.params.RSAKeyParameters;
import org.bouncycastle.crypto.util.OpenSSHPrivateKeyUtil;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** Password hashing and RSA decryption. */
final class CryptoFunctions {
  private static final int MIN_COST = 4;
  private static final int DEFAULT_COST = 10;
  private static final int MAX_COST = 31;
  private static final int MAX_PASSWORD_BYTES = 72;
  private static final int SALT_BYTES = 16;

  private CryptoFunctions() {}

  static List<Builtin> all(FunctionContext context) {
    return List.of(
        define("bcrypt", string("password"), number("cost").times(FunctionParameter.Count.OPTIONAL))
            .returns(Type.STRING, arguments -> context.whenApplying(() -> bcrypt(arguments))),
        define("rsadecrypt", string("ciphertext"), string("private_key"))
            .returnsString(CryptoFunctions::decrypt));
  }

  private static String bcrypt(FunctionArguments arguments) {
    byte[] password = arguments.string(0).getBytes(StandardCharsets.UTF_8);
    if (password.length > MAX_PASSWORD_BYTES) {
      throw new ValueException("a password has at most " + MAX_PASSWORD_BYTES + " bytes");
    }
    int cost = arguments.size() == 2 ? arguments.integer(1) : DEFAULT_COST;
    arguments.require(cost <= MAX_COST, 1, "the cost is at most " + MAX_COST);
    byte[] salt = new byte[SALT_BYTES];
    new SecureRandom().nextBytes(salt);
    return OpenBSDBCrypt.generate("2a", password, salt, cost < MIN_COST ? DEFAULT_COST : cost);
  }

  private static String decrypt(FunctionArguments arguments) {
    byte[] ciphertext = arguments.read(0, text -> Base64Text.decode(text.asString()));
    PKCS1Encoding cipher = new PKCS1Encoding(new RSABlindedEngine());
    cipher.init(false, privateKey(arguments.string(1)));
    try {
      return EncodingFunctions.decode(
          cipher.processBlock(ciphertext, 0, ciphertext.length), StandardCharsets.UTF_8);
    } catch (InvalidCipherTextException | DataLengthException failure) {
      throw new ValueException(
          "the ciphertext was not made for this key with PKCS #1 v1.5 padding", failure);
    }
  }

  /** Its failure blames no argument, since that would show a key that is not marked sensitive. */
  private static RSAKeyParameters privateKey(String text) {
    String problem = "the key must be an RSA private key in PEM form, without a passphrase";
    AsymmetricKeyParameter key = null;
    try (PemReader reader = new PemReader(new StringReader(text))) {
      PemObject pem = reader.readPemObject();
      if (pem != null) {
        key =
            pem.getType().equals("PRIVATE KEY")
                ? PrivateKeyFactory.createKey(pem.getContent())
                : OpenSSHPrivateKeyUtil.parsePrivateKeyBlob(pem.getContent());
      }
    } catch (IOException | RuntimeException malformed) {
      // Bouncy Castle reports a damaged key with whichever exception its parser runs into.
      throw new ValueException(problem, malformed);
    }
    if (key instanceof RSAKeyParameters rsa) {
      return rsa;
    }
    throw new ValueException(problem);
  }
}
