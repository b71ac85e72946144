package dev.sutler.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which stack a folder means. The states are pushed, so no server is needed. */
class StackIdentityTest {
  private static final String STATE =
      """
      {"version": 4, "terraform_version": "1.9.0", "serial": 1, "lineage": "%1$s", "outputs": {},
       "resources": [{"mode": "managed", "type": "terraform_data", "name": "%1$s",
         "provider": "provider[\\"terraform.io/builtin/terraform\\"]",
         "instances": [{"schema_version": 0, "attributes": {"id": "1"}}]}]}
      """;
  private static final String COMMIT =
      "git add . && git -c user.name=t -c user.email=t@example.com commit -qm t";

  @TempDir Path root;
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void makeHome() {
    environment.put("SUTLER_HOME", root.resolve("home").toString());
    environment.put("HOME", root.toString());
    environment.put("PATH", System.getenv().getOrDefault("PATH", ""));
  }

  @Test
  void everyKindOfCopyIsAskedAndAMoveIsNot() throws Exception {
    migrate("prod", "");
    for (String place : List.of("away", "prod", "away", "prod")) {
      sh("mv %s %s".formatted(place.equals("away") ? "prod" : "away", place));
      holds(place, "prod");
    }
    sh("cp -r prod r; cp -a prod a; cp -al prod l; mkdir t; tar -C prod -c . | tar -C t -x");
    sh("ln -s prod link");
    holds("link", "prod");
    sh("mkdir deep; mv prod deep/live");
    for (String copy : List.of("r", "a", "l", "t")) {
      assertThat(error(copy, "apply")).contains("a copy of", "init -stack=prod", "-new-stack");
    }
    holds("deep/live", "prod");
    sh("cp -a deep/live prod; rm -r deep");
    assertThat(error("prod", "init")).contains("a copy of");
    environment.put("SUTLER_STACK", "prod");
    assertThat(error("prod", "destroy")).contains("a copy of");
    environment.remove("SUTLER_STACK");

    out("r", "state list -stack=prod");
    out("a", "init -stack=prod");
    holds("a", "prod");
    assertThat(error("l", "init -new-stack -stack=prod")).contains("is not new");
    assertThat(out("l", "init -new-stack")).contains("is l-");
    assertThat(out("l", "show -json")).doesNotContain("terraform_data");
  }

  @Test
  void aFolderIsToldThatItsStackWasDeleted() throws Exception {
    migrate("prod", "");
    String stack = out("prod", "stack list").lines().toList().get(1).split(" ", -1)[0];
    out("prod", "state rm " + out("prod", "state list").strip());

    out("prod", "stack delete " + stack);

    assertThat(error("prod", "output")).contains(stack + ", has been deleted");
    assertThat(error("prod", "destroy")).contains(stack + ", has been deleted");
    assertThat(out("prod", "stack list")).contains("There is no stack.");
  }

  @Test
  void aRestoredFolderKeepsItsPlaceUnlessTheOriginalLivesOn() throws Exception {
    migrate("prod", "");
    sh("cp -r prod kept; rm -r prod; cp -r kept prod");
    holds("prod", "prod");
    sh("mv prod live; cp -r live prod");
    assertThat(error("prod", "output")).contains("a copy of");
    holds("live", "prod");
    sh("mkdir far; mv live far/");
    assertThat(error("prod", "output")).contains("a copy of");
    sh("rm -r prod");
    configure("prod", "");
    assertThat(out("prod", "init")).contains("is prod-");
  }

  @Test
  void aMoveBetweenFileSystemsWorksOnce() throws Exception {
    Path memory = Path.of("/dev/shm");
    assumeTrue(
        Files.isWritable(memory) && !Files.getFileStore(memory).equals(Files.getFileStore(root)),
        "mount a second file system at /dev/shm");
    Path other = Files.createTempDirectory(memory, "sutler-test");
    try {
      migrate("prod", "");
      sh("mkdir %1$s/far; cp -a prod %1$s/far/copy".formatted(other));
      assertThat(error(other + "/far/copy", "output")).contains("a copy of");
      sh("mv prod %s/live".formatted(other));
      holds(other + "/live", "prod");
      assertThat(error(other + "/far/copy", "output")).contains("a copy of");
    } finally {
      sh("rm -r " + other);
    }
  }

  @Test
  void aNameAloneIsTakenUpByOneFolder() throws Exception {
    migrate("prod", "");
    sh("rm prod/.sutler/folder.json; mkdir far; cp -r prod far/copy");
    holds("prod", "prod");
    assertThat(error("far/copy", "output")).contains("a copy of");
  }

