"""Another site on loopback, which frames the standings and reads the API."""

from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import expect

from tests.browser.test_pages import Evening


def test_another_site_shows_live_standings_and_reads_the_api(club, browser, tmp_path):
    evening = Evening(club, 4, {"format": "swiss", "rounds": 2}).start()
    frames = (f"{evening.url}standings/?embed", f"{club.url}/me/?embed")
    (tmp_path / "index.html").write_text("".join(f"<iframe src={src}></iframe>" for src in frames))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as site,
        closing(browser.new_page()) as page,
    ):
        Thread(target=site.serve_forever, daemon=True).start()
        page.goto(f"http://localhost:{site.server_port}/")
        standings, own = (page.frame_locator(f"iframe >> nth={n}") for n in (0, 1))
        standings.locator("body[data-connection=live]").wait_for()
        evening.score(1, 123, 0)
        expect(standings.locator(".standings")).to_contain_text("123")
        expect(own.locator(".site-header")).to_have_count(0)

        read = "([url, credentials]) => fetch(url, {credentials}).then(r => r.status, () => 0)"
        api = f"{club.url}/api/v1/{evening.path}standings/"
        assert [page.evaluate(read, [api, how]) for how in ("omit", "include")] == [200, 0]
        site.shutdown()
