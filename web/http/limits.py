"""Refuses a request whose body is too large, or whose sender is over a rate limit."""

from io import BytesIO
from time import thread_time
from typing import IO

from flask import Request, Response, abort, after_this_request, request

from web.http.allowances import ALL_MASTERS
from web.http.services import services
from web.http.visit import Visit

UPLOAD_BYTES = 32 * 2**20
COMMAND_BYTES = 8 * 2**20
"""A master's, when it is not a file. Decoded, JSON may take 25 times its size."""
BODY_BYTES = 128 * 2**10
ROW_BYTES = 2 * 2**10


class InMemoryRequest(Request):
    """Werkzeug would spool an upload to a temporary file, which a full disk refuses."""

    # Werkzeug documents this method for overriding, despite its name.
    def _get_file_stream(self, *_args: object, **_options: object) -> IO[bytes]:
        return BytesIO()


def most_bytes(here: Visit | None, *, is_upload: bool) -> int:
    if here and here.sender.kind == "master":
        return UPLOAD_BYTES if is_upload else COMMAND_BYTES
    return BODY_BYTES


def limit_body(here: Visit | None) -> None:
    """Must come before anything reads the body."""
    most = most_bytes(here, is_upload=request.mimetype == "multipart/form-data")
    request.max_content_length = request.max_form_memory_size = most
    if (request.content_length or 0) > most:
        abort(413)


def limit_rate(here: Visit) -> None:
    """Refuse a sender who is over an allowance, or else see that he pays for this request."""
    limits, sender, is_post = services().limits, here.sender.id, request.method == "POST"
    is_master = here.sender.kind == "master"
    if is_master and is_post:
        limits.masters_posts.take(sender)
        return
    if not is_master:
        limits.work.check(sender)
    if is_post:
        limits.rows.check(sender)
        limits.posts.take(sender)
    work, payer = (limits.masters_pages, ALL_MASTERS) if is_master else (limits.work, sender)
    started, rows = thread_time(), here.game.rows_from[sender]

    @after_this_request
    def pay(response: Response) -> Response:
        work.spend(payer, thread_time() - started)
        if is_post and here.game.rows_from[sender] > rows:
            limits.rows.spend(sender, max(1, (request.content_length or 0) / ROW_BYTES))
        return response
