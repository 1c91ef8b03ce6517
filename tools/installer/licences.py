"""Gathering the licence of everything that the installer holds into one folder."""

import json
import re
import shutil
from importlib.metadata import distributions
from pathlib import Path

from installer.runtime import HERE, PACKAGES, ROOT
from installer.wine import FailedError

FOLDER = "licences"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_UNDER_OUR_OWN = {"PyQt5"}
"""Packages that are under the GPL, version 3, and bring no copy of it."""
_DEBIAN_NAMES = (
    "libopenal-data libvorbis0a libogg0 libopus0 openexr libsquish0 libportaudio2 curl nsis"
)
FROM_DEBIAN = {name: Path("/usr/share/doc", name, "copyright") for name in _DEBIAN_NAMES.split()}
"""Some packages hold these libraries without their licences, so Debian's copies are taken."""
_COMMON_LICENCES = Path("/usr/share/common-licenses")


def add_licences(runtime: Path) -> None:
    """Before the runtime is trimmed, since conda's own list of its packages then goes."""
    folder = runtime / FOLDER
    listed = copy_from_conda(runtime, folder) + copy_from_wheels(runtime / PACKAGES, folder)
    (inside := folder / "inside-packages").mkdir()
    common = {name: _COMMON_LICENCES / name for name in ("GPL-2", "LGPL-2", "MPL-2.0")}
    for name, path in (FROM_DEBIAN | common).items():
        shutil.copyfile(path, inside / f"{name}.txt")
    notices = (HERE / "notices.txt").read_text(encoding="utf-8")
    (folder / "README.txt").write_text(
        notices + "".join(f"{line}\n" for line in sorted(listed, key=str.lower)),
        encoding="utf-8",
        newline="\r\n",
    )


def copy_from_conda(prefix: Path, folder: Path) -> list[str]:
    """Returns each package's name and version."""
    listed = []
    for path in (prefix / "conda-meta").glob("*.json"):
        package = json.loads(path.read_bytes())
        licences, to = Path(package["extracted_package_dir"], "info/licenses"), package["name"]
        if licences.is_dir():
            shutil.copytree(licences, folder / to)
        elif package["license"] != "blessing":  # SQLite is in the public domain.
            raise FailedError(f"{package['name']} brings no licence.")
        listed.append(f"{package['name']} {package['version']}")
    return listed


def copy_from_wheels(packages: Path, folder: Path) -> list[str]:
    """Returns each package's name and version."""
    listed = []
    for package in distributions(path=[str(packages)]):
        found = [
            Path(str(file.locate()))
            for file in package.files or []
            if _LICENCE_FILE.search(str(file)) and file.suffix != ".py" and ".." not in file.parts
        ]
        found += [ROOT / "LICENSE"] if package.name in _UNDER_OUR_OWN else []
        if not found:
            raise FailedError(f"{package.name} brings no licence.")
        (own := folder / package.name).mkdir(parents=True)
        for number, path in enumerate(found, start=1):
            # Windows opens a file on a double-click only if it knows the ending.
            shutil.copyfile(path, own / f"{number}-{path.name.removesuffix('.txt')}.txt")
        listed.append(f"{package.name} {package.version}")
    return listed
