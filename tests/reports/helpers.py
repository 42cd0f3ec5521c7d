"""Reading the HTML that we write."""

from html.parser import HTMLParser

MARKUP = "<blink>x</blink>\"'><script>alert(1)</script>"


class Page(HTMLParser):
    """A page's elements as (tag, attributes), and its text with single spaces."""

    def __init__(self, html):
        super().__init__()
        self.html = html if isinstance(html, str) else html.decode()
        self.elements, self._pieces = [], []
        self.feed(self.html)
        self.text = " ".join(" ".join(self._pieces).split())

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        if self.lasttag != "style":
            self._pieces.append(data)

    def all(self, wanted):
        return [attributes for tag, attributes in self.elements if tag == wanted]


def assert_inert(html):
    """Nothing in the page runs, or asks for anything from elsewhere."""
    for tag, attributes in Page(html).elements:
        assert tag not in ("blink", "script", "link", "iframe", "object", "embed", "base")
        for name, value in attributes.items():
            assert not name.startswith("on") and name != "style"
            if name in ("src", "srcset", "href") and tag != "a":
                assert value.startswith(("#", "data:image/"))
            assert not (name == "href" and value.lower().startswith("javascript:"))
    assert "url(" not in Page(html).html.replace("url(#", "")
