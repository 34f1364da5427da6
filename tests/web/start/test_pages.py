"""The start page, through Flask's client. The games that it opens are really served."""

import socket
import sqlite3
import ssl
from contextlib import closing
from html import unescape
from urllib.parse import urlsplit
from urllib.request import HTTPSHandler, ProxyHandler, Request, build_opener

import pytest
from werkzeug.test import Client

from engine.game import Game
from engine.viewers import MASTER
from tests.support.start import host_in, saved_game
from tests.support.table import Table
from web.start.disks import OwnFolders
from web.start.gate import SecretGate
from web.start.pages import start_app
from web.ui.preferences import in_the_visitors_language

ORIGIN = "http://127.0.0.1:4321"
HERE = {"REMOTE_ADDR": "127.0.0.1"}


class Master:
    def __init__(self, folder):
        self.folder = folder
        self.start()

    def start(self):
        self.host = host_in(self.folder)
        self.gate = SecretGate(start_app(self.host), 4321)
        self.client = Client(in_the_visitors_language(self.gate))

    def ask(self, link, environ_base=HERE, **options):
        return self.client.open(
            link.removeprefix(ORIGIN), ORIGIN, environ_base=environ_base, **options
        )

    def page(self, path="", **query):
        return unescape(self.ask(self.gate.link + path, query_string=query).text)

    def press(self, button, status=303, language="en", **fields):
        fields = {name: str(value) for name, value in fields.items()}
        headers = {"Origin": ORIGIN, "Accept-Language": language}
        reply = self.ask(self.gate.link + button, method="POST", data=fields, headers=headers)
        assert reply.status_code == status, reply.text
        return unescape(reply.text)

    def in_game(self, path):
        """A page of the open game, from its own server."""
        link = urlsplit(self.ask(f"{self.gate.link}enter").location)
        trust = ssl.create_default_context()
        trust.check_hostname, trust.verify_mode = False, ssl.CERT_NONE
        bearer = {"Authorization": f"Bearer {link.path.removeprefix('/k/')}"}
        asking = Request(f"{link.scheme}://{link.netloc}{path}", headers=bearer)
        with build_opener(ProxyHandler({}), HTTPSHandler(context=trust)).open(asking) as reply:
            return unescape(reply.read().decode())

    @property
    def game(self):
        return self.host.opened.serving.game


@pytest.fixture
def master(tmp_path):
    master = Master(tmp_path)
    yield master
    master.host.stop()


@pytest.fixture
def path(tmp_path):
    return saved_game(tmp_path, table=Table(lines=[]).do("master", "create_game", **NEXT_YEAR))


NEXT_YEAR = {"starts": "2040-06-23", "timezone": "Europe/Moscow"}


@pytest.mark.parametrize(
    "options",
    [
        {"environ_base": {"REMOTE_ADDR": "192.168.1.7"}},
        {"headers": {"Host": "camp.example:4321"}},
        {"headers": {"Origin": "http://127.0.0.1:8000"}},
        {"headers": {"Origin": "null"}},
        {"headers": {"X-Forwarded-For": "192.168.1.7"}},
    ],
)
def test_even_the_secret_link_works_only_from_this_machines_own_page(master, options):
    assert master.ask(master.gate.link).status_code == 200
    for link, method in ((master.gate.link, "GET"), (f"{master.gate.link}stop", "POST")):
        reply = master.ask(link, method=method, **options)
        assert (reply.status_code, reply.text) == (404, "")
    assert not master.host.stopped.is_set()


def test_no_route_answers_without_the_secret_and_no_cookie_holds_it(master):
    assert "Set-Cookie" not in master.ask(master.gate.link).headers
    rules = list(start_app(master.host).url_map.iter_rules())
    assert len(rules) > 15
    for path in (*(rule.rule for rule in rules), "/ticket"):
        for prefix, method in (("", "GET"), ("", "POST"), ("/wrong", "POST"), ("/é", "GET")):
            assert master.ask(ORIGIN + prefix + path, method=method).status_code == 404


def test_the_link_that_a_browser_is_started_with_works_once(master):
    ticket = master.gate.ticket()
    assert master.ask(ticket).location == master.gate.link
    assert master.ask(ticket).status_code == 404


def test_a_new_game_needs_only_a_name_and_is_recent_at_the_next_start(master, tmp_path):
    master.press("new-game", name=" Заря: 1/2 & <b> ")
    path = tmp_path / "games" / "Заря- 1-2 & -b-.game"
    assert "A new Great Game" in master.in_game("/")
    assert "has stopped" in master.press("stop", 200)
    assert [it.name for it in path.parent.iterdir()] == [path.name]
    master.start()
    assert f'name="game" value="{path}"' in master.page()


@pytest.mark.parametrize("name", ["Pines", "..", "nul", "x" * 61])
def test_a_name_that_is_taken_or_unfit_is_refused_and_kept_in_the_form(master, path, name):
    assert f'name="name" value="{name}"' in master.press("new-game", 409, name=name)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.slow
