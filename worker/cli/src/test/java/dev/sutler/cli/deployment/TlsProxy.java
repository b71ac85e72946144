package dev.sutler.cli.deployment;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** Ends TLS before a gRPC server on loopback, and lets in only those with its own certificate. */
final class TlsProxy implements AutoCloseable {
  private static final String NAME = "temporal.test";

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final SSLServerSocket listener;
  private final Path certificateFile;
  private final Path keyFile;

  TlsProxy(int target, Path folder)
      throws GeneralSecurityException, IOException, OperatorCreationException {
    certificateFile = folder.resolve("certificate.pem");
    keyFile = folder.resolve("key.pem");
    KeyPair keys = KeyPairGenerator.getInstance("EC").generateKeyPair();
    Certificate certificate = selfSigned(keys);
    write(certificateFile, certificate);
    write(keyFile, new JcaPKCS8Generator(keys.getPrivate(), null));
    listener =
        (SSLServerSocket)
            context(keys, certificate)
                .getServerSocketFactory()
                .createServerSocket(0, 0, InetAddress.getLoopbackAddress());
    SSLParameters parameters = listener.getSSLParameters();
    parameters.setApplicationProtocols(new String[] {"h2"});
    parameters.setNeedClientAuth(true);
    listener.setSSLParameters(parameters);
    threads.execute(() -> forwardTo(target));
  }

  /** The settings of a client that it lets in. */
  Map<String, String> settings() {
    return Map.of(
        "TEMPORAL_ADDRESS", "127.0.0.1:" + listener.getLocalPort(),
        "TEMPORAL_TLS_SERVER_NAME", NAME,
        "TEMPORAL_TLS_SERVER_CA_CERT_PATH", certificateFile.toString(),
        "TEMPORAL_TLS_CLIENT_CERT_PATH", certificateFile.toString(),
        "TEMPORAL_TLS_CLIENT_KEY_PATH", keyFile.toString());
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }

  private void forwardTo(int target) {
    try {
      while (true) {
        Socket client = listener.accept();
        Socket server = new Socket(InetAddress.getLoopbackAddress(), target);
        copyInBackground(client, server);
        copyInBackground(server, client);
      }
    } catch (IOException e) {
      if (!listener.isClosed()) {
        throw new UncheckedIOException(e);
      }
    }
  }

  // A copy fails whenever either side hangs up, which is how each one ends.
  private void copyInBackground(Socket from, Socket to) {
    var unused = threads.submit(() -> copy(from, to));
  }

  private static long copy(Socket from, Socket to) throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      return from.getInputStream().transferTo(to.getOutputStream());
    }
  }

  private static Certificate selfSigned(KeyPair keys)
      throws GeneralSecurityException, OperatorCreationException {
    X500Name name = new X500Name("CN=" + NAME);
    Date from = Date.from(Instant.now().minus(Duration.ofDays(1)));
    Date until = Date.from(Instant.now().plus(Duration.ofDays(1)));
    return new JcaX509CertificateConverter()
        .getCertificate(
            new JcaX509v3CertificateBuilder(
                    name, BigInteger.ONE, from, until, name, keys.getPublic())
                .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate())));
  }

  private static SSLContext context(KeyPair keys, Certificate certificate)
      throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    store.setKeyEntry(NAME, keys.getPrivate(), NAME.toCharArray(), new Certificate[] {certificate});
    KeyManagerFactory own = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    own.init(store, NAME.toCharArray());
    TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
    trusted.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
    return context;
  }

  private static void write(Path file, Object content) throws IOException {
    try (Writer text = Files.newBufferedWriter(file);
        JcaPEMWriter pem = new JcaPEMWriter(text)) {
      pem.writeObject(content);
    }
  }
}
