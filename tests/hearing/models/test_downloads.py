import hashlib
import io
import re
import shutil
import ssl
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import safetensors.numpy
from typer.testing import CliRunner

from scripts import fetch_verifier
from tests.support.environment import require
from wittyvoice.cli.main import app
from wittyvoice.hearing.models import downloads, fetching
from wittyvoice.hearing.models.whisper import read_encoder
from wittyvoice.kit import home
from wittyvoice.settings import update_settings

MODEL = {"model-0.15/am/final.mdl": b"network", "model-0.15/conf/model.conf": b"settings"}
ENCODER = {"model.encoder.a": np.arange(50_000, dtype="f"), "model.encoder.b": np.ones((2, 3), "f")}
WHOLE_FILE = safetensors.numpy.save({"model.decoder.a": np.zeros(90_000, "f"), **ENCODER})


class Cancelled(Exception):
    pass


def cancel(done, total):
    raise Cancelled


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body, status = self.server.body, next(self.server.first_statuses, self.server.status)
        part = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        if part and status == 200 and self.server.sends_parts:
            body, status = body[int(part[1]) : int(part[2]) + 1], 206
        self.server.sent.append((self.path, len(body[: self.server.breaks_after])))
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: self.server.breaks_after])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch, no_verifier):
    """A server on this machine, which stands in for both models' hosts."""
    monkeypatch.setattr(fetching.time, "sleep", lambda _: None)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.status, server.breaks_after, server.sends_parts, server.sent = 200, None, True, []
        server.first_statuses = iter(())

        def offer(files):
            packed = io.BytesIO()
            with zipfile.ZipFile(packed, "w") as zipped:
                for name, content in files.items():
                    zipped.writestr(name, content)
            server.body = packed.getvalue()
            archive = downloads.Archive(server.url, len(server.body), hashlib.sha256(server.body).hexdigest())
            monkeypatch.setattr(downloads, "STOCK_ARCHIVE", archive)

        server.offer = offer
        offer(MODEL)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def hub(server, monkeypatch):
    """It offers a small model, laid out as Whisper is."""
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    index = range(8, 8 + int.from_bytes(WHOLE_FILE[:8], "little"))
    start = len(WHOLE_FILE) - sum(tensor.nbytes for tensor in ENCODER.values())
    monkeypatch.setattr(downloads, "_INDEX", index)
    monkeypatch.setattr(downloads, "_ENCODER", range(start, len(WHOLE_FILE)))
    ours = downloads._encoder_header(WHOLE_FILE[8 : index.stop]) + WHOLE_FILE[start:]
    monkeypatch.setattr(downloads, "_ENCODER_SHA256", hashlib.sha256(ours).hexdigest())
    server.body = WHOLE_FILE
    return server


def assert_holds_the_encoder(weights):
    found = {f"model.encoder.{name}": tensor for name, tensor in read_encoder(weights).items()}
    np.testing.assert_equal(found, ENCODER)
    assert downloads.verifier_is_intact(weights)


def assert_refused(reason):
    with pytest.raises(downloads.DownloadError, match=reason):
        downloads.get_stock_model()
    assert list(home.cache_dir().iterdir()) == []


def test_the_stock_model_is_fetched_once_with_progress(server):
    reports = []
    folder = downloads.get_stock_model(lambda *report: reports.append(report))
    assert (folder / "am" / "final.mdl").read_bytes() == b"network"
    assert list(home.cache_dir().iterdir()) == [folder]
    assert reports[-1] == (len(server.body), len(server.body))
    server.status = 500
    assert downloads.get_stock_model() == downloads.stock_model() == folder


def test_the_commands_get_and_list_it():
    assert "models get small-en-us" in CliRunner().invoke(app, ["models"]).stdout
    assert "--model small-en-us" in CliRunner().invoke(app, ["models", "get", "Small-EN-us"]).stdout
    assert str(downloads.stock_model()) in CliRunner().invoke(app, ["models", "list"]).stdout


@pytest.mark.parametrize("change", [lambda body: body[:-1] + b"!", lambda body: body[:-9]])
def test_other_bytes_than_expected_are_discarded(server, change):
    server.body = change(server.body)
    assert_refused("checksum")


def test_a_broken_connection_leaves_nothing(server):
    server.breaks_after, server.sends_parts = 100, False
    assert_refused("broke off")


def test_a_refusing_server_is_named(server):
    server.status = 404
    assert_refused("error 404")


