# Everything that only Windows can do. The tests run stand-in.ps1 in its place, so NONE OF THIS HAS
# EVER RUN. Keep it short, and to what Windows PowerShell 5.1 and .NET Framework have.

# The count of boots comes first, since the time of the boot moves when the clock is set.
function Get-Boot {
  $key = 'HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet\Control\Session Manager\Memory Management\PrefetchParameters'
  $count = [Microsoft.Win32.Registry]::GetValue($key, 'BootId', $null)
  if ($null -ne $count) { return "$count" }
  "$((Get-CimInstance Win32_OperatingSystem).LastBootUpTime.ToFileTimeUtc())"
}

# What tells a process from a later one with its id. Empty if it has ended, or is a stranger's.
function Get-Birth([int]$id) {
  try {
    $process = [Diagnostics.Process]::GetProcessById($id)
    if ($process.HasExited) { '' } else { "$($process.StartTime.ToFileTimeUtc())" }
  } catch { '' }
}

# WinRM and OpenSSH end all that a shell has started when it closes. What WMI starts is no part of it,
# but is in the job of WMI's own host, and under its quotas, unless it breaks away.
function Start-Detached($commandLine, $folder) {
  $arguments = @{ CommandLine = [string]$commandLine; CurrentDirectory = [string]$folder }
  $breakAwayFromJob, $newConsole = 0x1000000, 0x10
  # A job can forbid breaking away, and then nothing is started.
  foreach ($flags in ($breakAwayFromJob -bor $newConsole), $newConsole) {
    $startup = New-CimInstance -ClassName Win32_ProcessStartup -ClientOnly -Property @{ CreateFlags = [uint32]$flags }
    $arguments.ProcessStartupInformation = $startup.psobject.BaseObject
    $code = (Invoke-CimMethod -ClassName Win32_Process -MethodName Create -Arguments $arguments).ReturnValue
    if ($code -eq 0) { return }
  }
  throw "Win32_Process.Create gave error $code"
}

function Stop-Tree([int]$id) {
  $taskkill = [Environment]::SystemDirectory + '\taskkill.exe'
  $null = (Start-Piped ([Diagnostics.ProcessStartInfo]::new($taskkill, "/T /F /PID $id"))).WaitForExit(3000)
}

function New-Cmd($arguments) { [Diagnostics.ProcessStartInfo]::new('cmd', $arguments) }

# By default everyone may read from a pipe.
function New-PrivatePipe($name) {
  $user = [Security.Principal.WindowsIdentity]::GetCurrent().User
  $security = [IO.Pipes.PipeSecurity]::new()
  $security.AddAccessRule([IO.Pipes.PipeAccessRule]::new($user, 'FullControl', 'Allow'))
  [IO.Pipes.NamedPipeServerStream]::new($name, 'Out', 1, 'Byte', 'Asynchronous', 0, 0, $security)
}

# By default every user may change a file in C:\Temp. SYSTEM keeps its access, for virus scanners.
function New-PrivateFile($path) {
  $security = [Security.AccessControl.FileSecurity]::new()
  $security.SetAccessRuleProtection($true, $false)
  $system = [Security.Principal.SecurityIdentifier]::new('S-1-5-18')
  foreach ($user in [Security.Principal.WindowsIdentity]::GetCurrent().User, $system) {
    $security.AddAccessRule([Security.AccessControl.FileSystemAccessRule]::new($user, 'FullControl', 'Allow'))
  }
  $write = [Security.AccessControl.FileSystemRights]::Write
  [IO.FileStream]::new($path, [IO.FileMode]::CreateNew, $write, 'None', 4096, 'None', $security)
}

# Gives this process what a new login would have, as an earlier step may have extended PATH, and has
# cmd.exe read and write UTF-8.
function Update-Login {
  $paths = foreach ($scope in 'Machine', 'User') {
    $variables = [Environment]::GetEnvironmentVariables($scope)
    foreach ($name in $variables.Keys) {
      if ($name -eq 'Path') {
        $variables[$name]
      } elseif ($name -notin 'USERNAME', 'PSModulePath', 'PROCESSOR_ARCHITECTURE', 'TEMP', 'TMP') {
        [Environment]::SetEnvironmentVariable($name, $variables[$name])
      }
    }
  }
  $env:Path = $paths -join ';'
  # This fails only where there is no console, and so no code page to set.
  try { [Console]::InputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false) } catch {}
}
