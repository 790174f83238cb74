spring:
  main.banner-mode: "off"
  ai:
    google.genai.chat.model: gemini-3.8-flash
    mcp.client.stdio.connections.workshop:
      command: ${java.home}/bin/java
      args:
        # Standard output carries the protocol, so the server must not log to it.
        - -Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider
        - -Dslf4j.internal.verbosity=WARN
        - -Dfile.encoding=UTF-8
        - -classpath
        - ${java.class.path}
        - dev.geminitools.samples.mcp.WorkshopServer

gemini-tools:
  include: "*"
  execution:
    - match: "*"
      timeout: 60s

logging:
  level:
    root: warn
    dev.geminitools.autoconfigure: info
  pattern.console: "%m%n"
