@echo off
rem Runs Gnaw. JAVA_HOME chooses Java. JAVA_OPTS and GNAW_OPTS go to it, such as GNAW_OPTS=-Xmx8g.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" --add-modules=jdk.incubator.vector -XX:CompileCommand=quiet "-XX:CompileCommand=dontinline,dev.gnaw.math.kernel.Vector*::*" -XX:FreqInlineSize=60 -XX:InlineSmallCode=600 -XX:Tier4InvocationThreshold=15000 -XX:Tier4CompileThreshold=60000 -XX:Tier4BackEdgeThreshold=300000 -Dsun.misc.unsafe.memory.access=allow -XX:+UseParallelGC -XX:GCTimeRatio=19 -XX:MaxRAMPercentage=75 -Djdk.http.auth.tunneling.disabledSchemes= %JAVA_OPTS% %GNAW_OPTS% -cp "%~dp0..\lib\*" dev.gnaw.cli.Gnaw %*
exit /b %ERRORLEVEL%
