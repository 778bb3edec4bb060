"""Picture files: checking one on its way in, and making it fit a book on its way out."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from journal_tui.errors import Refusal
from journal_tui.formats.camera_facts import EXIF_SIGN, WITHOUT_FACTS
from journal_tui.prose.pictures import DIGITS, FOLDER

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_PICTURE = 10 * 2**20
LIMIT_IN_WORDS = f"{LARGEST_PICTURE // 2**20} MB"
MOST_PIXELS = 64_000_000
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff")

_KEPT_AS = {"PNG": "png", "JPEG": "jpg", "MPO": "jpg", "GIF": "gif", "WEBP": "webp"}
_READ = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_SIGNS = {"png": rb"\x89PNG", "jpg": rb"\xff\xd8", "gif": b"GIF8", "webp": b"RIFF....WEBP"}
_ORIENTATION = 0x0112
_SIDEWAYS = (5, 6, 7, 8)
_TURNS: dict[object, str] = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}


class Picture(NamedTuple):
    data: bytes
    extension: str

    @property
    def address(self) -> str:
        return f"{FOLDER}/{sha256(self.data).hexdigest()[:DIGITS]}.{self.extension}"

    @property
    def media_type(self) -> str:
        return f"image/{'jpeg' if self.extension == 'jpg' else self.extension}"


def check_size(size: int, name: str) -> None:
    if size > LARGEST_PICTURE:
        raise Refusal(f"“{name}” is over {LIMIT_IN_WORDS}, which is the most for a picture.")


def read_picture(data: bytes, name: str) -> Picture:
    """BMP and TIFF become PNG. A photo loses its place and date here, so no copy can give them away."""
    check_size(len(data), name)
    with _opened(data, name) as image:
        kind = _KEPT_AS.get(image.format or "")
        image.draft(None, (1, 1))  # a JPEG is still read to its end, but far faster
        image.load()
        picture = Picture(WITHOUT_FACTS[kind](data, _way_up(image)), kind) if kind else _saved(image, "png")
    check_size(len(picture.data), name)
    return picture


def recognised(data: bytes) -> Picture | None:
    """One that was checked on its way in, known again by its first bytes."""
    return next((Picture(data, kind) for kind, sign in _SIGNS.items() if re.match(sign, data, re.S)), None)


@lru_cache(maxsize=1)  # an ornament may be used in every chapter
def for_books(picture: Picture) -> tuple[Picture, tuple[int, int]]:
    """With its size in pixels. Word and e-readers know no WebP, and leave a phone's photo on its side."""
    with _opened(picture.data, picture.address) as image:
        upright = _upright(image)
        if upright is image and picture.extension != "webp":
            return picture, image.size
        return _saved(upright, "jpg" if picture.extension == "jpg" else "png"), upright.size


def small_copy(picture: Picture, room: tuple[int, int]) -> tuple["Image", tuple[int, int]]:
    """Upright and on white, with the whole picture's size in pixels."""
    from PIL import Image

    with _opened(picture.data, picture.address) as image:
        on_its_side = image.getexif().get(_ORIENTATION) in _SIDEWAYS
        size = (image.height, image.width) if on_its_side else image.size
        image.draft(None, room)
        small = _upright(image).convert("RGBA")
    small.thumbnail(room)
    return Image.alpha_composite(Image.new("RGBA", small.size, "white"), small).convert("RGB"), size


def _way_up(image: "Image") -> bytes:
    """Exif that says no more than that; nothing, if it is upright."""
    from PIL.Image import Exif

    if (orientation := image.getexif().get(_ORIENTATION, 1)) not in _TURNS:
        return b""
    facts = Exif()
    facts[_ORIENTATION] = int(orientation)
    return facts.tobytes().removeprefix(EXIF_SIGN)


def _upright(image: "Image") -> "Image":
    """Pillow's own way writes the camera's other facts out again, and fails on odd ones."""
    from PIL.Image import Transpose

    turn = _TURNS.get(image.getexif().get(_ORIENTATION))
    return image.transpose(Transpose[turn]) if turn else image


@contextmanager
def _opened(data: bytes, name: str) -> Iterator["Image"]:
    from PIL import Image, UnidentifiedImageError

    too_many = Refusal(f"“{name}” has over {MOST_PIXELS // 10**6} million pixels, the most for a picture.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_READ) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_many
            yield image
    except Image.DecompressionBombError:
        raise too_many from None
    except UnidentifiedImageError:
        raise Refusal(f"“{name}” is not a PNG, JPEG, GIF, WebP, BMP or TIFF picture.") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise Refusal(f"The picture “{name}” is damaged or cut short.") from error


def _saved(image: "Image", extension: str) -> Picture:
    file = io.BytesIO()
    if extension == "jpg":
        image.save(file, "JPEG", quality=92, icc_profile=image.info.get("icc_profile"))
    else:
        image.convert("RGBA" if image.has_transparency_data else "RGB").save(file, "PNG")
    return Picture(file.getvalue(), extension)
