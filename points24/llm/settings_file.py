"""Reading one MetaGPT settings file, as people really write them."""

import math
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml
from metagpt.configs.llm_config import LLMConfig, LLMType

from points24.files import broken, read_text
from points24.llm.clients.services import api_url
from points24.rules.phrase import Phrase, Problem

ALIASES = {"max_tokens": "max_token"}
PLACEHOLDER_KEY = "YOUR_API_KEY"
THINK = yaml.SafeLoader.bool_values | {level: level for level in ("low", "medium", "high")}

# What a web page, a word processor or a Chinese keyboard makes of YAML's own characters.
_PASTED = str.maketrans("“”‘’", "\"\"''", "\u200b\u200c\u200d\u2060\ufeff")


def read_settings(path: Path) -> dict[str, Any]:
    """Read the settings under `llm:` that we or MetaGPT know. Raises Problem with the file, line and cause."""
    settings: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for key, node in _llm_section(path):
        name, line = ALIASES.get(key.value.lower()) or key.value.lower(), key.start_mark.line + 1
        if name == "model_name":  # as older tutorials write
            lines[name] = line
        if name not in (*LLMConfig.model_fields, *_READERS) or node.tag.endswith(":null") or node.value == "":
            continue
        try:
            value = read_setting(name, node.value.strip() if isinstance(node, yaml.ScalarNode) else None, name)
        except Problem as problem:
            raise broken(path, line, problem.key, **problem.facts) from None
        if settings.setdefault(name, value) != value and name != "calc_usage":
            raise broken(path, line, "twice", name=name)
        lines[name] = line
    if "model_name" in lines and not settings.keys() & {"model", "endpoint"}:
        raise broken(path, lines["model_name"], "model_name_for_model")
    if settings.get("api_key") == PLACEHOLDER_KEY:
        if settings.get("api_type", "ollama") != "ollama":
            raise broken(path, lines["api_key"], "placeholder_key")
        del settings["api_key"]
    return settings


def read_setting(name: str, text: str | None, source: str) -> Any:
    read, wanted = _READERS.get(name, (lambda text: getattr(LLMConfig(**{name: text}), name), Phrase("another_value")))
    if text is not None:
        with suppress(ValueError, KeyError):
            return read(text)
    raise Problem("bad_setting", name=source, wanted=wanted)  # without the value: it might be a key on the wrong line


def _llm_section(path: Path) -> list[tuple[yaml.Node, yaml.Node]]:
    text = _without_paste_errors(read_text(path))
    try:
        root = yaml.compose(text, yaml.SafeLoader)  # nodes, unlike values, know their line
    except yaml.MarkedYAMLError as error:
        # An open quote or bracket is noticed only later; the line to fix is where it was opened.
        opened = re.search("quoted|flow|simple key", error.context or "")
        mark = error.context_mark if opened else error.problem_mark
        raise broken(path, mark.line + 1 if mark else 1, "bad_yaml") from None
    except yaml.reader.ReaderError as error:
        raise broken(path, text.count("\n", 0, error.position) + 1, "bad_encoding") from None
    sections: dict[str, yaml.Node] = {}
    for key, node in _entries(path, root) if root else []:
        name = key.value.lower()
        if name in ("model", "base_url", "api_type") or (name == "llm" and name in sections):
            raise broken(path, key.start_mark.line + 1, "twice" if name == "llm" else "no_section", name="llm")
        if node.value:
            sections[name] = node
    if "llm" in sections or "models" not in sections:
        return _entries(path, sections["llm"]) if "llm" in sections else []
    title, node = _entries(path, sections["models"])[0]  # MetaGPT names such a model by its title
    entries = _entries(path, node)
    named = any(key.value.lower() == "model" for key, _ in entries)
    return entries if named else [(yaml.ScalarNode(title.tag, "model", title.start_mark), title), *entries]


def _entries(path: Path, node: yaml.Node) -> list[tuple[yaml.Node, yaml.Node]]:
    if not isinstance(node, yaml.MappingNode):
        raise broken(path, node.start_mark.line + 1, "no_section")
    entries = [(key, value) for key, value in node.value if isinstance(key, yaml.ScalarNode)]
    merged = [entry for key, value in entries if key.value == "<<" for entry in _entries(path, value)]
    own = {key.value for key, _ in entries}
    return [*(entry for entry in merged if entry[0].value not in own), *entries]


def _without_paste_errors(text: str) -> str:
    text = "\n".join(text.splitlines()).translate(_PASTED).expandtabs(2)
    text = re.sub(r"(?m)^([^\S\n]*\w+) *：", r"\1: ", text)
    text = re.sub(r"(?m)^[^!-~\n]+(?=[A-Za-z_]+:)", lambda indent: " " * len(indent[0]), text)  # in whatever blanks
    text = unicodedata.normalize("NFKC", text)  # non-breaking spaces and full-width letters
    return re.sub(r"(?m)^ *```\w* *$", "", text)


def _number(kind: type, least: float) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        if not least <= (number := kind(text)) < math.inf:
            raise ValueError(text)
        return number

    return read


def _api_type(text: str) -> str:
    return LLMType(text.lower()).value.partition(".")[0]  # ollama.generate and the like are Ollama too


def _address(text: str) -> str:
    api_url(text, "ollama")
    return text


def _word(text: str) -> str:
    if not re.fullmatch(r"[!-~]+", text):
        raise ValueError(text)
    return text


_READERS: dict[str, tuple[Callable[[str], Any], Phrase]] = {
    "api_type": (_api_type, Phrase("an_api_type", choices=", ".join(t.value for t in LLMType if "." not in t.value))),
    "model": (_word, Phrase("one_word")),
    "api_key": (_word, Phrase("one_word")),
    "base_url": (_address, Phrase("an_address")),
    "temperature": (_number(float, 0), Phrase("number_from_zero")),
    "timeout": (_number(float, 0), Phrase("number_from_zero")),
    "input_price": (_number(float, 0), Phrase("number_from_zero")),
    "output_price": (_number(float, 0), Phrase("number_from_zero")),
    "think": (lambda text: THINK[text.lower()], Phrase("one_of", choices="true, false, low, medium, high")),
    "max_token": (_number(int, 1), Phrase("whole_from", least=1)),
}
