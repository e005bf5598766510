"""Send a page's form as a browser would."""

from html.parser import HTMLParser
from types import SimpleNamespace


class _Forms(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.forms, self._open, self._select = [], None, None
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append(SimpleNamespace(action=attrs.get("action"), fields={}, buttons={}))
        elif tag == "input" and "name" in attrs:
            self.forms[-1].fields[attrs["name"]] = attrs.get("value", "")
        elif tag == "select":
            self._select = attrs["name"]
        elif tag in ("textarea", "option", "button"):
            self._open = SimpleNamespace(attrs=attrs, text="")

    def handle_data(self, data):
        if self._open:
            self._open.text += data

    def handle_endtag(self, tag):
        if not self._open:
            return
        attrs, text, self._open = self._open.attrs, self._open.text, None
        if tag == "button":
            sent = {attrs["name"]: attrs["value"]} if "name" in attrs else {}
            self.forms[-1].buttons[attrs.get("aria-label", text)] = sent
        elif tag == "textarea" and "name" in attrs:
            self.forms[-1].fields[attrs["name"]] = text.removeprefix("\n").replace("\n", "\r\n")
        elif tag == "option" and "selected" in attrs:
            self.forms[-1].fields[self._select] = attrs.get("value", text)


def form_of(page, button):
    """The one form that has a button, which goes by its label."""
    (form,) = (each for each in _Forms(page.text).forms if button in each.buttons)
    return form


def submit(client, page, button, **typed):
    form = form_of(page, button)
    return client.post(form.action or str(page.url), data=form.fields | typed | form.buttons[button])
