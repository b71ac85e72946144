package dev.sutler.provisioner.ssh;

import java.security.KeyPair;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.sshd.client.auth.pubkey.KeyPairIdentity;
import org.apache.sshd.client.auth.pubkey.PublicKeyIdentity;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKey;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.apache.sshd.common.kex.KexProposalOption;
import org.apache.sshd.common.kex.extension.DefaultClientKexExtensionHandler;
import org.apache.sshd.common.signature.SignatureFactoriesManager;

/** Offers exactly the given keys, in order. */
final class KeyLogin extends UserAuthPublicKeyFactory {
  private final List<KeyPair> pairs;
  private final List<PublicKeyIdentity> agentKeys;

  KeyLogin(List<KeyPair> pairs, List<PublicKeyIdentity> agentKeys) {
    this.pairs = pairs;
    this.agentKeys = agentKeys;
  }

  /** The session's own list of algorithms is cut and sorted for the host's key. */
  @Override
  public UserAuthPublicKey createUserAuth(ClientSession session) {
    // A login bound to the host would name its key without the certificate that MINA has set aside
    // as invalid, and the host would refuse it.
    if (SshHandshake.isCertificate(session.getNegotiatedKexParameter(KexProposalOption.SERVERKEYS))
        && !(session.getServerKey() instanceof OpenSshCertificate)) {
      session.removeAttribute(DefaultClientKexExtensionHandler.HOSTBOUND_AUTHENTICATION);
    }
    return new UserAuthPublicKey(SharedSshClient.INSTANCE.getSignatureFactories()) {
      @Override
      protected Iterator<PublicKeyIdentity> createPublicKeyIterator(
          ClientSession unused, SignatureFactoriesManager algorithms) {
        Stream<PublicKeyIdentity> own =
            pairs.stream().map(pair -> new KeyPairIdentity(algorithms, session, pair));
        return Stream.concat(own, agentKeys.stream()).iterator();
      }
    };
  }
}
