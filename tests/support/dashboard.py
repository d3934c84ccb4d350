"""Uses the dashboard without a browser: it follows links and sends forms as they stand on the page."""

import time

from lxml import html


class Page:
    def __init__(self, client, response):
        self.client, self.response, self.status = client, response, response.status_code
        self.address = response.url.raw_path.decode()
        self.tree = html.fromstring(response.text)
        self.text = " ".join(" ".join(self.tree.itertext()).split())

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"{self.status} {self.address}: {self.text}"

    def open(self, address):
        return Page(self.client, self.client.get(address, follow_redirects=True))

    def link(self, text):
        return self.tree.xpath("//a[normalize-space() = $text]/@href", text=text)[0]

    def follow(self, text):
        return self.open(self.link(text))

    def field(self, name):
        return self.tree.xpath("//*[@id = $name] | //form//*[@id and @name = $name]", name=name)[0]

    def value(self, name):
        return self.field(name).value

    def error_at(self, name):
        return self.tree.get_element_by_id(f"{self.field(name).get('id')}-error").text_content()

    def press(self, label, fields=None, files=None, **more):
        """A field set to None is left out, as an unticked box is."""
        named = "//button[normalize-space() = $label or @aria-label = $label]"
        button = self.tree.xpath(named, label=label)[0]
        form, data = next(button.iterancestors("form")), {}
        for name, value in form.form_values():
            data.setdefault(name, []).append(value)
        data |= {button.get("name"): button.get("value")} | (fields or {}) | more
        data = {name: value for name, value in data.items() if name and value is not None}
        response = self.client.post(form.action, data=data, files=files, follow_redirects=True)
        return Page(self.client, response)

    def when_done(self, pause=0.1):
        """Waits as the page's script does, which pauses for a second."""
        page = self
        while page.tree.xpath("//*[@data-live]"):
            time.sleep(pause)
            page = page.open(page.address)
        return page

    def download(self, text):
        return self.client.get(self.link(text)).raise_for_status().content


def visit(client, address="/admin"):
    return Page(client, client.get(address, follow_redirects=True))


def logged_in(lab, client=None, address="/admin"):
    return visit(client or lab.client(), address).press("Log in", password=lab.password)