@pytest.mark.parametrize(("phones", "advice"), [("http", "choose HTTPS"), ("https", "warning")])
def test_phones_come_in_at_the_same_address_next_time(master, path, monkeypatch, phones, advice):
    def origins(port, scheme="http"):
        return [f"{scheme}://192.168.1.20:{port}"]

    monkeypatch.setattr("web.server.address.lan_origins", origins)
    master.press("open-game", game=path)
    assert "“Let phones in” on the start page" in master.in_game("/master/cards")
    master.press("let-in", game=path, phones=phones)
    [address] = origins(master.host.opened.known.port, phones)
    master.press("stop", 200)
    master.start()
    master.press("open-game", game=path)
    assert f"<title>{address}</title>" in master.page()
    cards = master.in_game("/master/cards")
    assert (address in cards, advice in cards, "--tls" in cards) == (True, True, False)
    master.press("let-in", game=path, phones="off")
    assert address not in master.page()
    assert f'value="{phones}" checked' in master.page()


@pytest.mark.slow
def test_a_busy_port_is_told_and_never_changed_unasked(master, path):
    master.press("open-game", game=path)
    port = master.host.opened.known.port
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy = other.getsockname()[1]
        told = master.press("let-in", 409, game=path, phones="http", port=busy)
        assert f"using port {busy}" in told
        assert "Set-up" in master.in_game("/master/setup")
    master.press("close-game", game=path)
    with socket.create_server(("127.0.0.1", port)):
        told = master.press("open-game", 409, "ru", game=path)
        assert f"Порт {port} занят" in told
        assert "/open-game" in told.partition('name="port"')[0]
        spare = told.partition('name="port" value="')[2].partition('"')[0]
        master.press("open-game", game=path, port=spare)
    assert master.host.opened.known.port == int(spare) != port


def test_a_file_that_cannot_be_opened_is_told_of_in_the_readers_language(master, path):
    with Game.open(path):
        assert "Another program is running" in master.press("open-game", 409, game=path)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")
    assert "newer Great Game" in master.press("open-game", 409, game=path)
    path.write_bytes(Table().game.backup()[:9000])
    assert "поврежд" in master.press("open-game", 409, "ru", game=path)
    path.unlink()
    assert "no game file" in master.press("open-game", 409, game=path)
    assert not path.exists()


def test_a_stale_page_cannot_act_on_another_game(master, path, tmp_path):
    other = saved_game(tmp_path, "Oaks")
    master.press("open-game", game=path)
    master.press("open-game", game=path)
    assert "Close it first" in master.press("open-game", 409, game=other)
    for button in ("close-game", "let-in", "rehearse", "back-up-to"):
        assert "not open any more" in master.press(button, 409, game=other, phones="http")
    assert master.host.opened.known.phones == "off"


