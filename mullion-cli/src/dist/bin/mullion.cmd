@echo off
rem Runs the command on Windows. MULLION_OPTS goes to the JVM.
setlocal DisableDelayedExpansion

set "MULLION_JAVA=java"
if defined JAVA_HOME set "MULLION_JAVA=%JAVA_HOME:"=%\bin\java"

"%MULLION_JAVA%" "@%~dp0..\lib\jvm.options" %MULLION_OPTS% -cp "%~dp0..\lib\*" io.mullion.cli.Main %*
exit /b %ERRORLEVEL%
