"""Clients that offer to upgrade a plain connection to HTTP/2."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest


def output(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.skipif(not shutil.which("javac"), reason="no JDK is installed")
def test_a_match_is_played_with_javas_own_client(service):
    quickly = "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8"
    path = output("java", *quickly, Path(__file__).with_name("Play.java"), service.url).strip()
    match = service.spectator.get(path)
    assert (match["status"], match["seats"][0]["name"]) == ("finished", "Jääkahvi")


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
@pytest.mark.parametrize("header", ["Accept: */*", "Transfer-Encoding: chunked", "Expect: 100-continue"])
def test_curl_posts_with_http2(service, header):
    flags = "--silent", "--noproxy", "*", "--http2", "--header", header, "--data", '{"name": "Kvarkki"}'
    assert json.loads(output("curl", *flags, f"{service.url}/v1/players"))["name"] == "Kvarkki"
