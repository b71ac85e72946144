# The functions of system.ps1 for the host that the tests have: PowerShell 7 on Linux.
if ($IsLinux) {
  # Writing to C:\boot stands for a restart.
  function Get-Boot { (Read-Text '/proc/sys/kernel/random/boot_id') + (Read-Text (Resolve-HostPath 'C:/boot')) }

  function Get-Birth([int]$id) {
    $fields = ((Read-Text "/proc/$id/stat") -replace '^.*\) ').Split(' ')
    if ($fields.Count -lt 20 -or $fields[0] -eq 'Z') { '' } else { $fields[19] }
  }

  function Start-Detached($commandLine, $folder) {
    $start = [Diagnostics.ProcessStartInfo]::new('sh', "-c `"exec setsid -f $commandLine </dev/null >/dev/null 2>&1`"")
    $start.WorkingDirectory = $folder
    (Start-Piped $start).WaitForExit()
  }

  function Stop-Tree([int]$id) { try { [Diagnostics.Process]::GetProcessById($id).Kill($true) } catch {} }

  function New-Cmd($arguments) { [Diagnostics.ProcessStartInfo]::new('cmd', [string[]]('--line', $arguments)) }

  function New-PrivatePipe($name) { [IO.Pipes.NamedPipeServerStream]::new($name, 'Out', 1, 'Byte', 'Asynchronous, CurrentUserOnly') }

  function New-PrivateFile($path) { Open-File $path CreateNew Write }

  function Update-Login {}
}
