"""Help: the viewer's guide and a glossary, from the Markdown in `data/guides/`.

A line that ends in a comment is shown only to one who may read the clause that it names, or, for
`daily`, only in a game with the daily week.
"""

import re
from functools import cache

from flask import render_template
from markdown_it import MarkdownIt
from markupsafe import Markup

from engine.model.clauses import CLAUSES
from engine.model.data_folder import DATA
from engine.views.master.view import MasterView
from engine.views.player.view import PlayerView
from engine.views.view import View
from geo.base.language import spoken
from web.http.audience import SIGNED_IN, Pages
from web.http.visit import visit

_MARKED_LINE = re.compile(r"^(.*?) *<!-- (\S+) -->\n", re.MULTILINE)
_MARKDOWN = MarkdownIt("js-default")

pages = Pages("help", SIGNED_IN)


@pages.get("/help")
def guide() -> str:
    view = visit().view
    names = "masters" if isinstance(view, MasterView) else "players", "glossary"
    return render_template("help.html", parts=[_html(it, spoken(), _known(view)) for it in names])


def _known(view: View) -> frozenset[str]:
    if isinstance(view, MasterView):
        return frozenset([*CLAUSES, "daily"])
    if isinstance(view, PlayerView):
        return frozenset([*view.clauses, *["daily"] * bool(view.week)])
    return frozenset()


@cache
def _html(name: str, language: str, known: frozenset[str]) -> Markup:
    text = (DATA / "guides" / language / f"{name}.md").read_text(encoding="utf-8")
    shown = _MARKED_LINE.sub(lambda line: f"{line[1]}\n" if line[2] in known else "", text)
    return Markup(_MARKDOWN.render(shown))
