"""A real server on loopback, browsers to visit it, and a watch on what they do."""

import threading

import pypdfium2

from web.server.server import Server

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1366, "height": 800}


def tap_map(page, lat, lon):
    """Tap the page's map at a spot on the Earth."""
    # A page's own script may move the map as it loads.
    page.wait_for_function(
        "() => document.readyState === 'complete' && typeof campMap !== 'undefined' && campMap"
    )
    position = page.evaluate("at => campMap.leaflet.latLngToContainerPoint(at)", [lat, lon])
    page.locator("#map_camp").click(position=position)


def printed_pages(page):
    """The text of each page of A4."""
    pdf = pypdfium2.PdfDocument(page.pdf(format="A4"))
    texts = [" ".join(it.get_textpage().get_text_bounded().split()) for it in pdf]
    pdf.close()
    return texts


class Served:
    """An application on loopback, and the browsers that visit it."""

    def __init__(self, chromium, app, port=0, tls=None):
        self.chromium, self._tls = chromium, tls
        self.contexts, self.faults = [], []
        self.start(app, port)

    def start(self, app, port=None):
        """Serve; with no port, on the one that it had before."""
        self.app = app
        self._server = Server(app, "127.0.0.1", self.port if port is None else port, self._tls)
        self.port = self._server.port
        self.url = f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}"
        self._thread = threading.Thread(target=self._server.run, daemon=True)
        self._thread.start()

    def stop(self):
        self._server.stop()
        self._thread.join()

    def open(self, token=None, size=PHONE, **options):
        """A new browser, signed in by the token. It says yes to every question."""
        context = self.chromium.new_context(viewport=size, has_touch=size is PHONE, **options)
        self.contexts.append(context)
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._heard)
        page.on("request", self._asked)
        page.on("response", self._answered)
        page.goto(f"{self.url}/k/{token}" if token else self.url)
        return page

    def _heard(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _asked(self, request):
        if not request.url.startswith((f"{self.url}/", "data:", "blob:", "file:")):
            self.faults.append(f"left the server: {request.url}")

    def _answered(self, response):
        if response.status == 500:
            self.faults.append(f"500: {response.url}")
