package dev.sutler.provisioner;

import static dev.sutler.provisioner.Rig.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.base.step.StepAction;
import dev.sutler.base.step.StepContent;
import dev.sutler.provisioner.attempt.AttemptOutcome;
import dev.sutler.provisioner.winrm.WindowsHost;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class WindowsUploadTest {
  @RegisterExtension static final WindowsHost HOST = new WindowsHost();

  @TempDir Path folder;
  private Rig rig;

  @BeforeEach
  void openRig() {
    rig = new Rig(folder, folder, HOST.connection());
  }

  @AfterEach
  void leave() {
    rig.close();
  }

  private AttemptOutcome upload(StepContent source, String destination)
      throws InterruptedException {
    return rig.run(new StepAction.Upload(HOST.connection(), source, destination, null));
  }

  private static Path drive(String path) {
    return HOST.disk().resolve("C").resolve(path);
  }

  @Test
  void filesAndFoldersLandByteForByte() throws Exception {
    byte[] bytes = new byte[700_001];
    new Random(1).nextBytes(bytes);
    Files.write(Files.createDirectories(folder.resolve("site/sub")).resolve("data"), bytes);

    assertThat(upload(new StepContent.LocalPath("site"), "C:\\new\\[a] $b'")).isEqualTo(SUCCEEDED);
    assertThat(drive("new/[a] $b'/sub/data")).hasBinaryContent(bytes);
    assertThat(upload(new StepContent.LocalPath("site/sub/data"), "C:\\")).isEqualTo(SUCCEEDED);
    assertThat(drive("data")).hasBinaryContent(bytes);
    assertThat(upload(new StepContent.Text(""), "C:/data")).isEqualTo(SUCCEEDED);
    assertThat(drive("data")).isEmptyFile();
    assertThat(upload(new StepContent.Text("é\n"), "$env:ProgramData/x")).isEqualTo(SUCCEEDED);
    assertThat(Files.readString(drive("ProgramData/x"))).isEqualTo("é\n");
  }

  @Test
  void aFolderThatCannotLandWholeChangesNothing() throws Exception {
    Files.writeString(Files.createDirectories(folder.resolve("app/a")).resolve("new"), "new");
    Files.writeString(folder.resolve("app/b"), "new");
    Files.writeString(folder.resolve("app/c"), "new");
    Files.createDirectories(drive("app/c"));
    Files.writeString(drive("app/b"), "old");

    assertThat(upload(new StepContent.LocalPath("app"), "C:/app").toString())
        .contains("c is a folder");
    assertThat(drive("app").toFile().list()).containsExactlyInAnyOrder("b", "c");
    assertThat(drive("app/b")).hasContent("old");

    Files.move(folder.resolve("app/c"), folder.resolve("app/c:stream"));
    assertThat(upload(new StepContent.LocalPath("app"), "C:/app").toString())
        .contains("Windows does not allow the name of", "c:stream");
    assertThat(drive("app/b")).hasContent("old");
  }
}
