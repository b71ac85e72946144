# The detached process of one attempt. Its job has come through a pipe, so commands and environment
# values are on no command line, and the values are in no file.

# Reads one of a child's streams into a log. Background children keep such a stream open.
function Add-Pump($reader, $log) {
  $pump = @{ Stream = $reader.BaseStream; Buffer = [byte[]]::new(65536); Log = $log }
  $pump.Read = $pump.Stream.ReadAsync($pump.Buffer, 0, 65536)
  $pumps.Add($pump)
  $pump
}

# Stores what output there is, after waiting a moment for some.
function Move-Output {
  $reads = foreach ($pump in $pumps) { $pump.Read }
  $null = [Threading.Tasks.Task]::WaitAny([Threading.Tasks.Task[]]@($reads), 200)
  foreach ($pump in $pumps.ToArray()) {
    if (-not $pump.Read.IsCompleted) { continue }
    if ($pump.Read.IsFaulted -or $pump.Read.Result -eq 0) {
      $null = $pumps.Remove($pump)
      continue
    }
    try {
      if ($pump.Log.CanWrite) { $pump.Log.Write($pump.Buffer, 0, $pump.Read.Result) }
    } catch {
      $null = New-Record "$at.lost" ''
    }
    $pump.Read = $pump.Stream.ReadAsync($pump.Buffer, 0, 65536)
  }
}

# Runs a command line, and returns its exit code. Holds the time limit while no worker does.
function Invoke-Cmd($switches, $command, $log) {
  $merge = if ($log -eq $err) { ' 2>&1' }
  $start = New-Cmd "$switches /s /c `"$command$merge`""
  foreach ($variable in $variables) { $start.EnvironmentVariables[$variable[0]] = $variable[1] }
  $child = Start-Piped $start
  $own = (Add-Pump $child.StandardOutput $log), (Add-Pump $child.StandardError $err)
  try { Add-Line "$at.child" "$($child.Id) $(Get-Birth $child.Id)" Create } catch {}
  while (-not $child.HasExited) {
    if ($pumps.Contains($own[0]) -or $pumps.Contains($own[1])) { Move-Output } else { $null = $child.WaitForExit(200) }
    if ($limit -and $clock.Elapsed.TotalSeconds -gt [double]$limit) { Set-Verdict timeout }
    if ((Test-Decided) -and -not $child.HasExited) { Stop-Tree $child.Id }
  }
  # What it wrote last fits in two reads. The other rounds give those time, as no end may ever come.
  for ($round = 0; $round -lt 10 -and ($pumps.Contains($own[0]) -or $pumps.Contains($own[1])); $round++) {
    Move-Output
  }
  $child.ExitCode
}

# Stores a script, runs it and removes it. Returns the verdict that this leads to.
function Invoke-Script($kind, $given, $text) {
  try {
    $path = if ($kind -eq 'guard') { "$at.guard.cmd" } else { Resolve-HostPath $given }
    $null = [IO.Directory]::CreateDirectory([IO.Path]::GetDirectoryName($path))
    [IO.File]::Delete($path)
    Add-Line "$at.placed" $path
    $bytes = [Text.Encoding]::GetEncoding(28591).GetBytes([string]$text)
    $file = New-PrivateFile $path
    try { $file.Write($bytes, 0, $bytes.Length) } finally { $file.Dispose() }
  } catch {
    return "failed cannot write the script to ${given}: $(Get-Cause $_)"
  }
  # cmd.exe prints each command before it runs it, which a capture must not hold.
  $switches = if ($kind -eq 'guard' -or $split) { '/q' }
  $command = "`"$path`""
  if ($kind -eq 'powershell') { $command = "powershell -NoProfile -NonInteractive -ExecutionPolicy Bypass -File $command" }
  $code = Invoke-Cmd $switches $command $(if ($kind -eq 'guard') { $err } else { $out })
  Remove-Placed ([IO.Path]::GetFileName("$at.placed"))
  if ($kind -ne 'guard') { "exit $code" } elseif ($code -eq 0) { 'skipped' } else { 'exit 0' }
}

# The parts of a job are three words each: what to do, a name and a text.
function Invoke-Parts($parts) {
  $variables = [Collections.Generic.List[object]]::new()
  for ($next = 0; $next -lt $parts.Count; $next += 3) {
    $kind, $name, $text = $parts[$next..($next + 2)]
    if ($kind -eq 'inherit') {
      [Environment]::SetEnvironmentVariable($name, $text)
    } elseif ($kind -eq 'set') {
      $variables.Add(($name, $text))
    } elseif ($kind -eq 'fail') {
      return "failed $text"
    } elseif ((Test-Decided) -or -not (Test-Open)) {
      return 'stopped'
    } else {
      Update-Login
      $result = Invoke-Script $kind $name $text
      if ($result -ne 'exit 0') { return $result }
    }
  }
  'exit 0'
}

# This claims before it looks for a verdict, and Stop-Attempt decides before it looks for a claim,
# so one of them always sees the other.
function Invoke-Job($visit, $at, $mark, $split, $limit) {
  if (-not (New-Record "$at.claim" "$PID $(Get-Birth $PID)")) { return }
  $clock = [Diagnostics.Stopwatch]::StartNew()
  $pumps = [Collections.Generic.List[object]]::new()
  $err = $out = Open-File "$at.out" Append Write
  if ($split) { $err = Open-File "$at.err" Append Write }
  try { $result = Invoke-Parts $args } catch { $result = "failed $(Get-Cause $_)" }
  Set-Verdict $result
  $verdict = Read-Text "$at.verdict"
  foreach ($log in $out, $err) {
    try { if ($log.CanWrite) { Write-Marked $log $mark $(if ($verdict) { $verdict } else { $result }) } } catch {}
    $log.Dispose()
  }
  # A background child would fail on writing to a pipe that nobody reads.
  while ($pumps.Count) { Move-Output }
}
