@echo off
rem Let a double-click on a .pgmscene file open the app in this folder, for this user only.
rem Run it again if the folder moves.
setlocal
set "app=%~dp0PGM Explorer.exe"
set "type=HKCU\Software\Classes\PGMExplorer.Scene"
reg add "%type%" /f /ve /d "PGM Explorer scene"
reg add "%type%\DefaultIcon" /f /ve /d "%app%,0"
reg add "%type%\shell\open\command" /f /ve /d "\"%app%\" \"%%1\""
reg add "HKCU\Software\Classes\.pgmscene" /f /ve /d PGMExplorer.Scene
if not errorlevel 1 echo Scene files now open in PGM Explorer.
