"""Installs the site outside the checkout, and plays a game: `python -m tests.installed wheel|git|lowest`.

`lowest` installs the wheel with the lowest versions of its dependencies that pyproject.toml allows.
"""

import os
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import httpx

from tests.live import ROOT, free_port, until

NOT_IN_THE_WHEEL = {"stack", "training", "benchmarks", "tests"}
PAGES = ["/", "/daily/", "/accounts/settings/", "/accounts/email/", "/api/docs/", "/api/v1/schema/"]


def quietly(command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def install(source, folder):
    if source != "git":
        build = [sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT]
        quietly(build)
        (target,) = folder.glob("*.whl")
        with zipfile.ZipFile(target) as wheel:
            extra = NOT_IN_THE_WHEEL & {name.split("/")[0] for name in wheel.namelist()}
        assert not extra, f"the wheel holds {extra}"
    else:
        target = f"git+{ROOT.as_uri()}"
    quietly([sys.executable, "-m", "venv", folder / "venv"])
    pip = [folder / "venv/bin/pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check"]
    if source == "lowest":
        uv = [
            sys.executable,
            "-m",
            "uv",
            "pip",
            "install",
            "--python",
            folder / "venv",
            "--only-binary",
            ":all:",
            # It is plain Python, and is published without a wheel.
            "--no-binary",
            "http-ece",
        ]
        quietly([*uv, "--resolution", "lowest-direct", "--requirements", ROOT / "pyproject.toml", target])
    else:
        quietly([*pip, "--constraint", ROOT / "requirements.txt", target])
    return folder / "venv/bin/ludo-site"


def is_serving(client, process):
    assert process.poll() is None, "the site stopped"
    try:
        return client.get("/healthz").is_success
    except httpx.TransportError:
        return False


def sign_up(client):
    client.get("/accounts/signup/").raise_for_status()
    form = {"username": "ada", "password1": "a long password", "password2": "a long password"}
    form |= {"email": "ada@ludo.example", "csrfmiddlewaretoken": client.cookies["csrftoken"]}
    assert client.post("/accounts/signup/", data=form).status_code == 302


def play(client):
    """Play a whole game against the master, and return its path in the API."""
    client.headers["Authorization"] = "Bearer " + client.post("/api/v1/guests/").json()["token"]
    game = client.post("/api/v1/games/", json={"mode": "one-opponent", "level": "master"}).json()
    path = f"/api/v1/games/{game['id']}/"

    def my_turn_or_over():
        seen = client.get(path).json()
        return seen["turn"] != 1 and seen

    while (game := until(my_turn_or_over))["status"] == "playing":
        body = {"version": game["version"]}
        if game["die"] is None:
            client.post(path + "roll/", json=body).raise_for_status()
        else:
            client.post(path + "move/", json=body | {"token": game["movable"][0]}).raise_for_status()
    assert game["ending"] == "home"
    return path


def main(source):
    with tempfile.TemporaryDirectory(prefix="ludo-installed-") as name:
        folder, port = Path(name), free_port()
        command = install(source, folder)
        environment = {"PORT": str(port), "LUDO_DATA_DIR": name + "/data", "PATH": os.defpath}
        process = subprocess.Popen([command, "serve"], cwd=folder, env=environment)
        try:
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=30) as client:
                until(lambda: is_serving(client, process), 300)
                sign_up(client)
                pages = [client.get(page).raise_for_status().text for page in PAGES]
                client.cookies.clear()
                path = play(client)
                pages.append(client.get(path.removeprefix("/api/v1")).raise_for_status().text)
                files = {*re.findall(r'"(/static/[^"#]+)', "".join(pages))}
                assert files
                download = client.get("/offline/release/").json()["files"]
                files |= {piece["url"] for file in download for piece in file["pieces"]}
                for file in files:
                    client.get(file).raise_for_status()
                until(lambda: client.get(path + "review/").status_code == 200, 60)
                (folder / "record.json").write_bytes(client.get(path + "record/").content)
            subprocess.run([command, "verify", "record.json"], cwd=folder, env=environment, check=True)
        finally:
            process.terminate()
            process.wait(30)
    print(f"Installed ({source}), the site played, reviewed and verified a game.")


if __name__ == "__main__":
    main(sys.argv[1])
