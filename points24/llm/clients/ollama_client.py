"""Ollama's client. Importing it builds one from the environment, and fails on values that Ollama itself accepts."""

import os

_usual = {name: os.environ.get(name) for name in ("OLLAMA_HOST", "no_proxy")}
os.environ.update(OLLAMA_HOST="", no_proxy="*")
try:
    from ollama import AsyncClient, ResponseError
    from ollama._client import _parse_host as parse_host
finally:
    for _name, _value in _usual.items():
        if _value is None:
            del os.environ[_name]
        else:
            os.environ[_name] = _value

__all__ = ["AsyncClient", "ResponseError", "parse_host"]
