spring:
  ai.google.genai.chat.model: gemini-3.8-flash
  jpa.open-in-view: false
  mvc.async.request-timeout: 5m
server.address: 127.0.0.1
