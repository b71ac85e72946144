package dev.sutler.provisioner.winrm;

import static dev.sutler.provisioner.winrm.ScriptedHost.envelope;
import static dev.sutler.provisioner.winrm.ScriptedHost.fault;
import static dev.sutler.provisioner.winrm.ScriptedHost.hangUp;
import static dev.sutler.provisioner.winrm.ScriptedHost.output;
import static dev.sutler.provisioner.winrm.ScriptedHost.result;
import static dev.sutler.provisioner.winrm.ScriptedHost.text;
import static dev.sutler.provisioner.winrm.ScriptedHost.unauthorized;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.sutler.base.step.WinRmConnection;
import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.transport.PinnedKeys;
import dev.sutler.provisioner.transport.Shell;
import dev.sutler.provisioner.transport.UnreachableException;
import dev.sutler.provisioner.winrm.ntlm.NtlmTest;
import dev.sutler.provisioner.winrm.ntlm.WinRmAccount;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class MisbehavingHostTest {
  private final WinRmTransport transport = new WinRmTransport(Map.of());
  private final ScriptedHost host = new ScriptedHost("127.0.0.1");

  MisbehavingHostTest() throws IOException {}

  @AfterEach
  void close() {
    transport.close();
    host.close();
  }

  @Test
  void asksAgainWhileThereIsNoOutput() throws Exception {
    host.on("Receive", fault(2150858793L, "Time ran out."), output(new byte[] {7}, true));
    assertThat(start().output().readAllBytes()).containsExactly(7);
  }

  @Test
  void neverRepeatsInputThatMayHaveArrived() throws Exception {
    host.on("Send", hangUp());
    Shell shell = start();
    shell.input().write(1);
    assertThatThrownBy(shell.input()::flush).hasMessageStartingWith("the connection broke");
    assertThatThrownBy(shell.output()::read).hasMessageStartingWith("the connection broke");
    awaitRequests("Delete", 1);
    assertThat(host.requests("Send")).hasSize(1);
  }

  @Test
  void neverRepeatsACommandAndDeletesItsShell() {
    host.on("Command", hangUp());
    assertThat(failure().reason()).startsWith("the connection broke");
    awaitRequests("Delete", 1);
    assertThat(host.requests("Command")).hasSize(1);
  }

  @Test
  void keepsTheOutputOfACommandThatStoppedReading() throws Exception {
    host.on("Send", fault(232, "The pipe is being closed."));
    host.on("Receive", output(new byte[] {7}, true));
    Shell shell = start();
    shell.input().write(1);
    assertThatThrownBy(shell.input()::flush).hasMessageEndingWith("The pipe is being closed");
    assertThat(shell.output().readAllBytes()).containsExactly(7);
  }

  @Test
  void closingReleasesBlockedThreadsAndClearsUp() throws Exception {
    host.on("Send", host.silence());
    Shell shell = start();
    Future<Integer> reader = BackgroundThreads.call(shell.output()::read);
    Future<Boolean> writer =
        BackgroundThreads.call(
            () -> {
              shell.input().close();
              return true;
            });
    awaitRequests("Send", 1);
    shell.close();
    assertThatThrownBy(reader::get).hasMessageEndingWith("the shell was closed");
    assertThatThrownBy(writer::get).hasMessageEndingWith("the shell was closed");
    awaitRequests("Delete", 1);
    assertThat(host.requests("Signal")).hasSize(1);
  }

  @Test
  void deletesAShellThatArrivesAfterAnInterrupt() throws Exception {
    CountDownLatch interrupted = new CountDownLatch(1);
    host.on(
        "Create",
        exchange -> {
          interrupted.await();
          result("<r:ShellId>late</r:ShellId>").give(exchange);
        });
    Thread.currentThread().interrupt();
    assertThatThrownBy(this::start).isInstanceOf(InterruptedException.class);
    interrupted.countDown();
    awaitRequests("Delete", 1);
    assertThat(host.requests("Delete").get(0).body()).contains(">late<");
  }

  @Test
  void givesUpOnAHostThatStopsAnswering() throws Exception {
    try (WinRmHttpConnection connection =
        new WinRmConnector(WinRmAccount.of(host.connection()), Map.of()).connect(Duration.ZERO)) {
      byte[] request = SoapRequest.receive("S", "C").addressedTo("");
      assertThatThrownBy(
              () -> connection.post(null, WinRmHttpConnection.SOAP, request, Duration.ofMillis(50)))
          .isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void holdsBackOutputThatNobodyReads() throws Exception {
    CommandOutput output = new CommandOutput();
    Thread.currentThread().interrupt();
    output.add(new byte[1000]);
    // Only a call that waits notices the interrupt.
    assertThatThrownBy(() -> output.add(new byte[1 << 20]))
        .isInstanceOf(InterruptedException.class);
  }

  @Test
  void triesARefusedPasswordOnceForAllCallers() throws Exception {
    host.on("Create", unauthorized("Basic realm=\"WSMAN\""));
    List<Future<UnreachableException>> callers =
        Stream.generate(() -> BackgroundThreads.call(this::failure)).limit(6).toList();
    for (Future<UnreachableException> caller : callers) {
      assertThat(caller.get().advice()).contains("AllowUnencrypted");
    }
    // A second try is due if this machine took longer than the first pause.
    assertThat(host.requests("Create")).hasSizeBetween(1, 2);
  }

  @Test
  void staysUnderTheLockOutThreshold() {
    AtomicLong now = new AtomicLong();
    AtomicInteger tries = new AtomicInteger();
    LockoutGuard lockout = new LockoutGuard(WinRmAccount.of(host.connection()), now::get);
    for (int second = 0; second < Duration.ofMinutes(20).toSeconds(); second++) {
      now.set(TimeUnit.SECONDS.toNanos(second));
      assertThatThrownBy(
              () ->
                  lockout.pass(
                      () -> {
                        tries.incrementAndGet();
                        return new WinRmResponse(401, List.of(), "", new byte[0]);
                      }))
          .hasMessage("login refused for user admin");
    }
    assertThat(tries).hasValue(9);
  }

  @Test
  void keepsThePasswordFromAHostWithoutBasic() {
    host.on("greeting", unauthorized("Negotiate"));
    assertThat(failure().advice()).contains("use_ntlm = true");
    assertThat(host.requests("greeting"))
        .hasSize(1)
        .noneMatch(ScriptedHost.Request::withCredentials);
    assertThat(host.requests("Create")).isEmpty();
  }

  @Test
  void followsNoRedirect() {
    host.on(
        "Create",
        exchange -> {
          exchange.getResponseHeaders().add("Location", "/elsewhere");
          exchange.sendResponseHeaders(307, -1);
        });
    assertThat(failure().reason()).endsWith("a redirect, which is not followed");
    assertThat(host.requests("Create")).hasSize(1);
  }

  @Test
  void refusesEntitiesAndUnboundedAnswers() {
    host.on(
        "Create",
        text(200, "<!DOCTYPE a [<!ENTITY e 'S'>]>" + envelope("<r:ShellId>&e;</r:ShellId>")),
        result("<r:ShellId>" + "<a>".repeat(50_000) + "</a>".repeat(50_000) + "</r:ShellId>"),
        result(" ".repeat(1 << 20)));
    assertThat(failure().reason()).endsWith("it is not WS-Management");
    assertThat(failure().reason()).endsWith("it is not WS-Management");
    assertThat(failure().reason()).endsWith("it is larger than was asked for");
  }

  @Test
  void quotesAFaultAsOneHarmlessLine() {
    host.on("Create", fault(5, "Access\n is&#x9b;denied to " + ScriptedHost.PASSWORD + ". "));
    assertThat(failure().reason())
        .isEqualTo("the host refused to start a shell: Access is denied to (password)");
  }

  @Test
  void knowsAQuotaByItsCodeAlone() {
    host.on("Create", fault(2150859173L, "Zu viele Shells."));
    assertThat(failure().reason()).startsWith("the host has no room for another shell");
  }

  @Test
  void reachesAnIpv6Address() throws Exception {
    ScriptedHost other;
    try {
      other = new ScriptedHost("::1");
    } catch (IOException e) {
      other = Assumptions.abort("turn on IPv6 for loopback");
    }
    try (ScriptedHost six = other;
        WinRmTransport own = new WinRmTransport(Map.of())) {
      int port = six.connection().port();
      own.start(ScriptedHost.connection("::1", port, false), PinnedKeys.NONE, "x");
      assertThat(six.requests("Create").get(0).host()).isEqualTo("[::1]:" + port);
    }
  }

  @Test
  void failsAtOnceForHttpsOnAPlainPort() throws Exception {
    try (ServerSocket plain = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Future<UnreachableException> failure =
          BackgroundThreads.call(
              () -> failure(ScriptedHost.connection("127.0.0.1", plain.getLocalPort(), true)));
      try (Socket socket = plain.accept()) {
        socket.getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(UTF_8));
        assertThat(failure.get().reason()).contains("does not speak HTTPS");
        assertThat(failure.get().retryAfter()).isEmpty();
      }
    }
  }

  @Test
  void failsAtOnceForWhatWaitingCannotMend() {
    int port = host.connection().port();
    for (String cacert : List.of("ca.pem", NtlmTest.CERTIFICATE.substring(0, 120))) {
      UnreachableException unreadable =
          failure(
              new WinRmConnection(
                  "127.0.0.1", port, "a", "b", true, false, false, cacert, Duration.ZERO, null));
      assertThat(unreadable.reason()).startsWith("cacert cannot be read");
      assertThat(unreadable.retryAfter()).isEmpty();
    }
    assertThat(failure(ScriptedHost.connection("", port, false)).retryAfter()).isEmpty();
    assertThatThrownBy(() -> transport.start(host.connection(), PinnedKeys.NONE, "echo \0"))
        .hasMessageContaining("control character");
    transport.close();
    assertThat(failure().reason()).isEqualTo("the run's connections are closed");
  }

  @Test
  void checksTheNameInACertificate() throws Exception {
    X509Certificate shown = NtlmTest.certificate();
    CertificateTrust.checkName(
        WinRmAccount.of(ScriptedHost.connection("Win.Test", 5986, true)), shown);
    assertThatThrownBy(
            () ->
                CertificateTrust.checkName(
                    WinRmAccount.of(ScriptedHost.connection("127.0.0.1", 5986, true)), shown))
        .hasMessage("the host's certificate (CN=win.test) is not valid for 127.0.0.1");
  }

  private Shell start() throws UnreachableException, InterruptedException {
    return transport.start(host.connection(), PinnedKeys.NONE, "x");
  }

  private UnreachableException failure() {
    return failure(host.connection());
  }

  private UnreachableException failure(WinRmConnection connection) {
    return catchThrowableOfType(
        UnreachableException.class, () -> transport.start(connection, PinnedKeys.NONE, "x"));
  }

  private void awaitRequests(String operation, int count) {
    await().forever().until(() -> host.requests(operation).size() >= count);
  }
}
