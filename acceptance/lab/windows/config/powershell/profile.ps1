# What Windows has and PowerShell on Linux lacks: drive C:, and a few aliases.
$null = New-PSDrive -Name C -PSProvider FileSystem -Root "$env:WINDOWS_DISK/C" -Scope Global
Set-Location -LiteralPath $env:WINDOWS_FOLDER
Set-Alias rm Remove-Item
Set-Alias sleep Start-Sleep
