spring.ai.mcp.client.stdio.connections.catalogue:
  command: ${java.home}/bin/java
  args:
    # Standard output carries the protocol, so the server must not log to it.
    - -Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider
    - -XX:TieredStopAtLevel=1
    - -classpath
    - ${java.class.path}
    - dev.geminitools.samples.recipes.mcp.CatalogueServer
