@echo off
set STAGE=script
echo %STAGE% ran>> C:\app\log.txt
