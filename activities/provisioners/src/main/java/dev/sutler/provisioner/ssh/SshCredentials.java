package dev.sutler.provisioner.ssh;

import dev.sutler.base.step.SshConnection;
import dev.sutler.provisioner.ssh.agent.SshAgent;
import dev.sutler.provisioner.ssh.key.PrivateKeys;
import dev.sutler.provisioner.ssh.key.PublicKeys;
import dev.sutler.provisioner.transport.UnreachableException;
import java.io.IOException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import org.apache.sshd.client.auth.UserAuthFactory;
import org.apache.sshd.client.auth.keyboard.UserAuthKeyboardInteractiveFactory;
import org.apache.sshd.client.auth.password.UserAuthPasswordFactory;
import org.apache.sshd.client.auth.pubkey.PublicKeyIdentity;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.jspecify.annotations.Nullable;

/**
 * What one hop is offered. A server ends a login after a few refusals, so the agent's keys come
 * last, and beside a private key only if the configuration asks for the agent.
 */
record SshCredentials(
    SshAccount account,
    List<KeyPair> keys,
    @Nullable OpenSshCertificate certificate,
    List<PublicKeyIdentity> agentKeys) {

  /**
   * Reads the keys, and asks the agent for its own.
   *
   * @throws UnreachableException if something that was given cannot be used
   */
  static SshCredentials of(SshAccount account) throws UnreachableException {
    SshConnection.Hop hop = account.hop();
    OpenSshCertificate certificate = certificate(account);
    List<KeyPair> keys = new ArrayList<>();
    if (hop.privateKey() != null) {
      KeyPair key = PrivateKeys.parse(account.argument("private_key"), hop.privateKey());
      if (certificate != null) {
        if (!KeyUtils.compareKeys(certificate.getCertPubKey(), key.getPublic())) {
          throw UnreachableException.never(
              "%s is for another key than %s; give the two that belong together"
                  .formatted(account.argument("certificate"), account.argument("private_key")));
        }
        keys.add(new KeyPair(certificate, key.getPrivate()));
      }
      keys.add(key);
    }
    return new SshCredentials(account, keys, certificate, agentKeys(account, certificate));
  }

  private static @Nullable OpenSshCertificate certificate(SshAccount account)
      throws UnreachableException {
    String text = account.hop().certificate();
    if (text == null) {
      return null;
    }
    List<PublicKey> found = PublicKeys.in(text);
    if (!found.isEmpty()
        && found.get(0) instanceof OpenSshCertificate certificate
        && certificate.getType() == OpenSshCertificate.Type.USER) {
      return certificate;
    }
    String what =
        found.isEmpty()
            ? "cannot be read"
            : found.get(0) instanceof OpenSshCertificate ? "is a host's" : "is a plain public key";
    throw UnreachableException.never(
        "%s %s; give the text of a user's certificate, as in file(\"id_ed25519-cert.pub\")"
            .formatted(account.argument("certificate"), what));
  }

  private static List<PublicKeyIdentity> agentKeys(
      SshAccount account, @Nullable OpenSshCertificate certificate) throws UnreachableException {
    SshAgent agent = account.agent();
    SshConnection.Hop hop = account.hop();
    if (agent == null || (hop.privateKey() != null && !agent.askedFor())) {
      return List.of();
    }
    try {
      return agent.keys(hop.privateKey() == null ? certificate : null);
    } catch (IOException e) {
      if (agent.askedFor() && hop.privateKey() == null && hop.password() == null) {
        throw UnreachableException.never(
            "the SSH agent cannot be used: %s. Start one and export SSH_AUTH_SOCK for the run, or give %s"
                .formatted(e.getMessage(), account.argument("private_key")));
      }
      return List.of();
    }
  }

  /** The ways of logging in, in order. */
  List<UserAuthFactory> authMethods() {
    List<UserAuthFactory> authMethods = new ArrayList<>();
    if (account.hop().password() != null) {
      authMethods.add(UserAuthPasswordFactory.INSTANCE);
      authMethods.add(UserAuthKeyboardInteractiveFactory.INSTANCE);
    }
    authMethods.add(keys.isEmpty() ? authMethods.size() : 0, new KeyLogin(keys, agentKeys));
    return authMethods;
  }

  void offerTo(ClientSession session) {
    String password = account.hop().password();
    if (password != null) {
      session.addPasswordIdentity(password);
      session.setUserInteraction(new PasswordPrompts(password));
    }
  }

  /** What to check when these were refused. */
  String advice(boolean tooMany) {
    if (certificate != null && !OpenSshCertificate.isValidNow(certificate)) {
      return "The %s has expired, or is not valid yet.".formatted(account.argument("certificate"));
    }
    if (tooMany && agentKeys.size() > 1) {
      return "The host gave up before all of the agent's %d keys were tried. Name one in agent_identity."
          .formatted(agentKeys.size());
    }
    List<String> offered = new ArrayList<>();
    if (!keys.isEmpty()) {
      offered.add(certificate == null ? "this key" : "this certificate");
    }
    if (account.hop().password() != null) {
      offered.add("this password");
    }
    if (!agentKeys.isEmpty()) {
      offered.add("a key of the agent");
    }
    return offered.isEmpty()
        ? "Give the connection a %s or a %s, or add a key to the agent."
            .formatted(account.argument("private_key"), account.argument("password"))
        : "Check the user, and that the host accepts %s for it."
            .formatted(String.join(" or ", offered));
  }

  @Override
  public String toString() {
    return "credentials of " + account;
  }
}
