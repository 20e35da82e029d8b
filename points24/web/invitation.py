"""The links to a table, as text and as QR codes."""

import io
from urllib.parse import urlsplit

import segno

from points24.rules.options import Options
from points24.web.http.addresses import THIS_MACHINE, network_addresses

HALF_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


class Invitation:
    def __init__(self, options: Options, port: int, code: str) -> None:
        given = [options.address] if options.address else []
        found = network_addresses() if options.lan else []
        self.own_link = _link(THIS_MACHINE, port, code)
        self.links = list(dict.fromkeys(_link(address, port, code) for address in given + found)) or [self.own_link]
        self.shown = self.links[0]  # on the host's page, which can switch to another

    @property
    def is_for_others(self) -> bool:
        return self.links != [self.own_link]

    @property
    def hosts(self) -> list[str]:
        """The hosts in the table's links. A page may come through these, as a reverse proxy may not pass its own on."""
        return [urlsplit(link).netloc.lower() for link in self.links]


def _link(address: str, port: int, code: str) -> str:
    """Make the players' link.

    A bare host gets the table's port; a whole URL is a tunnel's or a proxy's, and is kept.
    """
    if "://" not in address:
        address = f"http://{address}" if urlsplit(f"//{address}").port or "/" in address else f"http://{address}:{port}"
    return f"{address.rstrip('/')}/{code}"


def qr_picture(link: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="white", border=2, omitsize=True)
    return picture.getvalue()


def qr_rows(link: str, ascii_only: bool) -> list[str]:
    """Draw a link's QR code as rows of text, with ink for the dark squares."""
    rows = [list(row) for row in segno.make_qr(link).matrix_iter(border=2)]
    if ascii_only:
        return ["".join("##" if dark else "  " for dark in row) for row in rows]
    rows.append([0] * len(rows[0]))
    pairs = zip(rows[::2], rows[1::2], strict=False)
    return ["".join(HALF_BLOCKS[square] for square in zip(upper, lower, strict=True)) for upper, lower in pairs]
