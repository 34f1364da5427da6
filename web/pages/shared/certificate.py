"""Tells masters beforehand when phones will warn of a self-made certificate again."""

from datetime import datetime, timedelta

from flask import current_app, request

from web.http.audience import SIGNED_IN, Pages
from web.http.visit import visit, visitor
from web.server.acceptances import Acceptances
from web.server.tls import SelfMadeCertificates

_NOTICE = timedelta(days=2)

pages = Pages("certificate", SIGNED_IN)


@pages.before_app_request
def _note_acceptance() -> None:
    if (here := visitor()) and (acceptances := _acceptances()) and request.is_secure:
        acceptances.note(here.sender.id, here.moment.now)


@pages.app_template_global()
def coming_warnings() -> list[datetime]:
    """One for each phone that will be asked again soon."""
    acceptances, now = _acceptances(), visit().moment.now
    return acceptances.lapsing(now, now + _NOTICE) if acceptances else []


def _acceptances() -> Acceptances | None:
    tls = current_app.config.get("TLS")
    return tls.acceptances if isinstance(tls, SelfMadeCertificates) else None
