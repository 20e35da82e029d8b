"""Poetry's build backend, but for an editable install in a folder whose name is not ASCII.

Python before 3.12.4 reads a .pth file in the locale's encoding, such as GBK, and Poetry writes it in UTF-8.
"""

import os
import tempfile
from base64 import urlsafe_b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from poetry.core.masonry import api
from poetry.core.masonry.api import build_sdist, build_wheel, prepare_metadata_for_build_wheel

__all__ = ["build_editable", "build_sdist", "build_wheel", "prepare_metadata_for_build_wheel"]


def build_editable(wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None) -> str:
    clone = os.fsencode(Path.cwd())
    if clone.isascii():
        return str(api.build_editable(wheel_directory, config_settings, metadata_directory))

    with tempfile.TemporaryDirectory() as folder:
        info = prepare_metadata_for_build_wheel(folder)
        files = {f"{info}/{path.name}": path.read_bytes() for path in Path(folder, info).iterdir()}
    # Written as bytes, the path is ASCII, and so the same in every encoding.
    files["points24.pth"] = f"import os, sys; sys.path.append(os.fsdecode({clone!r}))\n".encode()
    record = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()

    wheel_name = f"{info.removesuffix('.dist-info')}-py3-none-any.whl"
    with ZipFile(Path(wheel_directory, wheel_name), "w") as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
    return wheel_name


def _digest(content: bytes) -> str:
    return urlsafe_b64encode(sha256(content).digest()).rstrip(b"=").decode()
