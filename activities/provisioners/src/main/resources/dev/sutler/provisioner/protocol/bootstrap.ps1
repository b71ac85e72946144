# All that is on the command line, which cmd.exe limits to 8,191 characters. It runs the program
# that is the first line of input.
$ProgressPreference = 'SilentlyContinue'

# .NET Framework's console stream can hang on the named pipe that OpenSSH gives as standard input.
# A file stream on the same handle does not.
$pipe = [Console]::OpenStandardInput()
$handle = $pipe.GetType().GetField('_handle', [Reflection.BindingFlags]'NonPublic,Instance')
if ($handle) { $pipe = [IO.FileStream]::new($handle.GetValue($pipe), [IO.FileAccess]::Read) }

$in = [IO.StreamReader]::new($pipe, [Text.Encoding]::ASCII, $false, 65536)
$program = $in.ReadLine()
. ([ScriptBlock]::Create([Text.Encoding]::UTF8.GetString([Convert]::FromBase64String($program))))
