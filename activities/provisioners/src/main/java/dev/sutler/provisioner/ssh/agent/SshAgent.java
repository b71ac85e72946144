package dev.sutler.provisioner.ssh.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.provisioner.ssh.key.PrivateKeys;
import dev.sutler.provisioner.ssh.key.PublicKeys;
import dev.sutler.provisioner.transport.UnreachableException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.sshd.client.auth.pubkey.PublicKeyIdentity;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.apache.sshd.common.session.SessionContext;
import org.jspecify.annotations.Nullable;

/**
 * The SSH agent of a run.
 *
 * @param socket null if the run's environment names none
 * @param askedFor whether the configuration sets {@code agent} or {@code agent_identity}
 * @param identity the comment, or the end of it, of the key to offer first
 * @param identityFile the same, taken as a path
 */
public record SshAgent(
    @Nullable Path socket,
    boolean askedFor,
    @Nullable String identity,
    @Nullable Path identityFile) {

  private static final int LARGEST_KEY_FILE = 64 * 1024;

  /** Opens a conversation with the agent. */
  public SocketChannel connect() throws IOException {
    if (socket == null) {
      throw new IOException("SSH_AUTH_SOCK is not set");
    }
    try {
      return SocketChannel.open(UnixDomainSocketAddress.of(socket));
    } catch (IOException e) {
      throw new IOException("nothing answers at " + socket, e);
    }
  }

  /**
   * The agent's keys, the likeliest first; before them the certificate, if it is for one of them.
   */
  public List<PublicKeyIdentity> keys(@Nullable OpenSshCertificate certificate) throws IOException {
    AgentClient client = new AgentClient(this);
    List<PublicKey> named = keysInFile();
    List<Key> held = new ArrayList<>();
    client
        .getIdentities()
        .forEach(
            entry -> held.add(new Key(client, entry.getKey(), entry.getKey(), entry.getValue())));
    held.sort(Comparator.comparingInt(key -> distance(key, named)));
    List<PublicKeyIdentity> keys = new ArrayList<>(held);
    for (Key key : held) {
      if (certificate != null && KeyUtils.compareKeys(certificate.getCertPubKey(), key.held())) {
        keys.add(0, new Key(client, key.held(), certificate, key.comment()));
      }
    }
    return keys;
  }

  private int distance(Key key, List<PublicKey> named) {
    if (identity == null) {
      return 0;
    }
    PublicKey plain = PublicKeys.plain(key.held());
    if (key.comment().equals(identity)
        || named.stream().anyMatch(other -> KeyUtils.compareKeys(PublicKeys.plain(other), plain))) {
      return 0;
    }
    return key.comment().endsWith(identity) ? 1 : 2;
  }

  /** The private half may have a passphrase, so the public half beside it is looked at first. */
  private List<PublicKey> keysInFile() {
    if (identity == null || identityFile == null) {
      return List.of();
    }
    String text = read(identityFile);
    List<PublicKey> keys =
        PublicKeys.in(read(Path.of(identityFile + ".pub")) + "\n" + text + "\n" + identity);
    try {
      return keys.isEmpty() ? List.of(PrivateKeys.parse("agent_identity", text).getPublic()) : keys;
    } catch (UnreachableException e) {
      return List.of();
    }
  }

  /** Nothing if there is no such file, as the identity may as well be a comment. */
  private static String read(Path file) {
    try {
      boolean likely = Files.isRegularFile(file) && Files.size(file) <= LARGEST_KEY_FILE;
      return likely ? new String(Files.readAllBytes(file), UTF_8) : "";
    } catch (IOException e) {
      return "";
    }
  }

  /** A key that the agent holds, shown to hosts as it is or as a certificate for it. */
  private record Key(AgentClient agent, PublicKey held, PublicKey shown, String comment)
      implements PublicKeyIdentity {

    @Override
    public KeyPair getKeyIdentity() {
      return new KeyPair(shown, null);
    }

    /** The library wants a certificate's algorithm named back, where an agent names the key's. */
    @Override
    public Map.Entry<String, byte[]> sign(SessionContext session, String algorithm, byte[] data)
        throws IOException {
      String asked =
          held instanceof OpenSshCertificate
              ? algorithm
              : KeyUtils.getSignatureAlgorithm(algorithm, shown);
      return Map.entry(algorithm, agent.sign(session, held, asked, data).getValue());
    }
  }
}
