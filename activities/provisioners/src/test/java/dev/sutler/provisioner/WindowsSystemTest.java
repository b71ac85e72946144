package dev.sutler.provisioner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.base.testing.Installed;
import dev.sutler.provisioner.protocol.ScriptResources;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What system.ps1 asks of WMI, for which two functions stand in. */
class WindowsSystemTest {
  private static final String WMI =
      """
      function New-CimInstance($ClassName, $Property, [switch]$ClientOnly) { $Property }
      function Invoke-CimMethod($ClassName, $MethodName, $Arguments) {
        $flags = [uint32]$Arguments.ProcessStartupInformation.CreateFlags
        [Console]::WriteLine('{0} {1:x}', $Arguments.CommandLine, $flags)
        @{ ReturnValue = $(if ($Arguments.CommandLine -eq 'confined' -and $flags -band 0x1000000) { 2 } else { 0 }) }
      }
      Start-Detached free .
      Start-Detached confined .
      """;

  @Test
  void aCommandBreaksAwayFromTheJobWhereThatIsAllowed(@TempDir Path folder) throws Exception {
    Installed.assumeWindowsHost();
    Path script = Files.createDirectory(folder.resolve("C")).resolve("test.ps1");
    Files.writeString(
        script, ScriptResources.load("/dev/sutler/provisioner/windows/system.ps1") + WMI);
    ProcessBuilder powershell =
        new ProcessBuilder("../../acceptance/lab/windows/bin/powershell", "-File", "C:/test.ps1");
    powershell.environment().put("WINDOWS_DISK", folder.toString());
    Process process = powershell.redirectErrorStream(true).start();
    process.getOutputStream().close();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactly("free 1000010", "confined 1000010", "confined 10");
  }
}
