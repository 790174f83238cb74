server:
  address: 127.0.0.1
  port: 8080

spring:
  main.banner-mode: "off"
  # Without async, the interrupt of a stop could close the file. WRITE_DELAY=0 writes each commit at once.
  # A stop waits for a refund under way, for up to LOCK_TIMEOUT.
  datasource.url: jdbc:h2:async:./target/support-desk;WRITE_DELAY=0;LOCK_TIMEOUT=30000;DB_CLOSE_ON_EXIT=FALSE
  mvc:
    async.request-timeout: 10m
    problemdetails.enabled: true
  ai:
    retry.max-attempts: 2
    google.genai:
      api-key: ${GEMINI_API_KEY}
      chat:
        model: gemini-3.8-flash
        include-thoughts: true

gemini-tools:
  include: [lookupOrder, lookupShipment, deliveryPhoto, refund]
  output.mode: auto
  approvals:
    store: jdbc
    initialize-schema: always
  execution:
    - match: "*"
      timeout: 30s
    - match: "lookup*"
      parallel: true

logging.level:
  root: warn
  # It logs a failure once for every advisor. GeminiEvents.forPage logs it once.
  org.springframework.ai.chat.model.MessageAggregator: "off"