  @Test
  void aMistypedOrLeftOverNameIsRefused() throws Exception {
    migrate("prod", "");
    for (String command :
        List.of(
            "destroy",
            "plan -destroy",
            "output",
            "show",
            "state pull",
            "state rm a.b",
            "taint a.b",
            "status",
            "runs",
            "events",
            "inventory",
            "console",
            "workspace list")) {
      assertThat(error("prod", command + " -stack=prodd")).contains("no stack prodd", "\"prod\"");
    }
    environment.put("SUTLER_STACK", "prodd");
    assertThat(error("prod", "apply")).contains("SUTLER_STACK is prodd", "stack is prod,");
    assertThat(error(".", "output")).contains("no stack prodd");
    out(".", "workspace list");
  }

  @Test
  void aLineageHasOneWorkspace() throws Exception {
    migrate("prod", "");
    configure("fork", "");
    for (String flags : List.of("", "-force ", "-stack=prod -workspace=blue ")) {
      assertThat(push("fork", flags, "prod").err()).contains("belongs to the stack prod,");
    }
    assertThat(root.resolve("fork/.sutler")).doesNotExist();
    out("prod", "state rm terraform_data.prod");
    assertThat(push("fork", "", "prod").status()).isOne();
    assertThat(push("fork", "-force ", "prod").status()).isZero();
    assertThat(push("prod", "", "prod").err()).contains("belongs to the stack fork-");
  }

  @Test
  void aSutlerBackendNamesTheStack() throws Exception {
    migrate("prod", "");
    configure("ci", "backend \"sutler\" { stack = \"prod\" }");
    out("ci", "init");
    holds("ci", "prod");
    assertThat(error("ci", "init -new-stack")).contains("change the name there");
    sh("cp -r ci copy");
    assertThat(error("copy", "apply")).contains("a copy of");
    configure("copy", "backend \"sutler\" { stack = \"staging\" }");
    assertThat(error("copy", "destroy")).contains("no stack staging");
    assertThat(out("copy", "init")).contains("is staging.");
    configure("ci", "backend \"sutler\" { stack = \"renamed\" }");
    assertThat(error("ci", "apply")).contains("backend has changed");
    configure("partial", "backend \"sutler\" {}");
    assertThat(error("partial", "apply")).contains("No stack is named", "main.tf:2");
    out("partial", "init -backend=false");
    out("partial", "init -backend-config=stack=prod");
    holds("partial", "prod");
  }

  @Test
  void aBackendFindsItsStackWhateverTheCredentials() throws Exception {
    Map<String, String> spellings =
        Map.of(
            "backend \"http\" { address = \"https://a:hunter2@example.test/s?token=hunter2\" }",
            "backend \"http\" {\n address = \"https://example.test/s\"\n password = \"x\"\n}",
            "backend \"pg\" { conn_str = \"host=db password=hunter2 dbname=a\" }",
            "backend \"pg\" { conn_str = \"dbname=a host=db\" }",
            "cloud {\n organization = \"o\"\n token = \"hunter2\"\n workspaces { name = \"w\" }\n}",
            "backend \"remote\" {\n organization = \"o\"\n workspaces { name = \"w\" }\n}");
    int number = 0;
    for (Map.Entry<String, String> pair : spellings.entrySet()) {
      String stack = "s" + number++;
      configure(stack, pair.getKey());
      environment.put("SUTLER_STACK", stack);
      assertThat(push(stack, "", stack).status()).isZero();
      configure("unrelated", "backend \"gcs\" { bucket = \"b\" }");
      assertThat(error("unrelated", "apply")).contains("belongs to another backend");
      environment.remove("SUTLER_STACK");
      configure(stack + "-ci", pair.getValue());
      holds(stack + "-ci", stack);
    }
    assertThat(stored()).doesNotContain("hunter2");
  }

  @Test
  void theBackendConfigOfEitherToolPicksTheStack() throws Exception {
    String block = "backend \"s3\" { bucket = \"b\" }";
    configure("site", block);
    for (String stack : List.of("prod", "test")) {
      user("site")
          .write(
              ".terraform/terraform.tfstate",
              """
              {"version": 3, "backend": {"type": "s3", "config": {"bucket": "b", "key": "%s",
               "secret_key": "hunter2", "region": "eu-west-1", "endpoints": null}}}"""
                  .formatted(stack));
      assertThat(push("site", "", stack).err()).isEmpty();
    }
    configure("ci", block);
    user("ci").write("prod.hcl", "\uFEFFkey = \"prod\"\r\nsecret_key = \"hunter2\"\r\n");
    out("ci", "init -backend-config=prod.hcl");
    holds("ci", "prod");
    out("ci", "init -reconfigure -backend-config=key=test -backend-config=access_key=hunter2");
    out("ci", "init");
    holds("ci", "test");
    assertThat(stored()).doesNotContain("hunter2");
    user("ci").write("bad.hcl", "secret_key = \"hunter2");
    assertThat(error("ci", "init -backend-config=bad.hcl")).doesNotContain("hunter2");
    sh("rm -r ci/.terraform");
    assertThat(error("ci", "apply")).contains("does not say where the state is");

    configure("site", "backend \"s3\" {\n bucket = \"b\"\n key = \"edited\"\n}");
    assertThat(error("site", "apply")).contains("init -reconfigure");
  }

