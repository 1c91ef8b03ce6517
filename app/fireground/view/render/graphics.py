"""Starting Panda3D, in a window or with no screen at all."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from direct.showbase.ShowBase import ShowBase
from panda3d.core import (
    AudioManager,
    Filename,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    GraphicsPipeSelection,
    KeyboardButton,
    ModifierButtons,
    SamplerState,
    Shader,
    Texture,
    WindowProperties,
    load_prc_file_data,
)

from fireground.errors import InputError
from fireground.files import shipped
from fireground.net.messages import CONSOLE_WIDTH

INSTALLED_ICON = "fireground.ico"
"""The Windows installer puts this beside Python."""
_GAP = 28
"""For window frames, and because Qt enlarges the console by 4% on an X server set to 100 dpi."""
_SHADING_LANGUAGE = (3, 30)
_AUDIO_MESSAGES = (b"ALSA lib", b"AL lib")
_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
# A core profile is all that macOS offers, so everything is drawn by GLSL everywhere.
_SETTINGS = """
gl-version 3 2
textures-power-2 none
notify-level-audio fatal
notify-level error
notify-level-device fatal
print-pipe-types false
model-cache-dir
window-title Fireground
"""


def start_graphics(size: tuple[int, int] | None, on_screen: bool) -> ShowBase:
    """Panda3D allows this once in a process. With no size, it fills what the console leaves."""
    settings = _SETTINGS
    if on_screen:
        settings += "win-origin 0 32\naudio-library-name p3openal_audio\n"
        if (icon := Path(sys.prefix) / INSTALLED_ICON).is_file():
            settings += f"icon-filename {Filename.from_os_specific(str(icon))}\n"
    else:
        settings += "window-type offscreen\naudio-library-name null\n"
        settings += "load-display p3headlessgl\n" if sys.platform == "linux" else ""
    load_prc_file_data("fireground", settings)
    advice = (
        "The 3D view needs OpenGL 3.3. Install the latest graphics driver from this computer's "
        "maker. If this is a remote desktop, try the computer's own screen."
    )
    try:
        load_prc_file_data("size", "win-size {} {}".format(*(size or _beside_console())))
        with _without_audio_messages():
            base = ShowBase()
    except Exception as error:  # Panda3D raises nothing more exact.
        raise InputError(f"{error} {advice}") from None
    driver = base.win.get_gsg()
    # An older driver opens a window all the same, and then draws nothing in it.
    language = (driver.get_driver_shader_version_major(), driver.get_driver_shader_version_minor())
    if not driver.get_supports_glsl() or language < _SHADING_LANGUAGE:
        found = f"{driver.get_driver_renderer()} has OpenGL {driver.get_driver_version()}."
        raise InputError(f"{found} {advice}")
    base.disable_mouse()
    if on_screen:
        _ignore_alt(base)
    return base


def _ignore_alt(base: ShowBase) -> None:
    """The system can keep Alt's release to itself after Alt+F4, and every key would then fail."""
    for node in (base.mouseWatcherNode, base.buttonThrowers[0].node()):
        modifiers = ModifierButtons(node.get_modifier_buttons())
        modifiers.remove_button(KeyboardButton.alt())
        node.set_modifier_buttons(modifiers)


def can_sound() -> bool:
    load_prc_file_data("sound", f"{_SETTINGS}audio-library-name p3openal_audio")
    with _without_audio_messages():
        return AudioManager.create_AudioManager().is_valid()


@contextmanager
def _without_audio_messages() -> Iterator[None]:
    """With no sound card, ALSA and OpenAL write dozens of lines straight to standard error."""
    with tempfile.TemporaryFile() as said:
        real = os.dup(2)
        os.dup2(said.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(real, 2)
            os.close(real)
            said.seek(0)
            os.write(2, b"".join(line for line in said if not line.startswith(_AUDIO_MESSAGES)))


def _beside_console() -> tuple[int, int]:
    screen = GraphicsPipeSelection.get_global_ptr().make_default_pipe()
    # The console's width grows with the system's scaling, and this window's pixels do not.
    zoom = screen.get_display_zoom()
    width = max(640, screen.get_display_width() - round((CONSOLE_WIDTH + _GAP) * zoom))
    height = screen.get_display_height() - round(80 * zoom)
    return (width, max(480, min(height, round(0.8 * width))))


@cache
def shader(vertex: str, fragment: str, *defines: str) -> Shader:
    folder = shipped("assets") / "shaders"
    head = "#version 330\n" + "".join(f"#define {name}\n" for name in defines)
    head += (folder / "uniforms.glsl").read_text(encoding="utf-8")
    files = (folder / f"{vertex}.vert", folder / f"{fragment}.frag")
    return Shader.make(Shader.SL_GLSL, *(head + file.read_text(encoding="utf-8") for file in files))


def is_software(base: ShowBase) -> bool:
    renderer = base.win.get_gsg().get_driver_renderer().lower()
    return any(name in renderer for name in _SOFTWARE_RENDERERS)


def off_screen(
    base: ShowBase, sort: int, size: tuple[int, int], colour: Texture | None, depth: Texture | None
) -> GraphicsOutput:
    """A buffer that draws into these textures. With no depth, its colour is floating point."""
    wanted = FrameBufferProperties()
    # Thin smoke adds less than a byte's least step, so splats gather in floats.
    wanted.set_float_color(depth is None)
    wanted.set_rgba_bits(*[8 if depth else 16] * 4)
    wanted.set_depth_bits(24 if depth else 0)
    flags = GraphicsPipe.BF_refuse_window | GraphicsPipe.BF_resizeable
    buffer = base.graphicsEngine.make_output(
        base.pipe, "pass", sort, wanted, WindowProperties(size=size), flags, base.win.gsg, base.win
    )
    if buffer is None:
        raise InputError("The graphics driver cannot draw off screen; update it.")
    buffer.set_clear_color((0, 0, 0, 0))
    buffer.set_clear_color_active(True)
    for texture, plane, smooth in (
        (colour, GraphicsOutput.RTP_color, SamplerState.FT_linear),
        (depth, GraphicsOutput.RTP_depth, SamplerState.FT_nearest),
    ):
        if texture:
            buffer.add_render_texture(texture, GraphicsOutput.RTM_bind_or_copy, plane)
            texture.minfilter = texture.magfilter = smooth
            texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    return buffer
