"""HTTPS, with a self-made certificate or the master's own."""

import re
import socket
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from click.testing import CliRunner
from cryptography import x509
from cryptography.hazmat.primitives import serialization

from tests.support.disks import files_in, full_disk
from tests.support.network import plug_in
from tests.support.served import running, serve
from tests.support.site import Site
from tests.support.table import MIDWEEK, START, Table, moscow
from web.cli import main
from web.server.acceptances import REMEMBERED, Acceptances
from web.server.tls import LIFE, OwnCertificate, SelfMadeCertificates, make_certificate

CAMP = "192.168.1.20"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "camp.game.tls"


@pytest.mark.slow
def test_serve_makes_a_certificate_that_a_strict_client_can_trust(tmp_path, folder):
    table = Table(tmp_path / "camp.game")
    table.game.close()
    with serve(tmp_path / "camp.game", MIDWEEK, "--tls") as server:
        pem = folder / "127.0.0.1.pem"
        signed_in = server.caller(trusting=pem).get(f"/k/{table.token('Owl')}")
        assert "; Secure" in signed_in.headers["Set-Cookie"]
        owl = server.caller(table.token("Owl"), pem)
        owl.send("GET", "/api/v1/view", If_None_Match=owl.get().headers["ETag"], Prefer="wait=30")
        master = server.caller(table.token("master"), pem)
        assert master.do("announce", text="Run").status == 200
        assert owl.reply().json["letters"][-1]["text"] == "Run"
        owl.send("GET", "/api/v1/view", If_None_Match=owl.get().headers["ETag"], Prefer="wait=30")
        assert master.get().status == 200
        assert server.stop() == 0
        assert owl.reply().status == 304
    assert f"https://127.0.0.1:{server.port}/k/" in server.output
    assert "Traceback" not in server.output
    assert pem.stat().st_mode & 0o777 == 0o600


def test_plain_http_is_sent_to_https_and_shown_nothing(folder):
    table = Table()
    with running(Site(table).app, SelfMadeCertificates(folder)) as server:
        owl = server.caller(table.token("Owl"))
        moved = owl.get("/k/a%0D%0Ab?x=%D1%8F")
        assert (moved.status, moved.body) == (307, b"")
        assert moved.headers["Location"] == f"https://127.0.0.1:{server.port}/k/a%0D%0Ab?x=%D1%8F"
        assert b"https://" in owl.do("write_to_masters", text="In the clear").body
        assert owl.get(Host="a b").status == 400
    assert not table.state.pending


@pytest.mark.slow
def test_handshakes_that_stall_or_fail_keep_nobody_waiting(folder, caplog):
    table = Table()
    with (
        running(Site(table).app, SelfMadeCertificates(folder)) as server,
        socket.create_connection(("127.0.0.1", server.port)),
        socket.create_connection(("127.0.0.1", server.port)) as stalled,
        socket.create_connection(("127.0.0.1", server.port)) as wary,
    ):
        stalled.sendall(b"\x16\x03")
        with pytest.raises(ssl.SSLCertVerificationError):
            ssl.create_default_context().wrap_socket(wary, server_hostname="127.0.0.1")
        assert server.caller(table.token("Owl"), folder / "127.0.0.1.pem").get().status == 200
    assert not caplog.text


def test_each_address_gets_its_own_certificate_and_keeps_it(folder):
    first = SelfMadeCertificates(folder).fingerprint(CAMP)
    again = SelfMadeCertificates(folder)
    assert again.fingerprint("10.0.0.7") != first
    assert again.fingerprint(CAMP) == first
    made = x509.load_pem_x509_certificate((folder / "10.0.0.7.pem").read_bytes())
    hosts = made.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    assert hosts.get_values_for_type(x509.IPAddress) == [ip_address("10.0.0.7")]
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)


@pytest.mark.parametrize("days_ago", [LIFE.days - 3, -100, None])
def test_one_that_runs_out_or_lies_ahead_or_is_damaged_is_made_anew(folder, days_ago):
    folder.mkdir()
    old = make_certificate(CAMP, datetime.now(UTC) - timedelta(days=days_ago or 0))
    old = old if days_ago else old[:-80]
    (folder / f"{CAMP}.pem").write_bytes(old)
    SelfMadeCertificates(folder).context_for(CAMP)
    assert (folder / f"{CAMP}.pem").read_bytes()[:400] != old[:400]


