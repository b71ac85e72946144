# Starts, follows and ends attempts.

# The runner is this program again, with a pipe for its input and one request in that.
function Start-Runner($request) {
  $name = 'sutler-' + [Guid]::NewGuid().ToString('N')
  $bootstrap = "`$pipe = [IO.Pipes.NamedPipeClientStream]::new('.', '$name', [IO.Pipes.PipeDirection]::In);" +
    '$pipe.Connect(50000); $in = [IO.StreamReader]::new($pipe);' +
    '. ([ScriptBlock]::Create([Text.Encoding]::UTF8.GetString([Convert]::FromBase64String($in.ReadLine()))))'
  $encoded = [Convert]::ToBase64String([Text.Encoding]::Unicode.GetBytes($bootstrap))
  $words = foreach ($text in $request) { ConvertTo-Word $text }
  $pipe = New-PrivatePipe $name
  try {
    $connected = $pipe.WaitForConnectionAsync()
    Start-Detached "powershell -NoProfile -NonInteractive -EncodedCommand $encoded" $PWD.ProviderPath
    if (-not $connected.Wait(50000)) { throw 'PowerShell did not answer within 50s' }
    Write-Text $pipe "$program`n$($words -join ' ') .`n"
  } finally {
    $pipe.Dispose()
  }
}

# Starts an attempt unless it is claimed, and sets what Send-Look reports on: its output from the
# byte counts $out and $err (empty if there is no second log). The other arguments are its job.
function Watch-Attempt($name, $startedOn, $mark, $out, $err, $limit, $overdue) {
  $at = [IO.Path]::Combine($visit, $name)
  $logs = @(@{ Name = 'out'; Position = [long]$out })
  if ($err) { $logs += @{ Name = 'err'; Position = [long]$err } }
  try {
    foreach ($log in $logs) { (Open-File "$at.$($log.Name)" OpenOrCreate Write).Dispose() }
  } catch {
    return Send-Event refused
  }
  $restarted = (Get-Boot) -ne $startedOn
  if (-not $restarted -and -not [IO.File]::Exists("$at.claim")) {
    if ($overdue -eq 'true') { Set-Verdict timeout }
    $inherited = foreach ($variable in [Environment]::GetEnvironmentVariables().GetEnumerator()) {
      if ($variable.Key -match '^[^=]+$') { 'inherit', $variable.Key, $variable.Value }
    }
    try {
      if (-not (Test-Decided)) { Start-Runner (@('', 'Invoke-Job', $visit, $at, $mark, $err, $limit) + $inherited + $args) }
    } catch {
      return Send-Event "unstarted $(Get-Cause $_); the user must be allowed to start processes through WMI"
    }
  }
  $script:watched = @{ At = $at; Logs = $logs; Restarted = $restarted }
  Send-Look
}

# As base64, since a default shell may change the bytes that pass through it.
function Send-Log($log) {
  $file = Open-File "$at.$($log.Name)" Open Read
  try {
    $buffer = [byte[]]::new(12000)
    $end = $file.Length
    $file.Position = $log.Position
    while ($log.Position -lt $end -and ($count = $file.Read($buffer, 0, $buffer.Length))) {
      Send-Event "$($log.Name)64 $([Convert]::ToBase64String($buffer, 0, $count))"
      $log.Position += $count
    }
  } finally {
    $file.Dispose()
  }
}

# The process is judged before its output is read: if it was gone, what is read is all there is.
function Send-Look {
  $at = $watched.At
  $decided = [bool](Read-Text "$at.verdict")
  if ($watched.Restarted) {
    $found = if ([IO.File]::Exists("$at.claim")) { 'restarted' } else { 'missed' }
  } elseif (-not (Read-Text "$at.claim")) {
    $found = if ($decided) { 'gone' } else { 'waiting' }
  } else {
    $found = if (Get-Living "$at.claim") { 'running' } else { 'gone' }
  }
  $verdict = Read-Text "$at.verdict"
  if ((Test-Decided) -and [IO.File]::Exists("$at.lost")) { $found = 'lost' }
  foreach ($log in $watched.Logs) { Send-Log $log }
  Send-Event "$found $verdict"
}

# Returns whether the process that a record names is gone.
function Stop-Recorded($record) {
  $id = Get-Living $record
  if ($id) { Stop-Tree $id }
  for ($tries = 0; $tries -lt 40 -and (Get-Living $record); $tries++) { [Threading.Thread]::Sleep(50) }
  -not (Get-Living $record)
}

# The child is ended too, since it outlives a runner that something else has killed.
function Stop-Attempt($id, $name, $verdict) {
  foreach ($each in $id, $name) {
    $at = [IO.Path]::Combine($visit, $each)
    Set-Verdict $verdict
  }
  if ((Read-Text "$at.verdict") -match '^(exit|skipped|failed)') { return Send-Event over }
  $over = (Stop-Recorded "$at.claim") -and (Stop-Recorded "$at.child") -and
    ((Test-Decided) -or [IO.File]::Exists("$at.claim"))
  Remove-Placed "$name.placed"
  Send-Event $(if ($over) { 'over' } else { 'remains' })
}