@pytest.mark.parametrize("name", ["../escaped", "model/..\\..\\escaped", "C:/escaped"])
def test_an_archive_cannot_write_outside_its_folder(server, name):
    server.offer({**MODEL, name: b""})
    assert_refused("unsafe path")


def test_an_archive_without_a_model_is_refused(server):
    server.offer({"readme.txt": b""})
    assert_refused("no Vosk model")


def test_cancelling_leaves_nothing():
    with pytest.raises(Cancelled):
        downloads.get_stock_model(cancel)
    assert list(home.cache_dir().iterdir()) == []


def test_only_the_encoder_is_fetched_from_the_pinned_revision_with_progress(hub):
    assert downloads.verifier_weights() is None
    reports = []
    weights = downloads.get_verifier(lambda *report: reports.append(report))
    assert_holds_the_encoder(weights)
    assert list(home.cache_dir().iterdir()) == [weights] == [downloads.verifier_weights()]
    assert len(reports) > 1 and reports[-1] == (200_024, 200_024)
    assert all(downloads.VERIFIER_REVISION in path for path, _ in hub.sent)
    assert sum(size for _, size in hub.sent) < 201_000
    assert downloads.get_verifier() == weights and len(hub.sent) == 2


def test_a_damaged_verifier_is_mended(hub):
    weights = downloads.get_verifier()
    for damaged in (weights.read_bytes()[::-1], b"cut off"):
        weights.write_bytes(damaged)
        assert_holds_the_encoder(downloads.get_verifier())


@pytest.mark.parametrize(
    ("trouble", "reason"),
    [
        ({"body": WHOLE_FILE[:-1] + b"!"}, "checksum"),
        ({"body": WHOLE_FILE[::-1]}, "checksum"),
        ({"status": 403}, "error 403"),
        ({"breaks_after": 0}, "broke off"),
    ],
)
def test_a_failed_download_of_the_verifier_is_explained_and_leaves_nothing(hub, trouble, reason):
    vars(hub).update(trouble)
    with pytest.raises(downloads.DownloadError, match=reason):
        downloads.get_verifier()
    assert not home.cache_dir().exists()


def test_the_verifiers_download_can_be_cancelled(hub):
    with pytest.raises(Cancelled):
        downloads.get_verifier(cancel)
    assert not home.cache_dir().exists()


def test_the_hubs_offline_switch_is_respected(hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(downloads.DownloadError, match="HF_HUB_OFFLINE"):
        downloads.get_verifier()
    assert hub.sent == []


def test_a_download_goes_on_from_where_it_broke_off(hub):
    hub.breaks_after = 70_000
    assert_holds_the_encoder(downloads.get_verifier())
    assert sum(size for _, size in hub.sent) < 220_000


def test_a_busy_server_is_asked_again(hub):
    hub.first_statuses = iter([429, 503, 200, 429])
    assert_holds_the_encoder(downloads.get_verifier())


def test_a_proxy_that_sends_only_whole_files_will_do(hub):
    hub.sends_parts = False
    assert_holds_the_encoder(downloads.get_verifier())


@pytest.mark.skipif(sys.platform != "linux", reason="only there does a variable stand for the system's store")
def test_a_certificate_is_trusted_if_the_system_trusts_it_and_otherwise_named(hub, tmp_path, monkeypatch):
    require(None if shutil.which("openssl") else "openssl is missing")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=filter"
    options = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *options], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    hub.get_request = lambda: (context.wrap_socket(hub.socket.accept()[0], server_side=True), None)
    monkeypatch.setenv("HF_ENDPOINT", hub.url.replace("http:", "https:"))
    with pytest.raises(downloads.DownloadError, match="certificate is not trusted"):
        downloads.get_verifier()
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert_holds_the_encoder(downloads.get_verifier())


def test_the_real_weights_match_their_checksum(verifier_weights):
    assert downloads.verifier_is_intact(verifier_weights)


def test_the_set_up_fetches_the_verifier_unless_it_is_turned_off(hub):
    update_settings(verifier=False)
    fetch_verifier.main()
    assert hub.sent == []
    update_settings(verifier=True)
    fetch_verifier.main()
    assert_holds_the_encoder(downloads.verifier_weights())


def test_the_set_up_goes_on_when_the_download_fails(hub, capsys):
    hub.status = 503
    fetch_verifier.main()
    assert re.search("error 503.*Playing without it", capsys.readouterr().err, re.DOTALL)
