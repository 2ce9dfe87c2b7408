"""3D with no canvas and no browser: meshes, a camera, and painters for ASCII and SVG."""

from mizzle.space.angles import rotation
from mizzle.space.ascii import paint_ascii
from mizzle.space.camera import Camera
from mizzle.space.grid import Grid
from mizzle.space.mesh import Mesh, box
from mizzle.space.obj import MAX_CHARACTERS, load_obj, open_obj
from mizzle.space.picture import Picture, project
from mizzle.space.shape import Shape
from mizzle.space.svg import Drawing, paint_svg

__all__ = [
    "MAX_CHARACTERS",
    "Camera",
    "Drawing",
    "Grid",
    "Mesh",
    "Picture",
    "Shape",
    "box",
    "load_obj",
    "open_obj",
    "paint_ascii",
    "paint_svg",
    "project",
    "rotation",
]
