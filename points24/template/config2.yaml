# The model that your Actions ask. If you have a ~/.metagpt/config2.yaml, MetaGPT uses that one instead.
# For a hosted service, set api_type: openai, its base_url, and add your api_key.
llm:
  api_type: ollama
  model: qwen2.5
  base_url: http://127.0.0.1:11434/api
