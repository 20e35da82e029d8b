"""Where friends find the table, and that as a QR code."""

import io
from ipaddress import IPv4Address

import ifaddr
import segno

THIS_MACHINE = "127.0.0.1"
HALF_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def network_addresses() -> list[str]:
    """The likeliest first: homes and schools use 192.168 and 10, while 172 is mostly a container's."""
    found = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def qr_picture(link: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="white", border=2, omitsize=True)
    return picture.getvalue()


def qr_rows(link: str, ascii_only: bool) -> list[str]:
    """Ink is for the dark squares."""
    rows = [list(row) for row in segno.make_qr(link).matrix_iter(border=2)]
    if ascii_only:
        return ["".join("##" if dark else "  " for dark in row) for row in rows]
    rows.append([0] * len(rows[0]))
    pairs = zip(rows[::2], rows[1::2], strict=False)
    return ["".join(HALF_BLOCKS[square] for square in zip(upper, lower, strict=True)) for upper, lower in pairs]
