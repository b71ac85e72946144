# Keeps the folders of targets, and serves requests until the input ends.

function Get-VisitFolder($id) { Resolve-HostPath "~/.sutler-$id" }

function Open-Visit($id) {
  $visit = Get-VisitFolder $id
  try { $null = [IO.Directory]::CreateDirectory($visit) } catch {}
  $null = New-Record "$visit/open" ''
  Send-Event $(if (Test-Open) { "opened $(Get-Boot)" } else { 'failed' })
}

# Removes the scripts and output of the forgotten attempts, and calls a function with the other
# arguments. Claims stay, so that those attempts can never start again.
function Enter-Visit($id, $forgotten, $function) {
  $visit = Get-VisitFolder $id
  if (-not (Test-Open)) { return Send-Event "absent $(Get-Boot)" }
  foreach ($attempt in $forgotten.Split(' ') -ne '') {
    Remove-Placed "$attempt.*placed"
    foreach ($log in @(Find-Files "$attempt.*out") + @(Find-Files "$attempt.*err")) {
      try { [IO.File]::Delete($log) } catch {}
    }
  }
  & $function @args
}

function Send-Boot { Send-Event "booted $(Get-Boot)" }

# The folder is closed before any claim goes. A runner that is just ending may still hold a file.
function Remove-Visit {
  Remove-Placed '*.placed'
  [IO.File]::Delete("$visit/open")
  for ($tries = 0; $tries -lt 10 -and [IO.Directory]::Exists($visit); $tries++) {
    try { [IO.Directory]::Delete($visit, $true) } catch { [Threading.Thread]::Sleep(200) }
  }
  Send-Event left
}

# A request is a line of words in base64: the mark for events, a function and its arguments; then a
# dot, to show that it is whole. An empty line asks for a look at the attempt that is watched, so the
# worker sets the pace. Any other line is the rest of an upload that has failed.
$watched = $null
while ($null -ne ($line = $in.ReadLine())) {
  try {
    if ($line.EndsWith(' .', [StringComparison]::Ordinal)) {
      $watched = $null
      $request = foreach ($word in $line.Substring(0, $line.Length - 2).Split(' ')) { ConvertFrom-Word $word }
      $shellMark = $request[0]
      $arguments = @(if ($request.Count -gt 2) { $request[2..($request.Count - 1)] })
      Send-Event begin
      $null = & $request[1] @arguments
    } elseif ($watched -and -not $line) {
      Send-Look
    }
  } catch {
    $watched = $null
    Send-Event "error $(Get-Cause $_)"
  }
}
