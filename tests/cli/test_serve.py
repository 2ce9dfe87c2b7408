import socket
from functools import partial

import pytest
from playwright.sync_api import expect
from werkzeug import Request
from werkzeug.test import Client

from mizzle.cli import network, server
from mizzle.cli.app import App


def client(root):
    return Client(Request.application(App(root, partial(network.is_our_host, lan=False)).respond))


def test_serve_and_build_agree(project, mizzle, tmp_path):
    files = dict.fromkeys(["a/index.html", "é x.png", "main.py", "other.py", ".env"], "x = 1")
    root = project(files | {"index.html": '<script type="py" src="main.py"></script>'})
    mizzle("build", root, "--out", tmp_path / "out")
    get = client(root).get
    built = {
        path.relative_to(tmp_path / "out").as_posix(): path.read_bytes()
        for path in (tmp_path / "out").rglob("[!.]*.*")
    }
    for name in {*built, *files, "../out/index.html"}:
        with get(f"/{name}") as response:
            assert response.status_code == (200 if name in built else 404), name
            assert response.data.startswith(built.get(name, b""))
            assert name.endswith(".wasm") == (response.content_type == "application/wasm")
    assert get("/a?b=1").location == "/a/?b=1"


def test_a_page_is_never_stale_and_the_others_are_not_made_again(project):
    page = """<script type=py config='{"files": {"a.py": ""}}'></script>"""
    root = project({"index.html": page, "other.html": "<script type=py></script>", "a.py": "1"})
    app = App(root, lambda _: True)
    get = Client(Request.application(app.respond)).get
    before, other = get("/").data, app.site.pages["other.html"]
    project({"a.py": "22"})
    assert get("/").data.split(b"reload.js")[0] != before.split(b"reload.js")[0]
    assert app.site.pages["other.html"] is other
    project({".gitignore": "other.html"})
    assert get("/other.html").status_code == 404


def test_a_video_is_served_in_ranges(project):
    get = client(project({"index.html": "", "film.mp4": "0123456789"})).get
    with get("/film.mp4", headers={"Range": "bytes=2-4"}) as response:
        assert (response.status_code, response.data) == (206, b"234")


def test_a_request_for_an_unknown_host_is_refused(project):
    get = client(project({"index.html": ""})).get
    assert get("/", headers={"Host": "example.test:8000"}).status_code == 403
    assert get("/", headers={"Host": "127.0.0.1:8000"}).status_code == 200


@pytest.mark.parametrize(
    ("host", "alone", "on_lan"),
    [
        ("localhost:8000", True, True),
        ("[::1]:8000", True, True),
        ("192.168.1.20:8000", False, True),
        ("127.0.0.1.example.test", False, False),
        ("", False, False),
    ],
)
def test_lan_admits_addresses_but_no_strange_names(host, alone, on_lan):
    assert (network.is_our_host(host, False), network.is_our_host(host, True)) == (alone, on_lan)


def test_a_busy_port_is_explained(project, mizzle):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = mizzle("serve", project({"index.html": ""}), "--port", port, "--no-open")
    assert result.exit_code == 1
    assert f"Port {port} is already in use" in result.output


def test_with_no_port_given_the_next_free_one_is_used_on_loopback(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        monkeypatch.setattr(network, "USUAL_PORTS", [busy.getsockname()[1], 0])
        with network.listen(None, lan=False) as listener:
            assert listener.getsockname()[0] == "127.0.0.1"


def test_lan_prints_an_address_and_its_qr_code(monkeypatch, capsys):
    monkeypatch.setattr(server, "lan_addresses", lambda: ["192.168.1.20"])
    server.announce_lan(8000)
    address, *code = capsys.readouterr().out.splitlines()
    assert address.endswith("http://192.168.1.20:8000/")
    assert code[1].startswith("██ ▄▄▄▄▄ █")  # the top of a finder pattern


def test_an_open_page_follows_an_edit_a_mistake_and_its_fix(project, started, page):
    page.goto(started("serve", project({"index.html": "first"})))
    for source, shown in [
        ("second", "second"),
        ('<script type="py" src="<b>gone.py"></script>', "needs <b>gone.py"),
        ("third", "third"),
    ]:
        project({"index.html": source})
        expect(page.locator("body")).to_contain_text(shown, timeout=15_000)
