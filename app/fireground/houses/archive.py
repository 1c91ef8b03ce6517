"""A scenario as one file, to carry from one station to another: a zip archive of its folder."""

import filecmp
import json
import re
import shutil
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from fireground.errors import COPY_IT_AGAIN, InputError
from fireground.file_kinds import SCENARIO, replacing_same_kind
from fireground.files import MEGABYTE, unused
from fireground.scenario.scenario import ScenarioFolder

SUFFIX = ".fgscenario"
ARCHIVE_VERSION = 1
MAX_FILES, MAX_UNPACKED_MB = 5000, 500
_LABEL, _LONGEST_LABEL = "fireground.json", 1000
_KEPT_FREE_MB = 200
_NAME = r"(?!(con|prn|aux|nul|com\d|lpt\d) *\.)[^\0-\x1f.\\/:*?\"<>|][^\0-\x1f\\/:*?\"<>|]{0,99}"
_ENDINGS = "toml|orders|obj|mtl|json|frames|fds|png|jpg|jpeg|bmp|gif|fgrecord"
_MEMBER = re.compile(rf"((fire|arrival)/(segments/|decks/)?)?{_NAME}\.({_ENDINGS})", re.IGNORECASE)
"""Only a scenario's own kinds of file, in its own folders, under names that every system takes."""


def pack(folder: ScenarioFolder, path: Path) -> None:
    """A record names its candidate, so one goes along only if the scenario bakes from it."""
    files = {each.relative_to(folder.path).as_posix(): each for each in folder.path.rglob("*")}
    private = {name for name in files if name.lower().endswith(".fgrecord")}
    private -= set(folder.scenario.spec.records)
    kept = [name for name in sorted(files.keys() - private - {_LABEL}) if _MEMBER.fullmatch(name)]
    _refuse_too_large(folder.path, [files[name].stat().st_size for name in kept])
    label = {"version": ARCHIVE_VERSION, "name": folder.path.resolve().name}
    with (
        replacing_same_kind(path, SCENARIO) as scratch,
        zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        archive.writestr(_LABEL, json.dumps(label))
        for name in kept:
            archive.write(files[name], name)


def unpack(path: Path, into: Path) -> Path:
    """Into a new folder under `into`, which is returned. Nothing is left if it is refused."""
    into.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=into, prefix=".") as scratch:
        trial = Path(scratch) / "scenario"
        try:
            with zipfile.ZipFile(path) as archive:
                name = _read_label(path, archive)
                _extract(path, archive, trial)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError) as error:
            raise InputError(
                f"{path}: this is not a sound scenario file ({error}). {COPY_IT_AGAIN}"
            ) from None
        try:
            ScenarioFolder(trial)
        except InputError as error:
            raise InputError(str(error).replace(str(trial), str(path))) from None
        return trial.rename(unused(into, name, ""))


def unpack_once(path: Path, into: Path) -> Path:
    """A file that is opened every week gives the same folder, unless that has been changed."""
    new = unpack(path, into)
    names = [each.relative_to(new) for each in new.rglob("*") if each.is_file()]
    for other in sorted(set(into.iterdir()) - {new}):
        if not any(filecmp.cmpfiles(new, other, names, shallow=False)[1:]):
            shutil.rmtree(new)
            return other
    return new


def _read_label(path: Path, archive: zipfile.ZipFile) -> str:
    """Returns a name for its folder."""
    try:
        with archive.open(_LABEL) as file:
            label = json.loads(file.read(_LONGEST_LABEL))
        version, name = label["version"], str(label["name"])
    except (KeyError, TypeError, ValueError):
        raise InputError(f"{path}: this is not a Fireground scenario file.") from None
    if version != ARCHIVE_VERSION:
        raise InputError(f"{path}: this file is from a newer release of Fireground.")
    plain = re.sub(r"\W", "_", name[:60])
    return plain if re.fullmatch(_NAME, f"{plain}.") else "scenario"


def _extract(path: Path, archive: zipfile.ZipFile, folder: Path) -> None:
    members = [m for m in archive.infolist() if not m.is_dir() and m.filename != _LABEL]
    # The library gives no more of a member than the size that it declares.
    sizes = [member.file_size for member in members]
    _refuse_too_large(path, sizes)
    if sum(sizes) > shutil.disk_usage(folder.parent).free - _KEPT_FREE_MB * MEGABYTE:
        raise InputError(f"{path}: there is too little room on the disk to open this scenario.")
    for member in members:
        deflated = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if not (deflated and _MEMBER.fullmatch(member.filename)):
            raise InputError(f"{path}: a scenario cannot hold {member.filename[:100]!r}.")
    folder.mkdir()
    archive.extractall(folder, members)


def _refuse_too_large(path: Path, sizes: list[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_UNPACKED_MB * MEGABYTE:
        raise InputError(
            f"{path}: a scenario file holds at most {MAX_FILES:,} files, "
            f"and {MAX_UNPACKED_MB} MB when unpacked."
        )
