import re

import ifaddr
import numpy as np
import pytest
import zxingcpp

from tests.support.network import plug_in
from web.server.address import banner, is_loopback, lan_origins, read_origin


def test_the_camps_network_comes_before_virtual_ones(monkeypatch):
    plug_in(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        vboxnet0="192.168.56.1",
        eth0="169.254.3.4",
        eth1="10.0.0.7",
        wlan0="192.168.1.20",
        wlan1=("fe80::1", 0, 2),
    )
    hosts = ["192.168.1.20", "10.0.0.7", "192.168.56.1", "172.17.0.1"]
    assert lan_origins(8000) == [f"http://{host}:8000" for host in hosts]


@pytest.mark.parametrize(
    "other",
    [
        "bridge100",
        "Microsoft Wi-Fi Direct Virtual Adapter #2",
        "WireGuard Tunnel",
        "Never heard of",
    ],
)
@pytest.mark.parametrize("real", ["en0", "wlp3s0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_the_real_wi_fi_outranks_an_adapter_with_a_likelier_address(monkeypatch, real, other):
    plug_in(monkeypatch, **{other: "192.168.137.1", real: "10.1.2.3"})
    assert lan_origins(80) == ["http://10.1.2.3:80", "http://192.168.137.1:80"]


def test_the_addresses_are_this_machines_own():
    own = {f"http://{ip.ip}:80" for adapter in ifaddr.get_adapters() for ip in adapter.ips}
    assert set(lan_origins(80)) < own


def test_the_banners_qr_code_is_the_bare_address(monkeypatch):
    plug_in(monkeypatch, wlan0="192.168.1.20")
    text = banner(8000)
    blocks = re.findall("[ ▀▄█]{20,}", text)
    rows = [[255 * (it in light) for it in line] for line in blocks for light in ("▀█", "▄█")]
    picture = np.kron(rows, np.ones((6, 6))).astype(np.uint8)
    assert [code.text for code in zxingcpp.read_barcodes(picture)] == ["http://192.168.1.20:8000"]
    assert "Phones: http://192.168.1.20:8000" in text


def test_with_no_network_the_banner_says_so(monkeypatch):
    plug_in(monkeypatch, lo="127.0.0.1")
    assert "on no network" in banner(8000)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" 192.168.1.20:8000 ", "http://192.168.1.20:8000"),
        ("HTTPS://Camp.example/", "https://camp.example"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("camp.example/page", None),
        ("camp.example:99999", None),
        ("javascript:alert(1)", None),
        ("[:::]", None),
        ("", None),
    ],
)
def test_a_typed_address(typed, origin):
    assert read_origin(typed) == origin


def test_every_name_for_this_very_device_is_known():
    own = ["localhost", "a.localhost.", "127.0.0.1", "127.1.2.3", "0.0.0.0", "[::1]"]
    others = ["192.168.1.20", "camp.example", "notlocalhost"]
    assert [host for host in own + others if is_loopback(f"http://{host}:8000")] == own
