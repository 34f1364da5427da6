"""Runs the Windows zip under Wine, as a master would. `python -m tests.wine ZIP`

Wine is not Windows: this shows that the zip is whole and that the Windows code paths run.
"""

import json
import os
import shutil
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import date, timedelta
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, Request, build_opener, urlopen

from openpyxl import load_workbook
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.support.dormitories import CALCULATOR, DORMITORIES
from tests.support.forms import Page
from tests.support.paths import SAMPLES
from tests.support.photos import pdf_of, plan_picture
from tests.support.served import ServerProcess
from tests.support.table import EVE, MIDWEEK, SET_UP

# Under Wine, Python cannot start with its output going straight to a file.
PIPED = ["sh", "-c", ': | "$@" 2>&1 | cat', "sh"]


def on_z(path):
    """Wine shows the whole machine as its drive Z."""
    return "Z:" + str(path).replace("/", "\\")


def add_random_numbers(folder):
    """cryptography asks a DLL that Windows 10 has and Wine 8 lacks. This one only forwards."""
    exports = folder / "bcryptprimitives.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    link = ["ld", "-m", "i386pep", "--shared", "--entry", "0"]
    subprocess.run([*link, "-o", exports.with_suffix(".dll"), exports], check=True)


class Laptop:
    """A fresh Wine, with the zip unpacked in a folder whose name has spaces and Cyrillic."""

    def __init__(self, archive, scratch):
        os.environ.update(
            WINEPREFIX=str(scratch / "wine"),
            WINEDEBUG="-all",
            # Python's own C runtime, no debugger, and no offer to download Mono or Gecko.
            WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe,mscoree,mshtml=d",
            LANG="C.UTF-8",
            # Or Wine's Documents would be the real one.
            HOME=str(scratch),
        )
        self.scratch, self.documents = scratch, scratch / "Мои документы"
        shutil.unpack_archive(archive, self.documents)
        folder = self.documents / "Great Game"
        # Wine 8 lacks a function that it calls, and Python does without it.
        (folder / "python/DLLs/_wmi.pyd").unlink(missing_ok=True)
        add_random_numbers(folder / "python")
        self.launcher = ["wine", "cmd", "/c", "call", on_z(folder / "Great Game.bat")]
        self.game = on_z(self.documents / "лагерь.game")

    def run(self, *arguments, fails=False):
        done = subprocess.run(
            [*self.launcher, *map(str, arguments)], capture_output=True, text=True, timeout=300
        )
        # Wine's `call` turns every other exit code into 1.
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return done.stderr if fails else done.stdout

    @contextmanager
    def serving(self, *arguments):
        with ServerProcess(*PIPED, *self.launcher, *arguments) as server, power_cut():
            yield server

    @contextmanager
    def start_page(self):
        """Gives its link."""
        command = [*PIPED, *self.launcher, "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program, power_cut():
            yield next(line for line in program.stdout if "http://" in line).split()[-1]


@contextmanager
def power_cut():
    """Ends everything in this Wine with the block."""
    try:
        yield
    finally:
        subprocess.run(["wineserver", "--kill"], check=False)
        subprocess.run(["wineserver", "--wait"], check=False)


def set_up(laptop):
    script = laptop.documents / "script.jsonl"
    script.write_text(SET_UP[0], encoding="utf-8")
    laptop.run("replay", on_z(script), "--into", laptop.game)
    for name in ("plan.geojson", "list.xlsx", "pairs.xlsx"):
        rooms = ["--rooms"] * (name == "list.xlsx")
        laptop.run("load", laptop.game, on_z(DORMITORIES / name), "--now", EVE, *rooms)
    links = json.loads(laptop.run("links", laptop.game, "--json"))
    assert len(links["players"]) == 20
    return links["master"], links["players"][CALCULATOR]


def open_links(caller, path):
    """Opens a page, and each tab and other local link on it."""
    page = caller.get(path)
    assert page.status == 200, path
    links = {to.partition("#")[0] for to, _words in Page(None, page.body.decode()).links if to}
    local = sorted(to for to in links if to.startswith("/"))
    assert len(local) > 3, path
    for to in local:
        assert caller.get(to).status < 400, to


def upload(master, path, field, name, data, **fields):
    """Gives the page that it leads to."""
    boundary, body = encode_multipart(fields | {field: FileStorage(BytesIO(data), name)})
    sent = master.ask("POST", path, body, Content_Type=f"multipart/form-data; boundary={boundary}")
    assert sent.status == 303, sent.body.decode().partition("<main")[2][:1000]
    return master.get(sent.headers["Location"]).body.decode()


def read_files(master):
    """Each needs DLLs of its own: GDAL's, libheif's and PDFium's."""
    geopackage = master.get("/master/export/gpkg").body
    assert "Корпус 1" in upload(master, "/master/files", "file", "план.gpkg", geopackage)

    heic, photos = (SAMPLES / "plans/sideways.heic").read_bytes(), set()
    for name, data in {"план.heic": heic, "план.pdf": pdf_of(plan_picture())}.items():
        form = Page(None, master.get("/master/photo").body.decode()).form("/master/photo")
        upload(master, "/master/photo", "photo", name, data, **form.fields)
        photos.add(master.get("/master/photo/original.webp").body)
    assert [photo[8:12] for photo in photos] == [b"WEBP", b"WEBP"]


def play(laptop, server, master, player):
    for path in ("/master/map", "/master/setup"):
        open_links(master, path)
    open_links(player, "/notebook")
    assert master.get("/master/cards").status == 200
    assert load_workbook(BytesIO(master.get("/master/export/xlsx").body)).sheetnames
    assert "javascript" in player.get("/static/modules/forms.js").headers["Content-Type"]

    player.send("GET", "/api/v1/view", Prefer="wait=30", If_None_Match=player.get().headers["ETag"])
    assert master.do("announce", text="Ужин в семь").status == 200
    assert player.reply().json["letters"][-1]["text"] == "Ужин в семь"

    other = on_z(laptop.documents / "other.game")
    assert str(server.port) in laptop.run("serve", other, "--port", server.port, fails=True)
    assert "Another program" in laptop.run("serve", laptop.game, "--port", 0, fails=True)
    laptop.run("backup", laptop.game, on_z(laptop.documents / "copy.game"))


def forecast(master):
    assert master.ask("POST", "/master/formulas").status < 400
    for _try in range(600):
        if b"/master/formulas/apply" in master.get("/master/formulas").body:
            return
        time.sleep(1)
    raise AssertionError("The forecast's process gave no result.")


def over_https(server, token):
    trust = ssl.create_default_context()
    trust.check_hostname, trust.verify_mode = False, ssl.CERT_NONE
    address = f"https://127.0.0.1:{server.port}/api/v1/view"
    request = Request(address, headers={"Authorization": f"Bearer {token}"})
    with urlopen(request, context=trust, timeout=60) as reply:
        assert json.load(reply)["letters"][-1]["text"] == "Ужин в семь"


def from_the_start_page(laptop, link):
    browser = build_opener(HTTPCookieProcessor())

    def send(address, fields):
        try:
            with browser.open(address, urlencode(fields).encode(), timeout=120) as reply:
                return reply.url, reply.read().decode()
        except HTTPError as error:
            raise AssertionError(error.read().decode().partition("<main")[2][:1000]) from None

    def press(button, **fields):
        return send(link + button, fields)[1]

    assert link in laptop.run("--no-browser"), "a second start must find the first"
    assert "C:" in browser.open(f"{link}choose/stick").read().decode()
    assert "лагерь" in press("open-game", game=laptop.game)
    assert "/master/players" in browser.open(f"{link}enter").read().decode()
    assert "Rehearsal" in press("rehearse", game=laptop.game)
    press("close-game", game=laptop.game)

    address, questions = send(f"{link}new-game", {"name": "Смена 2"})
    form = next(it for it in Page(None, questions).forms.values() if it.url == "/master/setup")
    first, last = (date.today() + timedelta(days) for days in (2, 8))  # noqa: DTZ011 (the laptop's)
    answers = {"first_day": first, "last_day": last, "timezone": "Europe/Moscow"}
    address, _page = send(urljoin(address, form.url), form.fields | answers)
    assert address.endswith("/master/files"), address
    assert list(laptop.scratch.glob("wine/drive_c/users/*/Documents/*/Смена 2.game"))
    press("stop")


def main(archive):
    with TemporaryDirectory() as scratch:
        laptop = Laptop(archive, Path(scratch))
        master, player = set_up(laptop)
        print("A game is made from the dormitory sample's files.", flush=True)
        with laptop.serving("serve", laptop.game, "--now", MIDWEEK) as server:
            play(laptop, server, server.caller(master), server.caller(player))
            print("It shows its tabs, pushes news, and refuses a second server.", flush=True)
            read_files(server.caller(master))
            print("It writes a GeoPackage, and reads that, a HEIC photo and a PDF.", flush=True)
            forecast(server.caller(master))
            print("The forecast runs in a process of its own.", flush=True)
        with laptop.serving("serve", laptop.game, "--now", MIDWEEK, "--tls") as server:
            over_https(server, player)
            print("After a kill it is whole, and is served over HTTPS.", flush=True)
        with laptop.start_page() as link:
            from_the_start_page(laptop, link)
            print("The start page opens it, rehearses it, and sets up another.", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
