# The model that your Actions ask. MetaGPT reads config/config2.yaml, which git ignores, as it may hold your key.
# config2.example.yaml is the copy that git keeps: never put a key into that one.
# If you have a ~/.metagpt/config2.yaml, it is used instead.
# For a hosted service, set api_type: openai, its base_url and its model, and add your api_key.
llm:
  api_type: ollama
  model: qwen2.5
  base_url: http://127.0.0.1:11434/api
