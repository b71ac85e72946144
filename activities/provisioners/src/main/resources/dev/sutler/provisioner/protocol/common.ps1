# A target has a folder, $visit, for as long as that holds the file "open". An attempt is the files in
# it that start with $at:
#   .claim    made by the one process that may run it: its id and its birth
#   .child    the same for the cmd.exe that this process started last
#   .verdict  how it ended. The first writer wins, be it the command, its timeout or a stop
#   .out .err its output, each closed by a line that starts with the attempt's mark
#   .lost     present if output could not be stored
#   .placed   paths outside the folder that go when the attempt does, one a line
#
# .NET is called in place of cmdlets, whose modules are slow to load and which take [ ] for wildcards.

$ErrorActionPreference = 'Stop'
$utf8 = [Text.UTF8Encoding]::new($false)
$stdout = [Console]::OpenStandardOutput()

function ConvertFrom-Word($word) { $utf8.GetString([Convert]::FromBase64String($word)) }

function ConvertTo-Word($text) { [Convert]::ToBase64String($utf8.GetBytes([string]$text)) }

function Write-Text($stream, [string]$text) {
  $bytes = $utf8.GetBytes($text)
  $stream.Write($bytes, 0, $bytes.Length)
  $stream.Flush()
}

function Write-Marked($stream, $mark, $text) {
  Write-Text $stream "$([char]30)$mark $($text -replace '\p{Cc}', ' ')`n"
}

function Send-Event($text) { Write-Marked $stdout $shellMark $text }

function Get-Cause($failure) { $failure.Exception.GetBaseException().Message.Trim().TrimEnd('.') }

# A full path. "C:" alone would be the drive's current folder, and scp also takes /C:/folder.
function Resolve-HostPath($path) {
  $path = $path -replace '^/(?=[A-Za-z]:)' -replace '^([A-Za-z]:)$', '$1/'
  if ($path -match '^[\\/](?![\\/])') { $path = $PWD.Drive.Name + ':' + $path }
  if ($path -match '^~([\\/]|$)') { $path = $env:USERPROFILE + $path.Substring(1) }
  $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($path)
}

# Unbuffered, and shared in every way: Windows would otherwise keep the other processes out.
function Open-File($path, [IO.FileMode]$mode, [IO.FileAccess]$access) {
  [IO.FileStream]::new([string]$path, $mode, $access, [IO.FileShare]'ReadWrite, Delete', 1)
}

# Empty if there is no such file.
function Read-Text($path) {
  if (-not [IO.File]::Exists($path)) { return '' }
  try { $reader = [IO.StreamReader]::new((Open-File $path Open Read), $utf8) } catch { return '' }
  try { $reader.ReadToEnd().TrimEnd("`n") } catch { '' } finally { $reader.Dispose() }
}

function Add-Line($path, $text, $mode = 'Append') {
  $file = Open-File $path $mode Write
  try { Write-Text $file "$text`n" } finally { $file.Dispose() }
}

# Makes a file that outlasts a loss of power, and returns whether this call was the one to make it.
function New-Record($path, $text) {
  try { $file = Open-File $path CreateNew Write } catch { return $false }
  try { Write-Text $file "$text`n"; $file.Flush($true); $true } catch { $false } finally { $file.Dispose() }
}

function Test-Open { [IO.File]::Exists("$visit/open") }

function Test-Decided { [IO.File]::Exists("$at.verdict") }

function Set-Verdict($verdict) { $null = New-Record "$at.verdict" ($verdict -replace '\p{Cc}', ' ') }

# The id of the process that a .claim or a .child names, if that very process still runs.
function Get-Living($record) {
  $id, $birth = (Read-Text $record).Split(' ')
  if ($birth -and (Get-Birth $id) -eq $birth) { $id }
}

# No child may read the requests, or write among the events.
function Start-Piped($start) {
  $start.UseShellExecute = $false
  $start.RedirectStandardInput = $start.RedirectStandardOutput = $start.RedirectStandardError = $true
  $process = [Diagnostics.Process]::Start($start)
  $process.StandardInput.Close()
  $process
}

function Find-Files($pattern) { [IO.Directory]::GetFiles($visit, $pattern) }

# Removes what the matching .placed files name, last first. A folder goes only if it is empty.
function Remove-Placed($pattern) {
  foreach ($note in Find-Files $pattern) {
    $paths = (Read-Text $note).Split("`n")
    [Array]::Reverse($paths)
    foreach ($path in $paths + $note) {
      try {
        if ([IO.Directory]::Exists($path)) { [IO.Directory]::Delete($path) } elseif ($path) { [IO.File]::Delete($path) }
      } catch {}
    }
  }
}
