"""The nginx block of docs/deploy.md, in front of `wotd serve`."""

import re
from contextlib import contextmanager

import pytest
import requests

from tests.installation import ROOT
from tests.news import DAYS, records
from tests.servers import certificate, find, free_port, running, until

pytestmark = pytest.mark.skipif(not find("nginx"), reason="needs nginx")


@contextmanager
def nginx(site, plain, secure):
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deploy.md").read_text(), re.DOTALL)[1]
    block = block.replace("listen 80", f"listen 127.0.0.1:{plain}").replace("listen 443", f"listen 127.0.0.1:{secure}")
    block = block.replace("/etc/wotd", str(site.folder)).replace("http://127.0.0.1:8000", site.address)
    spools = "".join(f"{name}_temp_path {name};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    alone = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
    (site.folder / "nginx.conf").write_text(f"{alone} http {{ access_log off; {spools} {block} }}")
    with running([find("nginx"), "-p", site.folder, "-c", "nginx.conf", "-e", "stderr"], secure):
        yield


def test_readers_and_staff_reach_the_site_through_it(laptop):
    plain, secure = free_port(), free_port()
    site, (public, _) = f"https://127.0.0.1:{secure}", certificate(laptop.folder)
    laptop.serve(WOTD_URL=site)
    with nginx(laptop, plain, secure), requests.Session() as browser:
        browser.trust_env, browser.verify = False, str(public)

        def post(path, files=None, **form):
            browser.get(site + path)
            form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
            return browser.post(site + path, form, files=files, headers={"Origin": site})

        assert browser.get(f"http://127.0.0.1:{plain}/", allow_redirects=False).headers["Location"].startswith("https:")
        post("/admin/login/", username="admin", password=re.search(r"password (\S+)", laptop.log)[1])
        news = laptop.file(records(DAYS[:1])).read_bytes() + b"\n" * 2_000_000  # past nginx's default limit
        assert "news.jsonl" in post("/admin/wotd/upload/add/", {"file": ("news.jsonl", news)}).text
        until(lambda: "Teral" in browser.get(site).text)

        browser.cookies.clear()
        feed = browser.get(f"{site}/feed.atom")
        assert (feed.headers["Content-Encoding"], f"{site}/day/{DAYS[0]}/" in feed.text) == ("gzip", True)
        assert browser.get(feed.url, headers={"If-None-Match": feed.headers["ETag"]}).status_code == 304

        browser.headers["X-Forwarded-For"] = "192.0.2.1"  # a reader cannot choose the address that is locked out
        post("/admin/login/", username="admin", password="a guess")
        blamed = laptop.python("from axes.models import AccessAttempt; print(AccessAttempt.objects.get().ip_address)")
        assert blamed == "127.0.0.1\n"
