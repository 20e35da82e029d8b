"""Poetry's build backend, with two changes to the wheel that it builds.

The wheel requires the versions in poetry.lock. MetaGPT leaves some of its dependencies unbounded, and whenever one of
those has a release that does not fit the rest, pip would search for hours.

An editable install names its folder in ASCII. Python before 3.12.4 reads a .pth file in the locale's encoding, such
as GBK, and Poetry writes it in UTF-8.
"""

import os
import tempfile
from base64 import urlsafe_b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import tomli
from poetry.core.masonry import api
from poetry.core.masonry.api import build_sdist

__all__ = ["build_editable", "build_sdist", "build_wheel"]

LOCKED_PYTHONS = 'python_version < "3.12"'  # all of MetaGPT installs on no later one


def build_wheel(wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None) -> str:
    with tempfile.TemporaryDirectory() as folder, ZipFile(Path(folder, api.build_wheel(folder))) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist()}
    return _write_wheel(wheel_directory, files)


def build_editable(wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None) -> str:
    with tempfile.TemporaryDirectory() as folder:
        info = api.prepare_metadata_for_build_wheel(folder)
        files = {f"{info}/{path.name}": path.read_bytes() for path in Path(folder, info).iterdir()}
    clone = os.fsencode(Path.cwd())
    in_any_encoding = f"import os, sys; sys.path.append(os.fsdecode({clone!r}))".encode()
    files["points24.pth"] = (clone if clone.isascii() else in_any_encoding) + b"\n"  # an editor follows only a path
    return _write_wheel(wheel_directory, files)


def _locked_requirements() -> list[str]:
    """Give a requirement for each package of the full install, but for the tools and the placeholder."""
    requirements = []
    for package in tomli.loads(Path("poetry.lock").read_text("utf-8"))["package"]:
        if "main" in package["groups"] and "source" not in package:
            markers = package.get("markers")
            marker = markers.get("main") if isinstance(markers, dict) else markers
            condition = f"{LOCKED_PYTHONS} and ({marker})" if marker else LOCKED_PYTHONS
            requirements.append(f"{package['name']}=={package['version']} ; {condition}")
    return requirements


def _write_wheel(wheel_directory: str, files: dict[str, bytes]) -> str:
    """Write these files as a wheel that has the locked requirements too. Give its name."""
    info = next(name for name in files if name.endswith(".dist-info/METADATA")).removesuffix("/METADATA")
    pins = "".join(f"Requires-Dist: {requirement}\n" for requirement in _locked_requirements()).encode()
    files[f"{info}/METADATA"] = files[f"{info}/METADATA"].replace(b"Requires-Dist:", pins + b"Requires-Dist:", 1)
    files.pop(f"{info}/RECORD", None)
    record = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()

    wheel_name = f"{info.removesuffix('.dist-info')}-py3-none-any.whl"
    with ZipFile(Path(wheel_directory, wheel_name), "w", ZIP_DEFLATED) as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
    return wheel_name


def _digest(content: bytes) -> str:
    return urlsafe_b64encode(sha256(content).digest()).rstrip(b"=").decode()
