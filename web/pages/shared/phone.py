"""The server's side of a phone that may be borrowed: Hide, signing out, and its history."""

from flask import Response, abort, request
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.urls import iri_to_uri

from web.http.audience import SIGNED_IN, Pages, local_path
from web.http.cookies import has_flag, keys_in, owner_tag, sets_key, take_keys
from web.http.encrypted_queries import ENCRYPTED, decrypted, encrypted
from web.http.replies import json_reply
from web.http.services import the_game
from web.http.visit import visit, visitor

pages = Pages("phone", SIGNED_IN)


@pages.get("/address")
def address() -> Response:
    """Asked before a page is left, so it also shows that the server is in reach."""
    return json_reply({"address": encrypted(local_path(request.args.get("to")), visit().link)})


@pages.app_template_global()
def is_covered() -> bool:
    here = visitor()
    return here is not None and has_flag(request, here.link, "covered")


@pages.app_template_global()
def storage_owner() -> str:
    return owner_tag(visit().link)


@pages.app_template_global()
def address_for_history() -> str:
    """What should stand in place of this page's address, if that holds a secret."""
    if request.method != "GET":
        return ""
    plain = local_path(iri_to_uri(request.full_path))
    hidden = encrypted(plain, visit().link)
    return hidden if hidden != plain else ""


@pages.before_app_request
def _decrypt_query() -> None:
    here = visitor()
    if here and ENCRYPTED in request.args:
        opened = decrypted(request.args[ENCRYPTED], here.link) or abort(404)
        request.args = ImmutableMultiDict([*request.args.items(multi=True), *opened])


@pages.after_app_request
def _start_afresh(response: Response) -> Response:
    """Finish signing out: a page cannot reach the cookie that holds the key."""
    links = the_game().links
    has_left = any(has_flag(request, it, "left") for it in keys_in(request, links).values())
    if has_left and not any(map(sets_key, response.headers.getlist("Set-Cookie"))):
        take_keys(request, response, links)
    return response
