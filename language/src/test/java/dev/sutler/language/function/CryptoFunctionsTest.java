package dev.sutler.language.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.language.eval.Expressions;
import dev.sutler.language.value.Value;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.Map;
import javax.crypto.Cipher;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.bouncycastle.crypto.util.OpenSSHPrivateKeyUtil;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.junit.jupiter.api.Test;

class CryptoFunctionsTest {
  @Test
  void bcryptIsUnknownInAPlanAndVerifiesOnceApplied() {
    assertThat(Expressions.evaluate("bcrypt(\"pässword\")").isKnown()).isFalse();

    String hash = apply("bcrypt(\"pässword\", 4)", Map.of());

    assertThat(hash).startsWith("$2a$04$");
    assertThat(OpenBSDBCrypt.checkPassword(hash, "pässword".getBytes(UTF_8))).isTrue();
  }

  @Test
  void bcryptRefusesAPasswordThatItWouldCutShort() {
    assertThatThrownBy(() -> apply("bcrypt(long, 4)", Map.of("long", Value.of("x".repeat(73)))))
        .hasMessageContaining("at most 72 bytes");
  }

  @Test
  void rsadecryptReadsBothPemFormsAndNeverShowsADamagedKey() throws Exception {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    KeyPair pair = generator.generateKeyPair();
    Cipher cipher = Cipher.getInstance("RSA/ECB/PKCS1Padding");
    cipher.init(Cipher.ENCRYPT_MODE, pair.getPublic());
    String ciphertext = Base64.getEncoder().encodeToString(cipher.doFinal("héllo".getBytes(UTF_8)));
    byte[] pkcs8 = pair.getPrivate().getEncoded();
    byte[] pkcs1 = OpenSSHPrivateKeyUtil.encodePrivateKey(PrivateKeyFactory.createKey(pkcs8));

    assertThat(decrypt(ciphertext, "PRIVATE KEY", pkcs8)).isEqualTo("héllo");
    assertThat(decrypt(ciphertext, "RSA PRIVATE KEY", pkcs1)).isEqualTo("héllo");
    assertThatThrownBy(() -> decrypt(ciphertext, "PRIVATE KEY", pkcs1))
        .hasMessageContaining("must be an RSA private key")
        .hasMessageNotContaining("BEGIN");
  }

  private static String decrypt(String ciphertext, String label, byte[] key) {
    String pem =
        "-----BEGIN %s-----\r\n%s\r\n-----END %s-----\r\n"
            .formatted(label, Base64.getMimeEncoder().encodeToString(key), label);
    return apply(
        "rsadecrypt(text, key)", Map.of("text", Value.of(ciphertext), "key", Value.of(pem)));
  }

  private static String apply(String source, Map<String, Value> names) {
    return Expressions.evaluator(Path.of("").toAbsolutePath(), FunctionContext.Phase.APPLY)
        .with(names)
        .evaluate(Expressions.parse(source))
        .asString();
  }
}
