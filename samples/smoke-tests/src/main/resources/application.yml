server.address: 127.0.0.1
management.endpoints.web.exposure.include: gemini
logging.level.root: warn

spring.ai.model:
  chat: google-genai
  decision: none
  embedding: none
  image: none
  moderation: none
  audio: {speech: none, transcription: none}

spring.ai.google.genai:
  api-key: ${GEMINI_API_KEY}
  chat.model: gemini-3.8-flash

gemini-tools:
  include: [weather]
  output.mode: auto
