"""Asking a model's server: one client for each kind of API, and what they share."""

import os

# Importing `ollama` builds a client from these variables, and fails on values that Ollama itself accepts.
# So it is imported here, before any other file can do so, with harmless values.
_usual = {name: os.environ.get(name) for name in ("OLLAMA_HOST", "no_proxy")}
os.environ.update(OLLAMA_HOST="", no_proxy="*")
try:
    import ollama  # noqa: F401
finally:
    for _name, _value in _usual.items():
        if _value is None:
            del os.environ[_name]
        else:
            os.environ[_name] = _value
