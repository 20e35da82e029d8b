"""The files of the page, and the policy that lets a browser run these and nothing else."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from points24.texts.wording import CATALOGUES
from points24.web.invitation import qr_picture

PAGE = Path(__file__).parents[1] / "page"
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
# It goes into the page itself, as it must run even when no other file arrives.
LOADER = (PAGE / "loader.js").read_text("utf-8").encode()
LOADER_HASH = b64encode(sha256(LOADER).digest()).decode()


def page_files(links: list[str]) -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in PAGE.iterdir() if path.suffix in TYPES}
    del files["loader.js"], files["types.js"]
    files["index.html"] = files["index.html"].replace(b"<!-- loader.js -->", b"<script>%s</script>" % LOADER)
    words = {
        lang: {key.removeprefix("page_"): text for key, text in catalogue.items() if key.startswith("page_")}
        for lang, catalogue in CATALOGUES.items()
    }
    files["words.json"] = json.dumps(words, ensure_ascii=False).encode()
    return files | {f"qr{number}.svg": qr_picture(link) for number, link in enumerate(links)}


def security_policy(hosts: list[str]) -> str:
    """Give the page's Content-Security-Policy.

    Safari 15 does not take 'self' for a WebSocket, so that is named. A request's Host header may hold anything.
    """
    plain = [host for host in dict.fromkeys(hosts) if re.fullmatch(r"[A-Za-z0-9.-]+(:\d+)?", host)]
    sockets = "".join(f" ws://{host} wss://{host}" for host in plain)
    return (
        f"default-src 'none'; script-src 'self' 'sha256-{LOADER_HASH}'; style-src 'self'; img-src 'self'; "
        f"connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
