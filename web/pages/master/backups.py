"""Masters' download of the whole game."""

from io import BytesIO

from flask import Response, send_file

from engine.storage.backups import stamp
from web.http.audience import MASTERS, Pages
from web.http.visit import visit

pages = Pages("backups", MASTERS, "/master")


@pages.get("/backup")
def download() -> Response:
    return send_file(
        BytesIO(visit().game.backup()),
        "application/vnd.sqlite3",
        as_attachment=True,
        download_name=f"backup_{stamp(visit().moment)}.game",
        conditional=False,
    )