def test_a_new_address_on_a_full_disk_is_still_served(folder):
    certificates = SelfMadeCertificates(folder)
    with full_disk():
        assert certificates.context_for(CAMP) is certificates.context_for("127.0.0.1")
    assert list(files_in(folder)) == ["127.0.0.1.pem"]


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("own.pem", "other.pem"):
        (tmp_path / name).write_bytes(make_certificate("127.0.0.1", datetime.now(UTC)))
    key = serialization.load_pem_private_key((tmp_path / "own.pem").read_bytes(), None)
    locked = serialization.BestAvailableEncryption(b"word")
    (tmp_path / "locked.pem").write_bytes(
        key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, locked)
    )
    return tmp_path / "own.pem"


def test_the_masters_own_certificate_is_served(own):
    table = Table()
    with running(Site(table).app, OwnCertificate(own, own)) as server:
        assert server.caller(table.token("Owl"), own).get().status == 200


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--cert own.pem --key own.pem", "together"),
        ("--tls --cert own.pem", "together"),
        ("--tls --cert own.pem --key other.pem", "other.pem is not the PEM key of own.pem"),
        ("--tls --cert own.pem --key locked.pem", "locked.pem has a password"),
        ("--tls --cert locked.pem --key own.pem", "locked.pem is not a certificate"),
        ("--tls --cert none.pem --key own.pem", "does not exist"),
    ],
)
def test_a_certificate_that_cannot_be_used_is_named(own, flags, cause):
    result = CliRunner().invoke(main, ["serve", "camp.game", *flags.split()])
    assert result.exit_code == 2
    assert cause in result.stderr


def page(site, path):
    return site.page("master", f"https://127.0.0.1:8000{path}")


@pytest.mark.slow
def test_cards_lead_to_https_and_set_up_explains_the_warning(folder, monkeypatch):
    plug_in(monkeypatch, wlan0=CAMP)
    site, certificates = Site(Table()), SelfMadeCertificates(folder)
    site.app.config.update(LAN=True)
    assert "--tls" in site.page("master", "/master/setup")
    site.app.config.update(TLS=certificates)
    assert certificates.fingerprint(CAMP) in page(site, "/master/setup")
    assert f"<b>https://<wbr>{CAMP}:8000</b>" in page(site, "/master/cards")
    assert "will warn you" in page(site, "/master/cards")
    assert "<b>https://<wbr>camp.lan:8000</b>" in page(site, "/master/cards?address=camp.lan:8000")


@pytest.mark.slow
def test_cards_carry_the_name_in_the_masters_own_certificate(own, monkeypatch):
    plug_in(monkeypatch, wlan0=CAMP)
    site, certificate = Site(Table()), OwnCertificate(own, own)
    assert certificate.names == ["localhost"]
    certificate.names.append("camp.example.org")
    site.app.config.update(LAN=True, TLS=certificate)
    assert "<b>https://<wbr>camp.example.org:8000</b>" in page(site, "/master/cards")
    assert "warn" not in page(site, "/master/cards") + page(site, "/master/setup")


def test_masters_are_told_two_days_before_phones_are_warned_again(folder):
    site = Site(Table())
    table, accepted = site.table, moscow(START)

    def visit(name, days, origin="https://localhost"):
        table.at(accepted + timedelta(days=days))
        # As after a restart.
        site.app.config.update(TLS=SelfMadeCertificates(folder))
        return site.client(name).get("/", base_url=origin, follow_redirects=True).text

    def notice(days):
        found = re.search("From (.*), Chrome will warn again on (.*) that", visit("master", days))
        return found and found.groups()

    for name, days in (("Owl", 0), ("Fox", 0.5), ("Owl", 3)):
        visit(name, days)
    visit("Hare", 0, "http://localhost")
    assert notice(4.9) is None
    assert notice(5.1) == (f"{accepted + timedelta(days=7):%a %d %b, %H:%M}", "1 phone")
    assert notice(6)[1] == "2 phones"
    assert "warn again" not in visit("Owl", 7.1)
    assert notice(7.2)[1] == "1 phone"
    assert notice(7.6) is None


def test_a_damaged_or_unwritable_record_of_acceptances_stops_nothing(tmp_path):
    now, path = datetime.now(UTC), tmp_path / "accepted.json"
    path.write_text("{")
    for acceptances in (Acceptances(path), Acceptances(tmp_path / "gone" / "accepted.json")):
        acceptances.note("owl", now)
        assert acceptances.lapsing(now, now + REMEMBERED) == [now + timedelta(days=7)]
