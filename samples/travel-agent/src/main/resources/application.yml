spring:
  main.banner-mode: "off"
  ai.google.genai:
    api-key: ${GEMINI_API_KEY}
    chat.model: gemini-3.8-flash

gemini-tools:
  include: [findTrain, addUpCosts]
  builtin.google-search.enabled: true
  output.mode: auto

logging:
  level:
    root: warn
    dev.geminitools.autoconfigure: info
  pattern.console: "%m%n"
