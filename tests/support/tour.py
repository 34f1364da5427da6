"""One address for each page of the demo, found by following its links."""

import re
from html import unescape
from urllib.parse import urlsplit


def pages_of(app, token, files):
    """A path for each route that this viewer's links lead to, by the route's name."""
    return {route: path for route, path, _html in walk(app, token, files)}


def walk(app, token, files):
    """The route, path and text of one page for each route that this viewer's links lead to.

    Routes that give a file are added to `files`, and those in it are not fetched: they are slow.
    """
    client, routes = app.test_client(), app.url_map.bind("localhost")
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    seen, queue = set(files), ["/"]
    while queue:
        path = queue.pop(0)
        route = routes.match(urlsplit(path).path)[0]
        if route in seen or re.search(r"[?&]as=", path):
            continue
        seen.add(route)
        with client.get(path, follow_redirects=True) as reply:
            assert reply.status_code == 200, path
            if reply.mimetype == "text/html" and "Content-Disposition" not in reply.headers:
                yield route, path, reply.text
                queue += map(unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', reply.text))
            else:
                files.add(route)
