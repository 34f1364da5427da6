"""Finding every page of a site: from its url map, and then from the links on the pages."""

import re
from html import unescape
from io import BytesIO
from zipfile import ZipFile

from engine.journal.notebook_topics import NOTEBOOK_TOPICS
from engine.journal.topics import MASTERS_TOPICS, PLAYERS_TOPICS


def path_of(site, rule):
    """A path for a rule of the url map, with arguments that name things which exist."""
    table = site.table
    arguments = {
        "action": table.state.pair_of(table.viewer("Fox").id).id,
        "ending": "geojson",
        "filename": "site.css",
        "holder": table.viewer("Fox").id,
        "key": "unknown",
        "part": "gathering",
        "reader": "newcomer",
        "token": "unknown",
        "verb": "wait",
        "who": table.viewer("Fox").id,
    }
    return rule.build({name: arguments.get(name, "1") for name in rule.arguments})[1]


def _workbook(data):
    with ZipFile(BytesIO(data)) as book:
        parts = (book.read(name) for name in book.namelist() if name != "docProps/core.xml")
        return b"".join(parts).decode()


def told(reply):
    """All that a reply tells: its status, its headers and its body."""
    with reply:
        # A file's Date is the real time. The view's is the game's, and is compared.
        dated = reply.request.path.startswith("/api/")
        is_workbook = reply.mimetype.endswith("spreadsheetml.sheet")
        # A workbook holds the real time too, which its length and its digest follow.
        varying = ["Date"] * (not dated) + ["Content-Length", "ETag"] * is_workbook
        headers = sorted(header for header in reply.headers if header[0] not in varying)
        return {
            "status": reply.status_code,
            "body": _workbook(reply.data) if is_workbook else reply.data.decode(errors="replace"),
            "headers": headers,
        }


def in_short(path):
    """Headers by which a masters' route says that it is missing without drawing a whole page."""
    return {"Accept": "application/json"} if path.startswith("/master/") else {}


def crawl(site, name, *, masters_too=True, **headers):
    """What this viewer is told by every GET route and every local link, by path.

    Without `masters_too`, he tries the masters' routes and topics only where a link leads there.
    """
    client, pages = site.client(name), {}
    queue = [path_of(site, rule) for rule in site.app.url_map.iter_rules() if "GET" in rule.methods]
    topics = [*PLAYERS_TOPICS, *NOTEBOOK_TOPICS]
    if masters_too:
        topics += [*MASTERS_TOPICS, *(f"{it}Raven" for it in MASTERS_TOPICS if ":" in it)]
    else:
        queue = [it for it in queue if not it.startswith("/master/")]
    queue += [f"/api/v1/versions?of={topic}" for topic in topics]
    while queue:
        if (path := queue.pop()) not in pages:
            pages[path] = told(reply := client.get(path, headers=headers | in_short(path)))
            if reply.mimetype == "text/html":
                links = re.findall(
                    r'(?:href|src|data-\w+)="(/(?!static/)[^"#]*)', pages[path]["body"]
                )
                queue += map(unescape, links)
    return pages
