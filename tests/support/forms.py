"""Pages' forms, sent through Flask's client as a browser with scripts sends them."""

import re
from html.parser import HTMLParser

JSON = {"Accept": "application/json"}


def post(client, verb, /, **fields):
    """The answer to a command's plain form."""
    return client.post(f"/do/{verb}", data=fields, headers=JSON).json


def go_on(answer):
    """What “Yes, go on” adds to the form, as `sure`."""
    assert answer["code"] == "question", answer
    return re.search(r'name="sure" value="(\w+)"', answer["follow_up"])[1]


class PageForm:
    """A form as it was drawn. It keeps its fields however long ago that was."""

    def __init__(self, client, url):
        self.client, self.url, self.fields = client, url, {}
        self.preview_url = None

    def preview(self, **typed):
        """Type into the form, and return the preview that then appears in it."""
        self.fields |= typed
        shown = Page(self.client, self.client.post(self.preview_url, data=self.fields).text)
        self.fields.pop("based_on.preview", None)
        self.fields |= shown.loose_fields
        return shown

    def send(self, **typed):
        return self.client.post(self.url, data=self.fields | typed, headers=JSON).json


class Page(HTMLParser):
    """A page's forms by id, its links with their words, and the sentences of its preview."""

    def __init__(self, client, html):
        super().__init__()
        self.client, self.html = client, html
        self.forms, self.links, self.loose_fields = {}, [], {}
        self.changes = None
        self._form = self._select = self._take_text = None
        self._in_preview = False
        self.feed(html)

    @classmethod
    def at(cls, client, path):
        reply = client.get(path, follow_redirects=True)
        assert reply.status_code == 200, (path, reply.status_code)
        return cls(client, reply.text)

    def form(self, start, url=None):
        """The first whose id starts so."""
        return next(
            form
            for name, form in self.forms.items()
            if name.startswith(start) and url in (None, form.url)
        )

    def targets(self, words):
        return [target for target, text in self.links if text == words]

    def follow(self, words):
        return Page.at(self.client, self.targets(words)[0])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        fields, name = self._form.fields if self._form else self.loose_fields, attrs.get("name")
        self._in_preview |= attrs.get("id") == "preview"
        if "data-preview" in attrs:
            self._form.preview_url = attrs["data-preview"]
        match tag:
            case "form":
                self._form = PageForm(self.client, attrs.get("action"))
                self.forms[attrs.get("id") or attrs.get("action")] = self._form
            case "input" if name:
                if attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs:
                    fields[name] = attrs.get("value") or ""
            case "select":
                self._select = name
            case "option" if self._select and (self._select not in fields or "selected" in attrs):
                fields[self._select] = attrs.get("value") or ""
            case "textarea":
                fields[name] = ""
                self._take_text = lambda text: fields.update({name: text})
            case "a":
                self._take_text = lambda text: self.links.append((attrs.get("href"), text))
            case "li" if self._in_preview:
                self.changes = self.changes or []
                self._take_text = self.changes.append

    def handle_data(self, data):
        if self._take_text:
            self._take_text(data)
        self._take_text = None

    def handle_endtag(self, tag):
        self._take_text = None
        match tag:
            case "form":
                self._form = None
            case "select":
                self._select = None
            case "ul":
                self._in_preview = False