  @Test
  void aCopyThatKeepsItsBackendBlockDoesNotTakeTheBackend() throws Exception {
    String block = "backend \"gcs\" { bucket = \"b\" }";
    migrate("prod", block);
    sh("cp -r prod staging");
    assertThat(error("staging", "apply")).contains("a copy of");
    out("staging", "init -new-stack");
    assertThat(out("staging", "show -json")).doesNotContain("terraform_data");
    configure("ci", block);
    holds("ci", "prod");
  }

  @Test
  void aRelativeLocalBackendIsEachFoldersOwn() {
    String block = "backend \"local\" { path = \"state/main.tfstate\" }";
    migrate("prod", block);
    configure("other", block);
    assertThat(out("other", "init")).contains("is other-");
    assertThat(error("prod", "init -backend-config=path=b.tfstate")).contains("has changed");
  }

  @Test
  void everyKindOfCheckoutIsAsked() throws Exception {
    configure("repo/prod", "");
    configure("repo/unused", "");
    sh("cd repo && git init -q && %1$s && touch more && %1$s".formatted(COMMIT));
    sh("git -C repo remote add origin git@example.test:Team/infra.git");
    migrate("repo/prod", "");
    sh("git clone -q --bare repo bare.git; git clone -q bare.git full");
    sh("git clone -q --depth=1 file://$PWD/repo shallow; git -C repo worktree add -q ../tree");
    sh("git clone -q --depth=1 file://$PWD/bare.git ci");
    sh("git -C ci remote set-url origin https://ci:hunter2@example.test/team/infra");
    for (String checkout : List.of("full", "shallow", "tree", "ci")) {
      assertThat(error(checkout + "/prod", "apply")).contains("init -stack=prod", "-new-stack");
    }
    assertThat(out("ci/unused", "init")).contains("is unused-");
    out("ci/prod", "init -stack=prod");
    holds("ci/prod", "prod");
    assertThat(stored()).doesNotContain("hunter2");
    environment.put("SUTLER_STACK", "prod");
    holds("full/prod", "prod");
  }

  @Test
  void aFoldersStackIsOnOneServer() {
    configure("site", "");
    environment.put("TEMPORAL_ADDRESS", "127.0.0.1:1");
    assertThat(error("site", "init")).contains("no default name");
    out("site", "init -stack=web");
    assertThat(out("site", "init")).contains("is web.");
    environment.remove("TEMPORAL_ADDRESS");
    assertThat(error("site", "apply")).contains("on a shared server");
  }

  private void configure(String folder, String settings) {
    user(folder).write("main.tf", "terraform {\n%s\n}\n".formatted(settings));
  }

  private void migrate(String folder, String settings) {
    configure(folder, settings);
    out(folder, "init -stack=prod");
    assertThat(push(folder, "", "prod").err()).isEmpty();
  }

  private User.Ended push(String folder, String flags, String lineage) {
    return user(folder).answer(STATE.formatted(lineage), "state push " + flags + "-");
  }

  private void holds(String folder, String lineage) {
    assertThat(out(folder, "state list")).isEqualTo("terraform_data." + lineage + "\n");
  }

  /** All that Sutler has written, in the home and in folders. */
  private String stored() throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (root.relativize(file).toString().matches("home/.*|.*sutler.*")) {
          all.append(Files.readString(file, ISO_8859_1));
        }
      }
    }
    return all.toString();
  }

  private User user(String folder) {
    return new User(root.resolve(folder), environment);
  }

  private String out(String folder, String line) {
    User.Ended ended = user(folder).run(line);
    assertThat(ended.status()).as(ended.err()).isZero();
    return ended.out();
  }

  private String error(String folder, String line) {
    User.Ended ended = user(folder).run(line);
    assertThat(ended.status()).as(line + ": " + ended.out()).isOne();
    return ended.err();
  }

  private void sh(String script) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder("sh", "-ec", script).directory(root.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process shell = builder.redirectErrorStream(true).start();
    String said = new String(shell.getInputStream().readAllBytes(), ISO_8859_1);
    assertThat(shell.waitFor()).as(said).isZero();
  }
}
