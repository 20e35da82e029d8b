"""The networks, the phones and the names that people have."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from games import V1, play, run_script
from ifaddr import IP, Adapter
from served import RIGHT, at_a_table, served

from points24.progress.store import Store
from points24.rules.options import Options
from points24.rules.phrase import Problem
from points24.web import hosting, invitation
from points24.web.http import addresses

WIFI = ("wlan0", "10.20.30.40", 16)
OTHERS = [
    ("lo", "10.255.255.254", 32),
    ("vboxnet0", "192.168.56.1", 24),
    ("VirtualBox Host-Only Ethernet Adapter", "192.168.57.2", 24),
    ("Ethernet 2", "192.168.122.1", 24),
    ("docker0", "172.17.0.1", 16),
    ("eth0", "192.168.1.5", 24),  # it is down
    ("tun0", "10.8.0.6", 24),
    ("Local Area Connection", "198.18.0.2", 16),
]


@pytest.mark.parametrize("usual", [WIFI[1], "10.8.0.6", "198.18.0.2", None])
def test_the_wifi_comes_first_with_a_route_a_vpn_or_neither(monkeypatch, usual):
    def source_for(destination):
        near = [ip for _, ip, _ in [WIFI, *OTHERS] if ip.split(".")[:2] == destination.split(".")[:2]]
        near = [ip for ip in near if ip != "192.168.1.5" and ("192" not in ip or ip[:10] == destination[:10])]
        return near[0] if near else usual

    adapters = [Adapter(name, name, [IP(ip, prefix, name)]) for name, ip, prefix in [*OTHERS, WIFI]]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "source_for", source_for)
    found = addresses.network_addresses()
    assert found[0] == WIFI[1]
    assert len(found) == 8
    assert "10.255.255.254" not in found


def test_an_address_that_no_phone_reaches_is_left_out_and_an_unknown_prefix_is_no_fault(monkeypatch):
    adapters = [Adapter("en0", "en0", [IP("192.0.0.2", 32, "en0")]), Adapter("w", "w", [IP("10.1.2.3", 255, "w")])]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "source_for", lambda destination: "192.0.0.2")
    assert addresses.network_addresses() == ["10.1.2.3"]


def test_a_port_is_in_use_even_where_the_system_would_share_it(monkeypatch):
    monkeypatch.setattr("points24.web.http.server.bind_sockets", lambda *address, backlog: [])
    with socket.create_server(("127.0.0.1", 0)) as old_table, pytest.raises(Problem, match="port_in_use"):
        hosting.open_port(old_table.getsockname()[1], to_the_network=True)


NETWORK = """
for adapter in "vboxnet0 192.168.56.1/24" "eth0 192.168.1.5/24" "tun0 10.8.0.6/24" "wlan0 172.20.10.2/28"; do
    set -- $adapter
    ip link add $1 type veth peer name peer-$1 && ip address add $2 dev $1
    ip link set peer-$1 up && ip link set $1 up
