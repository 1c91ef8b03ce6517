"""The passes of a picture: solid things, then splats in a smaller buffer, then both together."""

import math

from direct.showbase.ShowBase import ShowBase
from panda3d.core import CardMaker, ColorBlendAttrib, LPoint3f, NodePath, Texture

from fireground.view.render.cameras import Viewpoint
from fireground.view.render.detail import LEVELS, Detail
from fireground.view.render.graphics import is_software, off_screen, shader
from fireground.view.render.textures import clamped, patterns, turbulence
from fireground.view.render.uniforms import LAMPS, Uniform, shared_rows
from fireground.view.smoke.splat_layer import SplatLayer

NEAR_M, FAR_M = 0.1, 900.0


class Passes:
    """The buffers and cameras that draw solid things, then splats, then both together."""

    def __init__(self, base: ShowBase, detail: Detail) -> None:
        self._base = base
        self.world, self.fire = NodePath("world"), NodePath("fire")
        self.ambience, self.gathered = clamped("ambience"), Texture("fire")
        scene, depth = Texture("scene"), Texture("depth")
        self._buffers = (
            off_screen(base, -2, (64, 64), scene, depth),
            off_screen(base, -1, (64, 64), self.gathered, None),
        )
        base.camLens.set_near_far(NEAR_M, FAR_M)
        self._cameras = []
        for buffer, root in zip(self._buffers, (self.world, self.fire), strict=True):
            self._cameras.append(camera := base.make_camera(buffer, lens=base.camLens))
            camera.reparent_to(root)
        base.camNode.set_active(False)

        shared, self.uniforms = shared_rows(Uniform.LAMP_LIGHT + LAMPS)
        self.world.set_shader(shader("world", "world"))
        self.world.set_shader_inputs(
            uniforms=shared,
            patterns=patterns(smooth=not is_software(base)),
            ambience=self.ambience,
            scorch=(0, 0, 0, 0),
            tint=(1, 1, 1),
            takes_soot=0.0,
        )
        self.fire.set_shader(shader("splat", "splat"))
        self.fire.set_shader_inputs(
            uniforms=shared, scene_depth=depth, turbulence=turbulence(), ambience=self.ambience
        )
        blend = ColorBlendAttrib
        self.fire.set_attrib(blend.make(blend.M_add, blend.O_one, blend.O_one_minus_incoming_alpha))
        self.fire.set_depth_test(False)
        self.fire.set_depth_write(False)
        self.far = SplatLayer(self.fire, 0)
        self.glazing = self.fire.attach_new_node("glazing")
        self.glazing.set_shader(shader("plain", "glass"))
        self.glazing.set_bin("fixed", 1)
        self.near = SplatLayer(self.fire, 2)

        card = CardMaker("picture")
        card.set_frame_fullscreen_quad()
        self._picture = base.render2d.attach_new_node(card.generate())
        self._picture.set_bin("background", 0)
        self._picture.set_shader_inputs(uniforms=shared, scene=scene, fire=self.gathered)
        self._fitted: object = None

    def aim(self, view: Viewpoint, detail: Detail, thermal: bool) -> None:
        for camera in self._cameras:
            camera.set_pos_hpr(view.eye, (view.heading, view.pitch, 0))
        size = (max(1, self._base.win.get_x_size()), max(1, self._base.win.get_y_size()))
        if (size, detail, thermal) != self._fitted:
            self._fitted = (size, detail, thermal)
            for buffer, scale in zip(self._buffers, detail[:2], strict=True):
                pixels = tuple(max(1, round(side * scale)) for side in size)
                buffer.set_size(*pixels)
            self.uniforms[Uniform.PIXELS_NEAR_FAR] = (*pixels, NEAR_M, FAR_M)
            finish = ("IMAGER",) if thermal else ("BLOOM",) if detail == LEVELS[-1] else ()
            self._picture.set_shader(shader("screen", "composite", *finish))
        lens = tuple(view.half_width * side / max(size) for side in size)
        self.fire.set_shader_input("lens", lens)
        # Panda3D refits the lens in its own way whenever the window changes.
        self._base.camLens.set_fov(*(2 * math.degrees(math.atan(half)) for half in lens))

    def as_seen(self, point: LPoint3f) -> LPoint3f:
        return self._cameras[0].get_relative_point(self.world, point)

    def close(self) -> None:
        self._picture.remove_node()
        for buffer, camera in zip(self._buffers, self._cameras, strict=True):
            self._base.graphicsEngine.remove_window(buffer)
            self._base.camList.remove(camera)
