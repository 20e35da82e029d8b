"""Run the light suite on the lowest or the newest versions that pyproject.toml allows, in place of the pinned ones.

Usage: python scripts/try_bounds.py UV lowest|newest PYTHON
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def with_other_pins(project: str, wanted: str) -> str:
    """Give the text of pyproject.toml with no pins, or with each lower bound as a pin."""
    lower_bounds = re.findall(r'"([\w-]+)>=([\d.]+),<', project)
    pins = [f"{name}=={version}" for name, version in lower_bounds if wanted == "lowest"]
    return re.sub(r"(?s)(?<=constraint-dependencies = )\[.*?\n\]", json.dumps(pins), project)


def main(uv: str, wanted: str, python: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        project = with_other_pins((ROOT / "pyproject.toml").read_text("utf-8"), wanted)
        Path(folder, "pyproject.toml").write_text(project, "utf-8")
        subprocess.run([uv, "sync", "--project", folder, "--no-install-project", "--python", python], check=True)
        tests = [
            str(Path(folder, ".venv/bin/pytest")),
            "-q",
            "--tb=short",
            "-k",
            "not test_the_light_install_is_pinned",
        ]
        return subprocess.run(tests, cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
