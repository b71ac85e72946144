package dev.sutler.provisioner.winrm.ntlm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.net.ProtocolException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/**
 * The host's CHALLENGE_MESSAGE, [MS-NLMP] 2.2.1.2.
 *
 * @param message all of it, as it was sent
 * @param attributes what the host says of itself, which the answer repeats
 */
@SuppressWarnings("ArrayRecordComponent") // It is passed on once, and never compared.
public record NtlmChallenge(
    byte[] message, int flags, byte[] nonce, List<NtlmAttribute> attributes) {
  static final String SIGNATURE = "NTLMSSP\0";

  public static NtlmChallenge parse(String token) throws ProtocolException {
    try {
      byte[] message = Base64.getDecoder().decode(token);
      ByteBuffer fields = NtlmBytes.littleEndian(message);
      if (!new String(message, ISO_8859_1).startsWith(SIGNATURE) || fields.getInt(8) != 2) {
        throw new ProtocolException("its challenge is not NTLM");
      }
      ByteBuffer pairs =
          fields
              .slice(fields.getInt(44), Short.toUnsignedInt(fields.getShort(40)))
              .order(ByteOrder.LITTLE_ENDIAN);
      List<NtlmAttribute> attributes = new ArrayList<>();
      for (int id = pairs.getShort(); id != NtlmAttribute.END; id = pairs.getShort()) {
        byte[] value = new byte[Short.toUnsignedInt(pairs.getShort())];
        pairs.get(value);
        attributes.add(new NtlmAttribute(id & 0xffff, value));
      }
      return new NtlmChallenge(
          message, fields.getInt(20), Arrays.copyOfRange(message, 24, 32), List.copyOf(attributes));
    } catch (IllegalArgumentException | IndexOutOfBoundsException | BufferUnderflowException e) {
      throw new ProtocolException("its NTLM challenge is malformed");
    }
  }

  /** The attribute's value, if it is there and has the length that it should. */
  Optional<byte[]> attribute(int id, int length) {
    return attributes.stream()
        .filter(attribute -> attribute.id() == id && attribute.value().length == length)
        .map(NtlmAttribute::value)
        .findFirst();
  }
}
