"""The product as users get it: installed in a new environment and used from another folder. Run by `make smoke`."""

import re
import subprocess
import sys
import venv

import pytest

from tests.installation import ROOT, Installation
from tests.news import DAYS, records


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    return folder


def install(environment, source):
    pip = [environment / "bin/pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "uninstall", "--yes", "wotd"], check=True)
    subprocess.run([*pip, "install", "--constraint", ROOT / "constraints.txt", source], check=True)
    return [str(environment / "bin/wotd")]


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)  # by way of the sdist
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("source", [wheel, lambda folder: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"])
def test_it_imports_runs_and_serves_with_its_styles(source, environment, tmp_path):
    with Installation(tmp_path, install(environment, source(tmp_path))) as site:
        site.add(records())
        site.wotd("run")
        assert "Marta Okonski" in [word["term"] for word in site.export("words", DAYS[2])]
        site.serve()
        assert "Marta Okonski" in site.get(f"/day/{DAYS[2]}/").text
        for page in ("/", "/admin/login/"):
            assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', site.get(page).text)
            assert any(".css" in asset for asset in assets)
            assert all(site.get(asset).status_code == 200 for asset in assets)


def test_the_demo_shows_real_news(environment, tmp_path):
    with Installation(tmp_path, install(environment, ROOT)) as site:
        site.serve("demo")
        assert re.search(r"as admin, password \S{16}", site.log)
        assert "19 March 2017" in site.get("/").text
        assert re.search("Dutch|Wilders|Rutte", site.get("/day/2017-03-15/").text)
        assert "Chuck Berry" in site.get("/day/2017-03-19/").text
        assert site.export("documents") == []  # the user's own database is untouched
        assert "added" not in site.wotd("demo", "--no-serve").stderr
