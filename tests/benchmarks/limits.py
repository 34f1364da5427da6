"""Does each stated limit hold, within a cap on memory and time? `python -m tests.benchmarks.limits`

Each row gets a fresh server, is sent the most that is allowed, and then a little more.
"""

import json
import math
import sys
import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from PIL import Image
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from engine.actions.field_types import MAX_TEXT_LENGTH
from engine.game import Game
from engine.rules.people import MAX_PEOPLE
from geo.base.names import MAX_NAME_LENGTH
from geo.photo import MAX_PIXELS
from geo.plan import MAX_FEATURES, MAX_PLAN_VERTICES
from geo.readers.source import MAX_FILE_BYTES
from geo.shapes import MAX_VERTICES
from tests.benchmarks.load import peak_mb
from tests.support.served import serve
from tests.support.table import MIDWEEK, Table
from web.http.limits import BODY_BYTES, COMMAND_BYTES

CAP_MB = 1500
CAP_S = 30
LISTED = 24


def cap_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (CAP_MB * 10**6,) * 2)


def circle(corners, lon=48.9, lat=55.9, radius=1e-4):
    """A polygon of that many positions, counting the one that closes it."""
    angles = (math.tau * n / (corners - 1) for n in range(corners - 1))
    ring = [[lon + radius * math.cos(a), lat + radius * math.sin(a)] for a in angles]
    return {"type": "Polygon", "coordinates": [[*ring, ring[0]]]}


def command(do, **fields):
    return "/api/v1/commands", json.dumps({"do": do, **fields}).encode(), "application/json"


def plan(buildings, corners):
    each, extra = divmod(corners, buildings)
    features = [
        {
            "type": "Feature",
            "properties": {"name": f"House {n}"},
            "geometry": circle(each + (n < extra), 48.89 + n % 50 / 3e3, 55.89 + n / 15e4),
        }
        for n in range(buildings)
    ]
    return command("set_camp", plan={"type": "FeatureCollection", "features": features})


def padded(request, size):
    path, body, kind = request
    return path, body.ljust(size), kind


def emptiness(size):
    """The JSON that takes the most memory for its size."""
    return "/api/v1/commands", b'{"do":"wait","x":[' + b"{}," * (size // 3 - 8) + b"{}]}", ""


def upload(path, field, name, data, **fields):
    boundary, body = encode_multipart({field: FileStorage(BytesIO(data), name), **fields})
    return path, body, f"multipart/form-data; boundary={boundary}"


def photo(pixels):
    data, width = BytesIO(), math.isqrt(MAX_PIXELS)
    Image.new("RGB", (width, -(-pixels // width)), "green").save(data, "PNG")
    return upload("/master/photo", "photo", "plan.png", data.getvalue())


def table_of_people(size):
    rows = "".join(f"Child {n},House 1,{'x' * 5000}\n" for n in range(MAX_PEOPLE - LISTED))
    data = f"name,home,remark\n{rows}".encode().ljust(size, b"\n")
    return upload("/master/files", "file", "people.csv", data, what="people")


# The sender, the limit, and the request of a given size.
LIMITS = {
    "letters in a name": ("Owl", MAX_NAME_LENGTH, lambda n: command("accuse", name="ы" * n)),
    "letters in a text": (
        "Owl",
        MAX_TEXT_LENGTH,
        lambda n: command("write_to_masters", text="🦉" * n),
    ),
    "bytes from a player": ("Owl", BODY_BYTES, lambda n: padded(command("accuse", name="Bee"), n)),
    "bytes in a command": ("master", COMMAND_BYTES, lambda n: padded(command("wait"), n)),
    "people on the list": (
        "master",
        MAX_PEOPLE,
        lambda n: command(
            "add_people",
            people=[{"name": f"Child {i}", "home": "House 1"} for i in range(n - LISTED)],
        ),
    ),
    "corners of a home": (
        "master",
        MAX_VERTICES,
        lambda n: command("report_home", home=circle(n), **{"as": "Owl"}),
    ),
    "shapes in a plan": ("master", MAX_FEATURES, lambda n: plan(n, 5 * n)),
    "corners in a plan": ("master", MAX_PLAN_VERTICES, lambda n: plan(MAX_FEATURES, n)),
    "bytes in a file": ("master", MAX_FILE_BYTES, table_of_people),
    "pixels in a photo": ("master", MAX_PIXELS, photo),
}


def send(caller, path, body, kind):
    reply = caller.ask("POST", path, body, Content_Type=kind, Accept="application/json")
    if reply.status == 303:
        reply = caller.get(reply.headers["Location"])
    # An upload is refused on the page that previews it.
    return reply._replace(status=400) if b'id="problems"' in reply.body else reply


def try_limit(path, title):
    """Fails if the limit does not hold. Gives the slowest request's seconds, and the peak MB."""
    name, most, request = LIMITS[title]
    table = Table(path)
    table.game.close()
    with serve(path, MIDWEEK, before=cap_memory) as server:
        sender, master = server.caller(table.token(name)), server.caller(table.token("master"))
        times = []

        def status_of(ask, *arguments):
            start = time.perf_counter()
            status = ask(*arguments).status
            times.append(time.perf_counter() - start)
            return status

        assert 400 <= status_of(send, sender, *request(most + 1)) < 500, f"{title}: one too many"
        assert status_of(send, sender, *request(most)) < 400, f"{title}: as many as allowed"
        if most in (BODY_BYTES, COMMAND_BYTES):
            assert status_of(send, sender, *emptiness(most)) == 400
        for page in (
            "/api/v1/view",
            "/master/map",
            "/map.js",
            "/master/players",
            "/master/journal",
        ):
            assert status_of(master.get, page) == 200, f"{title}: {page}"
        peak = peak_mb(psutil.Process(server.process.pid))
    Game.read(path).close()
    return max(times), peak


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for number, title in enumerate(sys.argv[1:] or LIMITS):
            seconds, peak = try_limit(Path(folder) / f"{number}.game", title)
            print(f"{LIMITS[title][1]:>12,} {title:22} {seconds:6.2f} s {peak:6.0f} MB", flush=True)
            assert seconds < CAP_S, f"{title}: too slow"
