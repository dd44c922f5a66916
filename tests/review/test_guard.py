"""Who may ask the server, and for what."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote, urlsplit

import psutil
import pytest

from smarttag.review import app
from tests.conftest import User
from tests.photos import make_photo, sidecar
from tests.review.served import Served, until

ADD = {"verdict": "own", "tag": "Intruder", "photos": [1]}


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    owner = User(tmp_path_factory.mktemp("guard") / "home")
    make_photo(owner.pictures / "cat.jpg", "cat")
    make_photo(owner.home / "Private/coins.jpg", "coins")
    owner.run("tag", owner.pictures)
    return owner


@pytest.fixture(scope="module")
def served(user):
    with Served(user, "--no-browser") as started:
        yield started
    assert not sidecar(user.pictures / "cat.jpg").exists()


def test_it_listens_on_loopback_alone_and_prints_a_secret(served):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", served.address)
    sockets = psutil.Process(served.process.pid).net_connections()
    assert [tuple(one.laddr) for one in sockets if one.status == psutil.CONN_LISTEN] == [("127.0.0.1", served.port)]


@pytest.mark.parametrize("path", ["", "static/js/main.js", "api/photos", "api/photos/1/small", "api/status"])
def test_every_request_needs_the_secret(served, path):
    assert served.request(served.prefix + path).status == 200
    for prefix in ("/", f"/{'0' * 32}/", served.prefix[:-2] + "/", f"/x{served.prefix}", "/%C3%A9/"):
        refused = served.request(prefix + path)
        assert refused.status == 403
        assert served.prefix[1:-1] not in f"{refused.headers}{refused.body}"
    assert served.request("/api/verdicts", ADD).status == 403


@pytest.mark.parametrize(
    "header",
    [
        ("Host", "photos.example:{port}"),
        ("Host", "127.0.0.1.example:{port}"),
        ("Host", "127.0.0.1"),
        ("Origin", "http://photos.example"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_secret(served, header):
    headers = {header[0]: header[1].format(port=served.port)}
    assert served.api("photos", headers=headers).status == 403
    assert served.api("verdicts", ADD, headers).status == 403


def test_its_own_names_are_admitted(served):
    for host in (f"127.0.0.1:{served.port}", f"localhost:{served.port}"):
        assert served.api("photos", headers={"Host": host, "Origin": f"http://{host}"}).json == [1]


def test_only_photos_in_the_catalogue_are_served(user, served):
    private = quote(str(user.home / "Private"))
    assert served.api("photos/1/large").body.startswith(b"\xff\xd8")
    for route in ("photos/2/large", "photos/2", f"photos/{10**30}/small", f"photos/{private}/coins.jpg/small"):
        assert served.api(route.replace("//", "/")).status == 404
    for path in ("static/../app.py", "static/%2e%2e/app.py", "static/..%2fapp.py"):
        assert served.request(served.prefix + path).status == 404
    assert served.api(f"photos?folder={private}").json == []
    assert served.api("guess", {"folder": private}).status == 404
    assert served.api("guess", {"folder": quote(f"{user.pictures}/../Private")}).status == 404


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"tag": " | "}, 422, "the tag is empty"),
        ({"tag": "a\0b"}, 422, "control character"),
        ({"tag": "a" * 1001}, 422, "limit of 1000"),
        ({"verdict": "maybe"}, 400, "verdict"),
        ({"photos": [2**70]}, 400, "photos.0"),
        ({"photos": [1] * 501}, 400, "at most 500"),
    ],
)
def test_a_bad_verdict_is_refused_with_its_cause(served, change, status, cause):
    answer = served.api("verdicts", ADD | change)
    assert (answer.status, cause in answer.json["error"]) == (status, True), answer.json


def test_ids_from_another_catalogue_are_refused(served):
    assert served.api("verdicts", ADD, {"X-Catalogue": "earlier"}).status == 409


def test_the_page_can_load_nothing_from_elsewhere(served):
    headers = served.request(served.prefix).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "same-origin"
    files = (file for file in Path(app.__file__).with_name("static").rglob("*") if file.is_file())
    addresses = {address for file in files for address in re.findall(r'https?://[^"]*', file.read_text())}
    assert addresses == {"http://www.w3.org/2000/svg"}


@pytest.fixture
def invited(user, tmp_path):
    """The server, and the address that it started the browser with."""
    heard = tmp_path / "address"
    script = f"import sys; open({json.dumps(str(heard))}, 'w').write(sys.argv[1])"
    with Served(user, BROWSER=shlex.join([sys.executable, "-c", script, "%s"])) as served:
        until(lambda: heard.exists() and heard.read_text())
        yield served, heard.read_text()


def test_the_browsers_command_line_does_not_hold_the_secret(invited):
    served, invitation = invited
    assert served.prefix[1:-1] not in invitation
    assert served.request(urlsplit(invitation).path).headers["Location"] == served.address


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root, to connect as another user")
def test_the_browsers_address_admits_no_other_user(invited):
    served, invitation = invited
    request = f"GET {urlsplit(invitation).path} HTTP/1.0\r\nHost: 127.0.0.1:{served.port}\r\n\r\n"
    script = f'exec 3<>/dev/tcp/127.0.0.1/{served.port}; printf %s "$0" >&3; head -n 1 <&3'
    for who, status in (("nobody", b" 403 "), ("root", b" 303 ")):
        assert status in subprocess.check_output(["bash", "-c", script, request], user=who, cwd="/")


def test_a_folder_that_is_none_is_refused(user):
    for typed, cause in (("Nowhere", "no such file or folder"), ("Pictures/cat.jpg", "where a folder is needed")):
        done = user.run("review", "--no-browser", typed, check=False)
        assert (done.returncode, done.stdout, cause in done.stderr) == (1, "", True)
