"""MetaGPT does not import without an `llm` section. This one stands for whatever model the user has set."""

PLACEHOLDER_MODEL = "unused"
UNUSED_SETTINGS = f"llm: {{api_type: ollama, model: {PLACEHOLDER_MODEL}, base_url: 'http://127.0.0.1:11434/api'}}\n"