done
ip link set eth0 down
first() { "$PYTHON" -c "from points24.web.http.addresses import *; print(network_addresses()[0])"; }
first
ip route add default dev tun0 && first
ip link set eth0 up && ip route replace default via 192.168.1.1 && first
"""


def test_the_same_in_a_network_namespace():
    if not shutil.which("ip") or subprocess.run(["unshare", "-rn", "true"], capture_output=True).returncode:
        pytest.skip("needs ip, and leave to make a network namespace")
    env = os.environ | {"PYTHON": sys.executable}
    done = subprocess.run(["unshare", "-rn", "sh", "-ec", NETWORK], env=env, capture_output=True, text=True)
    assert done.stdout.split() == ["172.20.10.2", "172.20.10.2", "192.168.1.5"], done.stderr


@pytest.mark.parametrize(
    "address, link",
    [
        ("10.1.2.3", "http://10.1.2.3:2424/code"),
        ("games.local:8080", "http://games.local:8080/code"),
        ("https://example.org/24/", "https://example.org/24/code"),
    ],
)
def test_an_address_can_be_given(address, link):
    assert invitation.Invitation(Options(web=True, address=address), 2424, "code").links == [link]


@pytest.mark.parametrize("address", ["a b", "ftp://x", "x:99999", "http://", "x/?y", "x;y"])
def test_what_is_no_address(address):
    with pytest.raises(Problem, match="bad_value"):
        Options(web=True, address=address)


def test_the_host_switches_the_address_and_wsl_is_told_what_it_needs(monkeypatch):
    monkeypatch.setenv("WSL_DISTRO_NAME", "Debian")
    monkeypatch.setattr(invitation, "network_addresses", lambda: ["127.0.0.1", "10.1.2.3"])
    open_port = hosting.open_port
    monkeypatch.setattr(hosting, "open_port", lambda port, lan: open_port(port, False))

    async def story():
        async with served(lan=True) as table:
            host = await table.host()
            first, second = host["links"]
            for link in "http://elsewhere.example/", second:
                assert host["link"] == first
                host.order("address", link)
                await host.is_current()
            assert host["link"] == second
            assert "networkingMode=mirrored" in table.log
            assert (await table.get(f"{first}/qr1.svg")).body == invitation.qr_picture(second)

    asyncio.run(story())


@at_a_table(address="https://example.org/24")
async def test_a_proxy_need_not_pass_its_host_on(table):
    own = table.links[1].partition("/#")[0]
    assert "wss://example.org" in (await table.get(f"{own}/")).headers["Content-Security-Policy"]
    assert await table.connect(own, Origin="https://example.org")


@at_a_table()
async def test_sixty_phones_open_six_connections_each_and_all_get_the_page(table, many_files):
    link = urlsplit(table.links[0])
    pages = [await table.join(f"Pupil {number}") for number in range(60)]
    connections = [await asyncio.open_connection(link.hostname, link.port) for _ in range(360)]
    for _, writer in connections:
        writer.write(f"GET {link.path}/main.js HTTP/1.1\r\nHost: {link.netloc}\r\nConnection: close\r\n\r\n".encode())
    assert {(await reader.read())[:12] for reader, _ in connections} == {b"HTTP/1.1 200"}
    assert not any(page.reading.done() for page in pages)


def code_on(page):
    return int(re.search(r"number (\d+) in", page["problem"])[1])


@at_a_table()
async def test_the_host_lets_a_player_into_her_seat_from_another_browser(table):
    host = await table.host()
    (wechat,) = await table.start("Ann")
    wechat.tap(0, "+", 1)
    await wechat.shows(steps=["1 + 2 = 3"])
    await wechat.hang_up(for_good=True)
    safari = await table.join("ann")
    await host.shows(claims=[{"name": "Ann", "code": code_on(safari)}])
    host.send("order", command="free", name="Ann", code=code_on(safari) + 100)
    await host.is_current()
    assert safari["phase"] == "join"
    host.send("order", command="free", name="Ann", code=code_on(safari))
    await safari.shows(phase="play", name="Ann", steps=["1 + 2 = 3"], standing="playing")
    assert (await table.visit(secret=wechat["secret"]))["phase"] == "join"


@pytest.mark.parametrize("granted", [True, False])
@at_a_table()
async def test_or_her_old_page_does_while_the_new_one_sleeps(table, granted):
    (wechat,) = await table.start("Ann")
    safari = await table.join("Ann")
    await wechat.is_current()
    assert wechat["claim"] is None  # her hand is not interrupted
    safari.close()
    wechat = await table.visit(secret=wechat["secret"])
    assert wechat["claim"] == code_on(safari)
    wechat.send("consent", code=wechat["claim"], granted=granted)
    await wechat.is_current()
    safari = await table.visit(secret=safari["secret"])
    assert [safari["phase"], wechat["phase"]] == (["play", "join"] if granted else ["join", "play"])


@at_a_table()
async def test_free_lets_in_the_browser_that_is_asking(table):
    await table.start("Bob")
    new = await table.join("Bob")
    assert "reload your old page" in new["problem"]
    table.type("/free bob")
    await new.shows(phase="play", name="Bob", claim=None)


@pytest.mark.parametrize("cause", ["Cancel", "another asks"])
@at_a_table()
async def test_a_browser_whose_number_is_void_is_told_what_to_do(table, cause):
    (old,) = await table.start("Bob")
    new = await table.join("Bob")
    if cause == "Cancel":
        old.send("consent", code=code_on(new), granted=False)
    else:
        await table.join("Bob")
    await new.shows(problem="You were not let into the seat of Bob. Choose another name, or press Join to ask again.")


NAMES = [
    "علی\u200cرضا",
    "ශ්\u200dරී",
    "👩\u200d👩\u200d👧",
    "❤\ufe0f Mia",
    "שרה",
    "🏴\U000e0067\U000e0062\U000e007f",
    "𮯰",
]


@pytest.mark.parametrize("name", NAMES)
@at_a_table()
async def test_a_name_is_kept_as_it_is_written(table, name):
    page, bo = await table.start(f"\u200f{name}\u200e", "Bo")
    page.type(RIGHT)
    await bo.shows(points={name: 10, "Bo": 0})
    assert f"{name} takes the hand" in table.log
    assert name in Store().players()
    assert (f"\u2068{name}\u2069" in bo.text) == (name in ("علی\u200cرضا", "שרה"))


def test_likewise_at_the_terminal():
    assert f"{NAMES[0]}> " in run_script(V1, "--name", f"\u200f{NAMES[0]}", typed="deal\n").stdout
    assert NAMES[0] in run_script(V1, "--stats", "--csv").stdout
    assert "Ann?x> " in play(name="Ann\u202ex")


@at_a_table()
async def test_a_name_must_show_something_and_cannot_pass_for_another(table):
    await table.join("Ann")
    for name in "\u3164", "\u2800 \u2800", "\u200d", "\ufe0f", "\u200b", "\u0301":
        assert "cannot be empty" in (await table.join(name))["problem"]
    for name in "A\u200dnn", "Ann\u3164":
        assert "already at the table" in (await table.join(name))["problem"]
