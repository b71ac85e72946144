package dev.sutler.runtime.document;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.schemas.Json;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/**
 * The records of an open run, in the JSON of 0.1.0. Unknown fields are passed over when a record is
 * read, so a renamed component would lose its value in silence.
 */
class StoredRecordsTest {
  private static final ObjectMapper JSON = Json.newMapper();

  private static final String WORKER =
      """
      {"id": "a1", "connection": null, "pins": {"host": null, "bastion": null}}""";

  private static final String SSH =
      """
      {"type": "ssh",
       "target": {"host": "web", "port": 22, "user": "admin", "password": "p", "privateKey": "k",
                  "certificate": "c", "hostKey": "h"},
       "bastion": {"host": "jump", "port": 2222, "user": "gate", "password": null,
                   "privateKey": "j", "certificate": null, "hostKey": null},
       "proxy": {"scheme": "SOCKS5", "host": "proxy", "port": 1080, "user": "u", "password": "q"},
       "agent": {"required": true, "identity": "me", "forwarded": true},
       "windows": true, "timeout": "PT5M", "scriptPath": "/tmp/s_%RAND%"}""";

  private static final String WINRM =
      """
      {"type": "winrm", "host": "win", "port": 5986, "user": "Administrator", "password": "p",
       "https": true, "insecure": true, "useNtlm": true, "cacert": "pem", "timeout": "PT5M",
       "scriptPath": "C:/s.cmd"}""";

  @Test
  void readsAnAttemptThatWaitsForItsHost() throws IOException {
    assertNothingIsLost(
        AttemptRecord.class,
        """
        {"state": "waiting", "target": %s, "secrets": ["p"], "deadline": "2026-01-02T03:04:05Z",
         "cause": "Waiting for admin@web:22"}"""
            .formatted(target(SSH)));
  }

  @Test
  void readsAStartedAttemptOfEachProvisioner() throws IOException {
    assertStartedIsKept(
        WORKER,
        """
        {"kind": "local-exec", "command": "make", "interpreter": ["bash", "-c"],
         "workingDirectory": "sub", "environment": {"A": "1"}, "quiet": true}""");
    assertStartedIsKept(
        target(SSH),
        """
        {"kind": "remote-exec", "connection": %s, "environment": {"A": "1"}, "pty": true,
         "reboot": true,
         "scripts": [{"kind": "text", "text": "ls"}, {"kind": "path", "path": "setup.sh"}]}"""
            .formatted(SSH));
    assertStartedIsKept(
        target(WINRM),
        """
        {"kind": "file", "connection": %s, "source": {"kind": "path", "path": "conf/"},
         "destination": "C:/conf", "mode": 384}"""
            .formatted(WINRM));
  }

  @Test
  void readsAnEndedAttempt() throws IOException {
    for (String passed : new String[] {"SUCCEEDED", "SKIPPED"}) {
      assertNothingIsLost(
          AttemptRecord.class,
          """
          {"state": "ended", "passed": "%s", "failure": null, "visit": %s}"""
              .formatted(passed, target(SSH)));
    }
    for (String next : new String[] {"RETRY", "CONTINUE", "STOP"}) {
      assertNothingIsLost(
          AttemptRecord.class,
          """
          {"state": "ended", "passed": null, "visit": null,
           "failure": {"message": "exit code 7", "verdict": {"next": "%s", "delay": "PT2S"}}}"""
              .formatted(next));
    }
  }

  @Test
  void readsHowMuchOfAnAttemptsOutputIsInTheLog() throws IOException {
    assertNothingIsLost(OutputCursor.class, "{\"out\": 12, \"err\": 3, \"tail\": \"done\"}");
  }

  @Test
  void readsAnOperationWhereverACrashLeftIt() throws IOException {
    for (String kind : "CREATE UPDATE REPAIR CHECK DESTROY".split(" ", -1)) {
      for (String at : "CALLING_PROVIDER CREATING_ONCE RUNNING_STEPS DONE FAILED".split(" ", -1)) {
        assertNothingIsLost(
            OperationRecord.class,
            """
            {"number": 4, "kind": "%s", "instanceId": "i-1", "statusBefore": "tainted",
             "progress": "%s", "counts": true, "error": "why"}"""
                .formatted(kind, at));
      }
    }
  }

  private static String target(String connection) {
    return """
        {"id": "b2", "connection": %s, "pins": {"host": "key 1", "bastion": "key 2"}}"""
        .formatted(connection);
  }

  private static void assertStartedIsKept(String target, String action) throws IOException {
    assertNothingIsLost(
        AttemptRecord.class,
        """
        {"state": "started", "digest": "d", "captureSensitive": true, "disk": "disk-1",
         "attempt": {"visit": %s, "id": "1-2", "bootId": "b", "startedAt": "2026-01-02T03:04:05Z",
           "step": {"action": %s, "retry": {"attempts": 3, "delay": "PT2S", "maxDelay": "PT1M"},
                    "continueOnFailure": true, "timeout": "PT30S", "unless": "test -f done",
                    "capture": "token", "secrets": ["p"]}}}"""
            .formatted(target, action));
  }

  private static void assertNothingIsLost(Class<?> type, String stored) throws IOException {
    JsonNode again = JSON.readTree(JSON.writeValueAsString(JSON.readValue(stored, type)));
    assertHasAllOf(JSON.readTree(stored), again, type.getSimpleName());
  }

  /** Later versions may add fields. */
  private static void assertHasAllOf(JsonNode stored, JsonNode again, String path) {
    if (stored.isObject()) {
      stored.forEachEntry(
          (name, value) -> assertHasAllOf(value, again.path(name), path + "." + name));
    } else {
      assertThat(again.toString()).as(path).isEqualTo(stored.toString());
    }
  }
}
