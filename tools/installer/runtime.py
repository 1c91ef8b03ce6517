"""Gathering the folder that is installed: Python, the packages, the models and the solver."""

import re
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

from PIL import Image
from PyQt5.QtCore import QBuffer
from PyQt5.QtGui import QImage, QPainter
from PyQt5.QtSvg import QSvgRenderer

from fireground.radio.speech import models
from installer.wine import FailedError, Wine

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PACKAGES = Path("Lib", "site-packages")
_ICON_PIXELS = 256
# With this file Python ignores PYTHONPATH and PYTHONHOME, which other programs may have set, and
# imports nothing from the folder of a file that is double-clicked.
_SEARCH_PATH = "Lib\nDLLs\nimport site\n"
_COMMAND = '@"%~dp0..\\python.exe" -m fireground %*\r\n'
_MANIFEST = re.compile(rb"<assembly .*</assembly>", re.DOTALL)
_SETTINGS = b"<windowsSettings>"
_UTF_8 = (
    b'<activeCodePage xmlns="http://schemas.microsoft.com/SMI/2019/WindowsSettings">'
    b"UTF-8</activeCodePage>"
)
_UNUSED_PYTHON = """
    lib bin conda-meta etc include libs share Library Scripts Tools **/*.pdb api-ms-*.dll
    vcamp*.dll vccorlib*.dll DLLs/_test* DLLs/*_test.pyd DLLs/_tkinter.pyd
    Lib/test Lib/tkinter Lib/idlelib Lib/turtledemo Lib/ensurepip Lib/lib2to3 **/__pycache__
"""
# Panda3D and Qt each bring an older C++ library, which ONNX Runtime fails on if it is loaded first.
_UNUSED_PACKAGES = """
    bin share *.whl deploy_libs panda3d_tools pandac **/tests */**/*.pyi
    fireground-*/direct_url.json onnxruntime/tools onnxruntime/quantization
    panda3d/MSVCP140.dll panda3d/api-ms-* panda3d/*fmod* panda3d/av*.dll panda3d/sw*.dll
    panda3d/*ffmpeg* panda3d/*assimp* panda3d/*tinydisplay* panda3d/*dx9* panda3d/cgD3D9.dll
    panda3d/*bullet* panda3d/ode.* panda3d/libpandaode.dll panda3d/*vrpn* panda3d/*vision*
    piper/hebrew piper/tashkeel/*.onnx piper/train onnxruntime/transformers onnxruntime/datasets
    _sounddevice_data/*/*asio* _sounddevice_data/*/*32bit* _sounddevice_data/*/*arm64*
    _sounddevice_data/*/*.dylib pyproj/*.c piper/espeak*/[!e]*_dict piper/espeak*/e[!n]*_dict
    PyQt5/bindings PyQt5/uic PyQt5/py*.pyd PyQt5/Qt5/qml PyQt5/Qt5/qsci PyQt5/Qt5/translations
    PyQt5/Qt5/plugins/platforms/qwebgl.dll
"""
_QT_MODULES = ("Core", "Gui", "Widgets", "Svg")
_QT_PLUGINS = ("platforms", "imageformats", "iconengines", "styles")


def add_python(runtime: Path) -> None:
    pins = ["--no-deps", "--file", str(HERE / "python.txt"), "--always-copy"]
    where = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(runtime)]
    subprocess.run([*create, *where, *pins], check=True)
    for name in ("python.exe", "pythonw.exe"):
        (runtime / name).write_bytes(with_utf_8((runtime / name).read_bytes()))


def with_utf_8(program: bytes) -> bytes:
    """eSpeak and Panda3D give Windows their paths in UTF-8, which it reads only if told to.

    The setting takes the place of the manifest's indents, so nothing else in the file moves.
    """
    (manifest,) = _MANIFEST.findall(program)
    changed = re.sub(rb">\s+<", b"><", manifest).replace(_SETTINGS, _SETTINGS + _UTF_8)
    if _UTF_8 not in changed or len(changed) > len(manifest):
        raise FailedError("This Python's manifest has no room for the UTF-8 code page.")
    return program.replace(manifest, changed.ljust(len(manifest)))


def add_packages(runtime: Path) -> None:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--no-deps", "--no-compile", "--upgrade", "--target", str(runtime / PACKAGES)]
    wheels = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"]
    subprocess.run([*pip, *wheels, "--requirement", str(HERE / "requirements.txt")], check=True)
    subprocess.run([*pip, str(ROOT)], check=True)


def add_models(runtime: Path) -> None:
    """They are fetched to this machine's own folder, so that a second build need not fetch them."""
    lacking = [file for file in models.EVERY_FILE if not file.is_at(file.path)]
    models.install(lacking, None, lambda *_: None)
    (folder := runtime / models.INSTALLED_FOLDER).mkdir()
    for file in models.EVERY_FILE:
        shutil.copyfile(file.path, folder / file.name)


def add_own_files(runtime: Path) -> None:
    (runtime / "python311._pth").write_text(_SEARCH_PATH)
    for name in ("sitecustomize.py", "kernel_cache.py"):
        shutil.copyfile(HERE / name, runtime / PACKAGES / name)
    (runtime / "command").mkdir(exist_ok=True)
    (runtime / "command" / "fireground.cmd").write_bytes(_COMMAND.encode())
    draw_icon(runtime / "fireground.ico")


def draw_icon(path: Path) -> None:
    picture, png = QImage(_ICON_PIXELS, _ICON_PIXELS, QImage.Format_ARGB32), QBuffer()
    picture.fill(0)
    with QPainter(picture) as painter:
        QSvgRenderer(str(ROOT / "assets" / "icon.svg")).render(painter)
    picture.save(png, "PNG")
    Image.open(BytesIO(png.data().data())).save(path)


def trim(runtime: Path) -> None:
    """Conda's libraries move to beside Python, where Windows finds them with no help from PATH."""
    for library in (runtime / "Library" / "bin").glob("*.dll"):
        library.replace(runtime / library.name)
    qt = runtime / PACKAGES / "PyQt5"
    used = {name for part in _QT_MODULES for name in (f"Qt{part}", f"Qt5{part}")}
    unused = [
        *(path for pattern in _UNUSED_PYTHON.split() for path in runtime.glob(pattern)),
        *(path for pattern in _UNUSED_PACKAGES.split() for path in qt.parent.glob(pattern)),
        *(path for path in (*qt.glob("*Q*.pyd"), *qt.glob("Qt5/bin/*")) if path.stem not in used),
        *(path for path in qt.glob("Qt5/plugins/*") if path.name not in _QT_PLUGINS),
    ]
    for path in unused:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def compile_ahead(runtime: Path, wine: Wine) -> None:
    """Machine code for Windows can be made only by the Python that will run it."""
    python = runtime / "python.exe"
    # An installer does not keep a file's time exactly, so the bytecode must not depend on it.
    # One process does it all, since Windows cannot replace a file that a second is importing.
    bytecode = ["-q", "-f", "--invalidation-mode=unchecked-hash"]
    wine.run(python, "-m", "compileall", *bytecode, runtime / "Lib")
    wine.run(python, "-m", "fireground.fire.baking.compiling")
    if not any(b"x86-64-v3" in index.read_bytes() for index in runtime.glob("kernels/**/*.nbi")):
        raise FailedError("The solver must be compiled on a processor that has AVX2.")
    for stamp in runtime.glob("kernels/*/*.compiled"):
        stamp.unlink()
