"""A person at a real server, without a browser."""

import html
import json
import re

import httpx2

PASSWORD = "a long enough phrase"


class Person:
    def __init__(self, server, cookies=None):
        self.http = httpx2.Client(base_url=server.url, cookies=cookies, timeout=120, trust_env=False)

    def get(self, path):
        return self.http.get(path)

    def post(self, path, **fields):
        if "toolbrief_csrf" not in self.http.cookies:
            self.http.get("/", follow_redirects=True)
        return self.http.post(path, data=fields, headers={"X-CSRFToken": self.http.cookies["toolbrief_csrf"]})

    def join(self, link, name):
        assert self.post(link, username=name, password1=PASSWORD, password2=PASSWORD).status_code == 302
        return self

    def sign_in(self, name):
        assert self.post("/sign-in/", username=name, password=PASSWORD).status_code == 302
        return self

    def paste(self, tools):
        return self.post("/import/", text=json.dumps(tools)).headers["Location"]

    def invitation(self, role):
        return re.search(r"/join/[^<]+", self.post("/people/invite/", catalog=1, role=role).text)[0]

    def edit(self, url, **changes):
        page = self.get(url).text
        return self.post(
            url + "save/", **{name: hidden(page, name)[0] for name in ("base", "revision", "page")}, **changes
        )


def hidden(page, name):
    return [html.unescape(value) for value in re.findall(rf'type="hidden" name="{name}" value="([^"]*)"', page)]
