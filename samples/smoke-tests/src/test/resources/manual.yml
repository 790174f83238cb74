# The manual's examples run on the starter's defaults. The rest keeps OpenAI's starter out.
logging.level.root: warn

spring.main.web-application-type: none

spring.ai.model:
  chat: google-genai
  decision: none
  embedding: none
  image: none
  moderation: none
  audio: {speech: none, transcription: none}
