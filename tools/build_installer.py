"""Build the Windows installer on Debian: python tools/build_installer.py --out DIR [--try]

With --try it is then installed under Wine and put to work, and the screenshots go to DIR/trial.
docs/windows.md says what this machine needs. The result is JSON.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from installer import runtime
from installer.licences import FROM_DEBIAN, add_licences
from installer.trial import try_installer
from installer.wine import FailedError, windows

from fireground.errors import InputError
from fireground.files import MEGABYTE, replacing

LARGEST_MB = 450
_PROGRAMS = {"wine": "wine wine64", "makensis": "nsis", "ld": "binutils", "Xvfb": "xvfb"}
_TRIAL_PROGRAMS = {"xdotool": "xdotool", "openbox": "openbox"}


def require(programs: dict[str, str]) -> None:
    lacking = [package for name, package in programs.items() if not shutil.which(name)]
    lacking += [package for package, licence in FROM_DEBIAN.items() if not licence.exists()]
    if lacking:
        raise FailedError(f"First run: sudo apt-get install {' '.join(lacking)}")
    if not shutil.which("micromamba"):
        raise FailedError("Windows' Python comes from conda-forge, so install micromamba first.")


def build(out: Path) -> Path:
    with TemporaryDirectory() as scratch, windows(Path(scratch), "builder") as wine:
        # Compiled files keep their source's path. On Wine's own drive it tells nothing of ours.
        folder = wine.drive / "Fireground"
        for step in (
            runtime.add_python,
            runtime.add_packages,
            runtime.add_models,
            runtime.add_own_files,
            add_licences,
            runtime.trim,
        ):
            print(step.__name__.replace("_", " "), file=sys.stderr)
            step(folder)
        print("compile", file=sys.stderr)
        runtime.compile_ahead(folder, wine)
        print("pack", file=sys.stderr)
        return pack(folder, out)


def pack(folder: Path, out: Path) -> Path:
    version = tomllib.loads((runtime.ROOT / "pyproject.toml").read_text())["project"]["version"]
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    with replacing(installer := out / f"Fireground-{version}-setup.exe") as scratch:
        facts = {"VERSION": version, "RUNTIME": folder, "KILOBYTES": size // 1024, "OUT": scratch}
        defines = [f"-D{name}={value}" for name, value in facts.items()]
        script = runtime.HERE / "fireground.nsi"
        subprocess.run(["makensis", "-V2", "-WX", *defines, script], check=True, stdout=2)
        if (megabytes := scratch.stat().st_size / MEGABYTE) > LARGEST_MB:
            raise FailedError(f"The installer is {megabytes:.0f} MB, and may be {LARGEST_MB}.")
    return installer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--try", dest="trying", action="store_true", help="run it under Wine")
    options = parser.parse_args()
    try:
        require(_PROGRAMS | _TRIAL_PROGRAMS if options.trying else _PROGRAMS)
        installer = build(out := options.out.resolve())
        result = {"installer": str(installer), "mb": round(installer.stat().st_size / MEGABYTE)}
        trial = try_installer(installer, out / "trial") if options.trying else None
    except (FailedError, InputError, OSError, subprocess.SubprocessError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    print(json.dumps(result | {"trial": trial}, indent=1, ensure_ascii=False))


if __name__ == "__main__":
    main()
