import re
from pathlib import Path

import pytest
from django.conf import settings

SOURCE = [settings.CONFIG, settings.CONFIG.parent / "tournaments"]
INLINE = re.compile(
    r"<style|\sstyle=|\son[a-z]+=|javascript:|<script(?![^>]*(\ssrc=|type=\"application/json\"))"
)


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/nowhere/", "/static/boneyard/logo.svg"])
def test_a_page_allows_only_the_site_s_own_files(client, db, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    directives = dict(each.split(" ", 1) for each in policy.split("; "))
    assert directives["default-src"] == "'self'"
    assert set(directives.values()) == {"'self'", "'none'"}


def test_no_template_needs_what_the_policy_forbids():
    templates = [path for folder in SOURCE for path in Path(folder).rglob("*.html")]
    assert len(templates) > 5
    markup = {str(path): re.sub(r"{%.*?%}", "", path.read_text()) for path in templates}
    assert [path for path, text in markup.items() if INLINE.search(text)] == []


def test_the_api_can_be_tried_from_its_page(browser, stack):
    page, complaints = browser.new_page(), []
    page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
    page.on("pageerror", complaints.append)
    page.set_default_timeout(120_000)
    page.goto(f"{stack.url}/api/v1/docs/")
    page.locator("[data-tag=metrics]").click()
    page.locator("[data-path='/api/v1/metrics/']").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    assert page.locator(".live-responses-table .response td").first.inner_text() == "200"
    assert complaints == []
