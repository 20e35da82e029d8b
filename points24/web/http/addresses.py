"""Which of this machine's addresses the phones can reach."""

import os
import platform
import re
import socket
from ipaddress import IPv4Interface, IPv4Network
from typing import NamedTuple

import ifaddr

THIS_MACHINE = "127.0.0.1"
ELSEWHERE = "203.0.113.1"  # kept for documentation, so only a default route leads to it
# By the names that Linux, macOS and Windows give their adapters.
TUNNELS = re.compile(
    r"^(tun|utun|tap|wg|ppp|ipsec|zt|meta)|vpn|tunnel|wintun|tailscale|zerotier|clash|anyconnect", re.I
)
VIRTUAL = re.compile(r"^(docker|br-|virbr|vbox|vmnet|lxc|lxd|podman|cni|bridge1)|virtual|vethernet|vmware", re.I)
# This machine's own; what an adapter takes when it gets no address; and what stands in for IPv4 on an IPv6 network.
UNREACHABLE = [IPv4Network("127.0.0.0/8"), IPv4Network("169.254.0.0/16"), IPv4Network("192.0.0.0/29")]
PROXY_NETWORK = IPv4Network("198.18.0.0/15")  # where a proxy's own adapter usually sits


class Adapter(NamedTuple):
    name: str
    address: IPv4Interface

    @property
    def is_a_tunnel(self) -> bool:
        leads_to_one_peer = self.address.network.prefixlen > 30
        return bool(TUNNELS.search(self.name)) or leads_to_one_peer or self.address.ip in PROXY_NETWORK

    @property
    def is_virtual(self) -> bool:
        """Whether this is a virtual network: by its name, or because this machine has its first address."""
        return bool(VIRTUAL.search(self.name)) or self.address.ip == self.address.network.network_address + 1

    @property
    def is_up(self) -> bool:
        """Whether the adapter works: if it is down, the way to its neighbours does not begin here."""
        network = self.address.network
        neighbour = next((host for host in network.hosts() if host != self.address.ip), self.address.ip)
        return source_for(str(neighbour)) == str(self.address.ip)


def network_addresses() -> list[str]:
    """List this machine's addresses, the likeliest first: the one that the system would use, unless it is a VPN's."""
    usual = source_for(ELSEWHERE)

    def doubts(adapter: Adapter) -> tuple[bool, ...]:
        is_usual = str(adapter.address.ip) == usual
        return adapter.is_a_tunnel, not is_usual, not adapter.is_up, adapter.is_virtual

    return [str(adapter.address.ip) for adapter in sorted(_adapters(), key=doubts)]


def source_for(destination: str) -> str | None:
    """Give our address on the way to a destination. Connecting a UDP socket sends nothing: it only finds the route."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((destination, 9))
        except OSError:
            return None
        return str(probe.getsockname()[0])


def is_under_wsl() -> bool:
    return "WSL_DISTRO_NAME" in os.environ or "microsoft" in platform.release().lower()


def _adapters() -> list[Adapter]:
    """List the adapters that another device might reach. Windows gives a prefix of 255 if it knows none."""
    found = [
        Adapter(adapter.nice_name, IPv4Interface((ip.ip, ip.network_prefix if ip.network_prefix <= 32 else 24)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 and adapter.nice_name.partition(":")[0] not in ("lo", "lo0")  # WSL keeps an address there
    ]
    return [adapter for adapter in found if not any(adapter.address.ip in network for network in UNREACHABLE)]
