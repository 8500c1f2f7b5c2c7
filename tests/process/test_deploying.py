"""The files that hosts build from."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot.slash.client import DRAIN_SECONDS, LAST_WORDS_SECONDS
from bot.slash.serve import TAKEOVER_SECONDS
from tests.process.battles import QUICK
from tests.process.standin.launcher import REDIRECT, ROOT


def text(name):
    return (ROOT / name).read_text("utf-8")


def instructions(kind):
    return re.findall(rf"^{kind} (.*)", text("Dockerfile"), re.MULTILINE)


def dependencies():
    return list(map(Requirement, tomllib.loads(text("pyproject.toml"))["project"]["dependencies"]))


def pip_install(python, *what, tools=""):
    command = [python, "-m", "pip", "install", "--no-deps", "--no-compile", *what]
    environment = os.environ | {"PYTHONPATH": str(tools), "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def applies(requirement):
    return not requirement.marker or requirement.marker.evaluate({"extra": ""})


def needed(installed):
    """The names of the project's dependencies, and of theirs in turn."""
    found, waiting = set(), dependencies()
    while waiting:
        requirement = waiting.pop()
        name = canonicalize_name(requirement.name)
        if applies(requirement):
            assert installed[name].version in requirement.specifier, requirement
            waiting += [] if name in found else map(Requirement, installed[name].requires or ())
            found.add(name)
    return found


def test_every_dependency_is_pinned_to_a_version_that_the_project_allows():
    """`make requirements` mends this."""
    lines = text("requirements.txt").splitlines()
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+( ; [^@/]+)?", line) for line in lines)
    for wanted in dependencies():
        pins = [line for line in lines if line.startswith(f"{canonicalize_name(wanted.name)}==")]
        assert pins, wanted
        assert all(re.split("==| ", pin)[1] in wanted.specifier for pin in pins), wanted


async def test_the_procfile_serves_with_only_the_requirements(discord, launch, tmp_path):
    venv.create(host := tmp_path / "host", symlinks=True)
    # Python 3.11's own pip takes twice as long over the index as a new one, fetching it included.
    pip_install(sys.executable, "--target", tmp_path / "tools", "pip>=25")
    pip_install(host / "bin" / "python", "-r", ROOT / "requirements.txt", tools=tmp_path / "tools")
    found = distributions(path=list(map(str, host.glob("lib/*/site-packages"))))
    installed = {canonicalize_name(package.name): package for package in found}
    assert installed.keys() == needed(installed), "Run make requirements"

    # No more of the checkout than the image has, apart from what seeds the dice.
    for source, target in map(str.split, instructions("COPY")):
        copy = shutil.copytree if (ROOT / source).is_dir() else shutil.copy
        copy(ROOT / source, tmp_path / target)
    shutil.copytree(ROOT / "tests" / "seeded", tmp_path / "tests" / "seeded")
    bot = await launch(
        ("sh", "-c", text("Procfile").replace("worker:", "exec")),
        PATH=os.pathsep.join([str(host / "bin"), os.defpath]),
        PYTHONPATH=os.pathsep.join([str(REDIRECT), str(tmp_path)]),
    )
    await bot.ready()
    discord.deadline = 60  # nothing is compiled yet
    assert "quick roll" in (await discord.ok("melee", **QUICK)).text
    assert "%" in (await discord.ok("odds melee", **QUICK)).text
    assert (await discord.ok("battle start", mode="remote")).files == ["map.png"]
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log


def test_the_image_runs_the_procfile_on_the_same_python_and_not_as_root():
    assert instructions("FROM") == [f"python:{text('.python-version').strip()}-slim"]
    assert json.loads(*instructions("CMD")) == text("Procfile").split()[1:]
    assert instructions("USER") == ["referee"]
    assert not instructions("VOLUME")  # Railway refuses it


def test_a_builder_is_sent_what_the_image_copies_and_nothing_else():
    rules = text(".dockerignore").splitlines()
    assert "*" in rules
    sent = {rule[1:] for rule in rules if rule.startswith("!")}
    assert sent == {copy.split()[0] for copy in instructions("COPY")}


def test_fly_mounts_its_volume_under_the_database():
    folder = tomllib.loads(text("fly.toml"))["mounts"]["destination"]
    assert instructions("ENV") == [f"REFEREE_DB={folder}/referee.db"]


@pytest.mark.parametrize(
    ("file", "setting"),
    [
        ("fly.toml", "kill_timeout = "),
        ("docs/hosts/hosting.md", "--stop-timeout "),
        ("docs/hosts/hosting.md", "RAILWAY_DEPLOYMENT_DRAINING_SECONDS="),
        ("docs/hosts/hosting.md", "Render allows "),
        ("docs/hosts/hosting.md", "TimeoutStopSec="),
    ],
)
def test_each_recipe_lets_the_bot_finish_before_it_is_killed(file, setting):
    [seconds] = re.findall(rf"{setting}(\d+)", text(file))
    assert int(seconds) > DRAIN_SECONDS + LAST_WORDS_SECONDS


def test_the_render_recipe_asks_for_no_shutdown_delay_beside_its_disk():
    [blueprint] = re.findall(r"```yaml\n(.*?)```", text("docs/hosts/hosting.md"), re.DOTALL)
    assert "disk:" in blueprint
    assert "maxShutdownDelaySeconds" not in blueprint


def test_a_new_bot_outwaits_one_that_is_stopping():
    assert TAKEOVER_SECONDS > DRAIN_SECONDS + LAST_WORDS_SECONDS