@pytest.mark.slow
def test_backups_go_to_a_stick_and_another_laptop_restores_one(master, path, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    master.press("open-game", game=path)
    assert "put the stick back" in master.press("back-up-to", 409, game=path, place=stick / "no")
    assert "Keep backups here" in master.page("choose/stick", **{"in": stick})
    master.press("back-up-to", game=path, place=stick)
    assert len(list(stick.glob("Pines.game.backups/*.game"))) == 1
    master.game.submit(MASTER, {"do": "announce", "text": "At dusk"})
    links = master.game.links.of
    master.press("stop", 200)
    master.start()
    assert master.host.known.find(path).backups == stick / "Pines.game.backups"

    master.folder = tmp_path / "another"
    master.folder.mkdir()
    master.start()
    last = max(stick.glob("*/*.game"))
    before = last.read_bytes()
    assert f'value="{last}"' in master.page("choose/game", **{"in": last.parent})
    master.press("open-game", game=last)
    assert master.host.opened is None
    assert "what it lacks is not known" in master.page("restoring", backup=last)
    master.press("restore", backup=last)
    assert master.host.opened.known.path == master.folder / "games" / "Pines.game"
    assert (master.game.links.of, last.read_bytes()) == (links, before)
    assert "At dusk" in master.in_game("/master/journal")


@pytest.mark.slow
def test_a_running_game_goes_back_to_a_backup_and_forward_again(master, path, tmp_path):
    (early := tmp_path / "early.game").write_bytes(path.read_bytes())
    (bad := tmp_path / "bad.game").write_text("not a game")
    master.press("open-game", game=path)
    master.game.submit(MASTER, {"do": "announce", "text": "At dusk"})
    master.press("restore", 409, game=path, backup=bad)
    assert "At dusk" in master.in_game("/master/journal")
    told = master.page("restoring", game=path, backup=early)
    assert ("Actions that it lacks: 1." in told, "At dusk" in told) == (True, True)
    master.press("restore", game=path, backup=early)
    assert "The game was restored" in master.in_game("/api/v1/view")
    assert "At dusk" not in master.in_game("/master/journal")
    assert f'{path.name}.replaced-1"' in master.page("backups")
    actions = sum(row.meta.by != "clock" for row in master.game.look().journal.rows)
    assert f"Actions: {actions + 1}. The last:" in master.page("backups")
    master.press("restore", game=path, backup=f"{path}.replaced-1")
    assert "At dusk" in master.in_game("/master/journal")


@pytest.mark.slow
def test_another_laptop_keeps_the_port_and_says_that_the_address_has_changed(
    master, path, tmp_path, monkeypatch
):
    def on_network(host):
        monkeypatch.setattr("web.start.host.phones_origins", lambda port, _tls: [f"{host}:{port}"])

    on_network("http://192.168.0.2")
    master.press("open-game", game=path)
    master.press("let-in", game=path, phones="http")
    port = master.host.opened.known.port
    assert "has changed" not in master.page()
    master.press("stop", 200)

    on_network("http://192.168.0.3")
    master.folder = tmp_path / "another"
    master.folder.mkdir()
    master.start()
    master.press("open-game", game=path)
    master.press("let-in", game=path, phones="http")
    assert master.host.opened.known.port == port
    assert f"it was http://192.168.0.2:{port}." in master.page()
    master.press("cards-reprinted", game=path)
    assert "has changed" not in master.page()


def test_the_backups_folder_opens_in_the_file_manager(master, path, monkeypatch):
    shown = []
    monkeypatch.setattr("subprocess.Popen", lambda command: shown.append(command[-1]))
    monkeypatch.setattr("os.startfile", shown.append, raising=False)
    master.press("open-game", game=path)
    master.host.opened.backups.tend(0)
    master.press("show-backups")
    assert shown == [path.with_name("Pines.game.backups")]


def test_a_new_season_opens_in_place_of_the_old_game(master, tmp_path):
    path = saved_game(tmp_path)
    master.press("open-game", game=path)
    plan = master.game.look().state.camp
    told = master.press("new-season", 409, game=path, name="Next", starts="2003-06-23T10:00")
    assert ("is past" in told, 'value="2003-06-23T10:00"' in told) == (True, True)
    master.press("new-season", game=path, name="Next", starts="2040-06-23T10:00")
    state = master.game.look().state
    assert (len(state.camp.features), state.names) == (len(plan.features), {})
    assert [it.stem for it in master.host.recent()] == ["Next", "Pines"]


@pytest.mark.parametrize("text", [b"", b"\xff", b"{}", b'[{"file": "x", "port": -1}]'])
def test_a_damaged_memory_shuts_nobody_out(master, path, tmp_path, text):
    (tmp_path / "private" / "games.json").write_bytes(text)
    master.start()
    assert master.host.recent() == [path]


def test_bad_input_is_told_on_the_page(master, path):
    for fields in ({}, {"game": "a.game"}, {"game": "/a\0"}, {"game": path, "port": 70000}):
        assert "cannot be read" in master.press("open-game", 400, **fields)
    for folder in (path, path.parent / "none", "\0"):
        assert "cannot be read" in master.page("choose/game", **{"in": folder})


def test_a_damaged_game_that_was_never_opened_here_is_offered_its_backups(master, path):
    (backup := path.with_name("Pines.game.backups") / "00001.game").parent.mkdir()
    path.rename(backup)
    path.write_text("damaged")
    assert f'{backup.name}"' in master.page("backups")
    master.press("restore", game=path, backup=backup)
    assert master.game.look().state.made_with


@pytest.mark.parametrize(
    ("documents", "parent"), [("Документы", "Документы"), ("OneDrive - School/Documents", "")]
)
def test_new_games_go_under_documents_unless_onedrive_syncs_it(
    monkeypatch, tmp_path, documents, parent
):
    monkeypatch.delenv("GREATGAME_HOME", raising=False)
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / documents)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    assert OwnFolders.find().games == tmp_path / parent / "Great Game camps"


def test_new_games_stay_out_of_documents_that_icloud_syncs(monkeypatch, tmp_path):
    monkeypatch.delenv("GREATGAME_HOME", raising=False)
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "Documents")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    (tmp_path / "Library/Mobile Documents/com~apple~CloudDocs/Documents").mkdir(parents=True)
    assert OwnFolders.find().games == tmp_path / "Great Game camps"


def test_a_game_that_needs_its_log_says_so_to_the_last_page(master, path):
    path.with_name("Pines.game-wal").write_text("The last actions")
    assert "copy the two together" in master.page()
    assert "copy the two together" in master.press("stop", 200)


@pytest.mark.slow
def test_the_open_game_loses_one_person_and_is_then_erased_but_for_its_plan(master, tmp_path):
    path = tmp_path / "camp.game"
    Table(path).game.close()
    master.press("open-game", game=path)
    assert "The Game is over. Once" in master.page()
    assert "is not one person" in master.page("erasing", game=path, person="Nobody")
    assert "Heron becomes “Person 1”" in master.page("erasing", game=path, person="heron")
    assert "Erased." in master.press("erase", 200, game=path, person="Heron")
    assert "Person 1" in master.in_game("/master/players")
    assert str(path) in master.page("erasing", game=path, whole=1)
    master.press("erase", 409, game=path, keep="con")
    assert master.host.opened
    master.press("erase", 200, game=path, keep="Next")
    assert list(tmp_path.glob("camp*")) == []
    (kept,) = master.host.games()
    with Game.read(kept.path) as game:
        assert (game.look().state.names, game.look().state.camp.has_boundary) == ({}, True)
    master.press("erase", 409, game=path)
