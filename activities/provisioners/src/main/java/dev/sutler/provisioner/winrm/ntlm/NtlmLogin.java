package dev.sutler.provisioner.winrm.ntlm;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.bouncycastle.util.Arrays.concatenate;

import dev.sutler.provisioner.transport.UnreachableException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.bouncycastle.util.Pack;
import org.jspecify.annotations.Nullable;

/**
 * The client's messages of one NTLMv2 login, [MS-NLMP] 3.1.5 and 3.3.2. HttpClient's own NTLM is
 * deprecated, and gives neither channel binding nor the key that seals messages.
 */
public final class NtlmLogin {
  private static final int UNICODE = 0x1;
  private static final int REQUEST_TARGET = 0x4;
  private static final int SIGN = 0x10;
  private static final int SEAL = 0x20;
  private static final int NTLM = 0x200;
  private static final int ALWAYS_SIGN = 0x8000;
  private static final int SESSION_SECURITY = 0x80000;
  private static final int TARGET_INFO = 0x800000;
  private static final int WITH_VERSION = 0x2000000;
  private static final int KEY_128 = 0x20000000;
  private static final int KEY_EXCHANGE = 0x40000000;

  private static final int NEEDED = UNICODE | SESSION_SECURITY | KEY_128 | KEY_EXCHANGE;
  private static final int OFFERED =
      NEEDED | REQUEST_TARGET | SIGN | SEAL | NTLM | ALWAYS_SIGN | TARGET_INFO | WITH_VERSION;

  /** No version of Windows, and revision 15 of NTLM. */
  private static final long VERSION = 15L << 56;

  private static final int NEGOTIATE_LENGTH = 40;
  private static final int MIC_AT = 72;
  private static final int PAYLOAD_AT = 88;
  private static final int HAS_MIC = 0x2;
  private static final Instant FILETIME_EPOCH = Instant.parse("1601-01-01T00:00:00Z");

  private final WinRmAccount account;
  private final NtlmChallenge challenge;
  private final byte[] nonce = new byte[8];
  private final byte[] sessionKey = new byte[16];

  public NtlmLogin(WinRmAccount account, NtlmChallenge challenge, Random random)
      throws UnreachableException {
    int needed = account.https() ? NEEDED : NEEDED | SEAL;
    if ((challenge.flags() & needed) != needed) {
      throw UnreachableException.never(
          "the host offers only a weak form of NTLM; allow NTLMv2 session security with 128-bit"
              + " encryption on it");
    }
    this.account = account;
    this.challenge = challenge;
    random.nextBytes(nonce);
    random.nextBytes(sessionKey);
  }

  /** The NEGOTIATE_MESSAGE, which names no domain and no workstation. */
  public static byte[] negotiate() {
    byte[] bytes = new byte[NEGOTIATE_LENGTH];
    ByteBuffer message = begin(1, bytes).putInt(OFFERED);
    message.putInt(0).putInt(NEGOTIATE_LENGTH).putInt(0).putInt(NEGOTIATE_LENGTH);
    message.putLong(VERSION);
    return bytes;
  }

  /** The AUTHENTICATE_MESSAGE, bound to the host's certificate if there is one. */
  public byte[] authenticate(@Nullable X509Certificate certificate) throws IOException {
    // In the form user@domain, all of it is the user's name.
    String[] names = account.user().split("\\\\", 2);
    String user = names[names.length - 1];
    String domain = names.length == 1 || names[0].equals(".") ? "" : names[0];
    byte[] key = responseKey(user, domain, account.password());
    byte[] time = challenge.attribute(NtlmAttribute.TIMESTAMP, 8).orElseGet(NtlmLogin::now);
    byte[] claims =
        concatenate(
            new byte[][] {
              Pack.intToLittleEndian(0x0101),
              new byte[4],
              time,
              nonce,
              new byte[4],
              attributes(certificate),
              new byte[4]
            });
    byte[] proof = NtlmBytes.hmacMd5(key, challenge.nonce(), claims);
    byte[] message =
        assemble(
            new byte[24], // The LM response, which Windows does not need.
            concatenate(proof, claims),
            domain.getBytes(UTF_16LE),
            user.getBytes(UTF_16LE),
            new byte[0], // The workstation.
            NtlmBytes.through(NtlmBytes.rc4(NtlmBytes.hmacMd5(key, proof)), sessionKey));
    byte[] mic = NtlmBytes.hmacMd5(sessionKey, negotiate(), challenge.message(), message);
    System.arraycopy(mic, 0, message, MIC_AT, mic.length);
    return message;
  }

  public NtlmSeal seal() {
    return NtlmSeal.ofClient(sessionKey);
  }

  /** NTOWFv2. Windows changes case a letter at a time, so that ß stays as it is. */
  static byte[] responseKey(String user, String domain, String password) {
    StringBuilder name = new StringBuilder();
    user.chars().forEach(letter -> name.append(Character.toUpperCase((char) letter)));
    return NtlmBytes.hmacMd5(
        NtlmBytes.md4(password.getBytes(UTF_16LE)), (name + domain).getBytes(UTF_16LE));
  }

  private byte[] attributes(@Nullable X509Certificate certificate) throws IOException {
    int flags =
        challenge
            .attribute(NtlmAttribute.FLAGS, 4)
            .map(value -> NtlmBytes.littleEndian(value).getInt())
            .orElse(0);
    List<NtlmAttribute> own =
        List.of(
            new NtlmAttribute(NtlmAttribute.FLAGS, Pack.intToLittleEndian(flags | HAS_MIC)),
            new NtlmAttribute(
                NtlmAttribute.CHANNEL_BINDINGS,
                certificate == null ? new byte[16] : ChannelBinding.of(certificate)),
            new NtlmAttribute(
                NtlmAttribute.TARGET_NAME, ("HTTP/" + account.host()).getBytes(UTF_16LE)),
            new NtlmAttribute(NtlmAttribute.END, new byte[0]));
    // A relay could otherwise slip in a binding to its own connection.
    Stream<NtlmAttribute> repeated =
        challenge.attributes().stream()
            .filter(theirs -> own.stream().noneMatch(ours -> ours.id() == theirs.id()));
    return concatenate(
        Stream.concat(repeated, own.stream()).map(NtlmAttribute::encoded).toArray(byte[][]::new));
  }

  private byte[] assemble(byte[]... fields) {
    byte[] bytes = concatenate(new byte[PAYLOAD_AT], concatenate(fields));
    ByteBuffer message = begin(3, bytes);
    int offset = PAYLOAD_AT;
    for (byte[] field : fields) {
      message.putShort((short) field.length).putShort((short) field.length).putInt(offset);
      offset += field.length;
    }
    message.putInt((challenge.flags() & OFFERED) | WITH_VERSION).putLong(VERSION);
    return bytes;
  }

  private static ByteBuffer begin(int type, byte[] bytes) {
    return NtlmBytes.littleEndian(bytes)
        .put(NtlmChallenge.SIGNATURE.getBytes(US_ASCII))
        .putInt(type);
  }

  private static byte[] now() {
    long ticks = Duration.between(FILETIME_EPOCH, Instant.now()).toMillis() * 10_000;
    return NtlmBytes.littleEndian(new byte[8]).putLong(ticks).array();
  }
}
