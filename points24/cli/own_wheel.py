"""A wheel of the points24 that is running, for a learner's project to keep. It then needs no clone of ours."""

import io
from base64 import urlsafe_b64encode
from hashlib import sha256
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from points24 import __version__
from points24.files import shipped

VERSION = f"{__version__}+copy"  # no index takes such a version, so no installer can fetch a stranger's package for it
FILE_NAME = f"points24-{VERSION}-py3-none-any.whl"

PACKAGE = Path(__file__).resolve().parents[1]
# These are named one by one, as a learner's own programs may lie beside them in a clone.
MODULES = [
    *["all_actions", "calc_24_points", "game_judger_v1", "game_judger_v2", "game_player"],
    *["math_prodigy", "math_prodigy_base", "math_prodigy_code", "math_prodigy_v2"],
    *["play_24_points_game_v1", "play_24_points_game_v2"],
]
SHIPPED = ["compat/light.toml", "config/qwen2.5-math.mf", "examples/from_scratch.py"]
# The default settings are written anew, as a learner may have put a key into those of her clone.
DEFAULT_MODELS = {"config2.yaml": ("qwen2.5", 0.8), "qwen2.5-math.yaml": ("qwen2.5-math", 0)}
DEFAULT_SETTINGS = """llm:
  api_type: ollama
  model: {}
  base_url: http://127.0.0.1:11434/api
  temperature: {}
  max_token: 2048
  timeout: 120
"""
KINDS_OF_FILE = {".py", ".in", ".md", ".html", ".css", ".js", ".svg"}


def own_wheel() -> bytes:
    """Give the wheel. The same source always gives the same bytes."""
    info = f"points24-{VERSION}.dist-info"
    files = _source_files() | {
        f"{info}/METADATA": _metadata().encode(),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nGenerator: new24\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/entry_points.txt": _entry_points().encode(),
    }
    record = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    with io.BytesIO() as wheel:
        with ZipFile(wheel, "w") as archive:
            for name, content in files.items():
                archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
        return wheel.getvalue()


def _source_files() -> dict[str, bytes]:
    ours = [path for path in PACKAGE.rglob("*") if path.suffix in KINDS_OF_FILE or path.parent.name == "template"]
    paths = [*sorted(filter(Path.is_file, ours)), *(PACKAGE.parent / f"{module}.py" for module in MODULES)]
    files = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
    files |= {f"points24/{name}": shipped(name).read_bytes() for name in SHIPPED}
    settings = {name: DEFAULT_SETTINGS.format(*model) for name, model in DEFAULT_MODELS.items()}
    return files | {f"points24/config/{name}": text.encode() for name, text in settings.items()}


def _metadata() -> str:
    """List what points24 itself requires, which is the last list in light.toml."""
    requirements = shipped("compat/light.toml").read_text("utf-8").rpartition("requires-dist")[2].split('"')[1::2]
    lines = ["Metadata-Version: 2.1", "Name: points24", f"Version: {VERSION}"]
    return "\n".join([*lines, *(f"Requires-Dist: {requirement}" for requirement in requirements), ""])


def _entry_points() -> str:
    from importlib.metadata import distribution  # slow to load

    commands = sorted(f"{command.name} = {command.value}\n" for command in distribution("points24").entry_points)
    return "".join(["[console_scripts]\n", *commands])


def _digest(content: bytes) -> str:
    return urlsafe_b64encode(sha256(content).digest()).rstrip(b"=").decode()
