package dev.sutler.provisioner.winrm;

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
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Against the lab's host, whose NTLM is another implementation's. */
@Timeout(120)
class WinRmTransportTest {
  @RegisterExtension static final WindowsHost BASIC = new WindowsHost("--max-shells", "4");

  @RegisterExtension
  static final WindowsHost SEALED = new WindowsHost("--auth", "ntlm", "--encrypted");

  @RegisterExtension static final WindowsHost TLS = new WindowsHost("--auth", "ntlm", "--https");

  private final WinRmTransport transport = new WinRmTransport(Map.of());

  @AfterEach
  void leavesNoShell() {
    transport.close();
    await().forever().until(() -> BASIC.shells() + SEALED.shells() + TLS.shells() == 0);
  }

  @Test
  void streamsBytesBothWaysAtOnce() throws Exception {
    for (WindowsHost host : List.of(BASIC, SEALED, TLS)) {
      byte[] sent = new byte[2_500_000];
      new Random(1).nextBytes(sent);
      try (Shell shell = start(host.connection(), "cat")) {
        shell.input().write('?');
        shell.input().flush();
        assertThat(shell.output().read()).isEqualTo('?');
        Future<byte[]> echoed = BackgroundThreads.call(shell.output()::readAllBytes);
        shell.input().write(sent);
        shell.input().close();
        assertThat(echoed.get()).isEqualTo(sent);
      }
    }
  }

  @Test
  void keepsTheCommandLineAsTextAndErrorsApart() throws Exception {
    try (Shell shell = start(SEALED.connection(), "echo \"</a>&amp;]]> ü😀\"& echo oops 1>&2")) {
      assertThat(text(shell)).isEqualTo("\"</a>&amp;]]> ü😀\"");
      assertThat(shell.errors()).isEqualTo("oops");
    }
  }

  @Test
  void servesManyThreads() throws Exception {
    List<Future<String>> echoes =
        IntStream.range(0, 8)
            .mapToObj(n -> BackgroundThreads.call(() -> run(SEALED.connection(), "echo " + n)))
            .toList();
    for (int n = 0; n < echoes.size(); n++) {
      assertThat(echoes.get(n).get()).isEqualTo(String.valueOf(n));
    }
  }

  @Test
  void takesBothWaysToNameADomain() throws Exception {
    assertThat(run(as(SEALED, "LAB\\administrator", WindowsHost.PASSWORD), "echo a"))
        .isEqualTo("a");
    assertThat(run(as(SEALED, ".\\Administrator", WindowsHost.PASSWORD), "echo b")).isEqualTo("b");
  }

  @Test
  void waitsForRoomWhenTheUserHasTooManyShells() throws Exception {
    Shell first = start(BASIC.connection(), "cat");
    for (int n = 1; n < 4; n++) {
      start(BASIC.connection(), "cat");
    }
    UnreachableException full = failure(BASIC.connection());
    assertThat(full.reason()).startsWith("the host has no room for another shell");
    assertThat(full.retryAfter()).isPresent();
    first.close();
    await().forever().until(() -> BASIC.shells() == 3);
    assertThat(run(BASIC.connection(), "echo room")).isEqualTo("room");
  }

  @Test
  void reportsARefusedLoginWithoutThePassword() {
    for (WindowsHost host : List.of(BASIC, SEALED, TLS)) {
      UnreachableException refused = failure(as(host, WindowsHost.USER, "not-this-one"));
      assertThat(refused.reason()).isEqualTo("login refused for user Administrator");
      assertThat(refused.advice()).contains("password").doesNotContain("not-this-one");
      assertThat(refused.retryAfter()).contains(Duration.ofSeconds(4));
    }
  }

  @Test
  void namesTheWayToLogInThatTheHostLacks() {
    assertThat(failure(plain(SEALED, false)).reason()).contains("not enabled Basic");
    assertThat(failure(plain(BASIC, true)).reason()).contains("does not offer NTLM");
  }

  @Test
  void namesTheWrongSchemeForAPort() {
    assertThat(failure(plain(TLS, true)).advice()).contains("set https = true");
  }

  @Test
  void trustsOnlyWhatItIsToldTo() throws Exception {
    UnreachableException untrusted = failure(secure(null, false));
    assertThat(untrusted.reason()).isEqualTo("the host's certificate is not trusted");
    assertThat(untrusted.retryAfter()).isPresent();
    assertThat(failure(secure(NtlmTest.CERTIFICATE, false)).reason()).contains("not trusted");
    assertThat(run(secure(null, true), "echo a")).isEqualTo("a");
    String bundle = "\uFEFF" + NtlmTest.CERTIFICATE + "# The lab's\n" + TLS.cacert();
    assertThat(run(secure(bundle.replace("\n", "\r\n"), false), "echo b")).isEqualTo("b");
  }

  @Test
  void failsItsStreamsWhenTheHostGoesAndConnectsAgainLater() throws Exception {
    try (Shell shell = start(SEALED.connection(), "cat")) {
      SEALED.stop();
      try {
        assertThatThrownBy(() -> shell.output().read()).isInstanceOf(IOException.class);
        assertThat(failure(SEALED.connection()).reason()).isEqualTo("connection refused");
      } finally {
        SEALED.start();
      }
    }
    assertThat(run(SEALED.connection(), "echo back")).isEqualTo("back");
  }

  private Shell start(WinRmConnection connection, String commandLine) throws Exception {
    return transport.start(connection, PinnedKeys.NONE, commandLine);
  }

  private String run(WinRmConnection connection, String commandLine) throws Exception {
    try (Shell shell = start(connection, commandLine)) {
      return text(shell);
    }
  }

  private UnreachableException failure(WinRmConnection connection) {
    return catchThrowableOfType(UnreachableException.class, () -> start(connection, "echo"));
  }

  private static String text(Shell shell) throws IOException {
    return new String(shell.output().readAllBytes(), UTF_8).strip();
  }

  private static WinRmConnection as(WindowsHost host, String user, String password) {
    WinRmConnection usual = host.connection();
    return new WinRmConnection(
        usual.host(),
        usual.port(),
        user,
        password,
        usual.https(),
        false,
        usual.useNtlm(),
        usual.cacert(),
        usual.timeout(),
        null);
  }

  private static WinRmConnection plain(WindowsHost host, boolean ntlm) {
    WinRmConnection usual = host.connection();
    return new WinRmConnection(
        usual.host(),
        usual.port(),
        usual.user(),
        usual.password(),
        false,
        false,
        ntlm,
        null,
        usual.timeout(),
        null);
  }

  private static WinRmConnection secure(@Nullable String cacert, boolean insecure) {
    WinRmConnection usual = TLS.connection();
    return new WinRmConnection(
        usual.host(),
        usual.port(),
        usual.user(),
        usual.password(),
        true,
        insecure,
        true,
        cacert,
        usual.timeout(),
        null);
  }
}
