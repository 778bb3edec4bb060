import io

import pytest
from PIL import Image, ImageCms, ImageOps, ImageSequence
from PIL.PngImagePlugin import PngInfo

from journal_tui.formats.pictures import read_picture

PLACE = b"Mill Lane"
XMP = b"<x:xmpmeta><exif:GPSAreaInformation>" + PLACE + b"</exif:GPSAreaInformation></x:xmpmeta>"
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
ORIENTATION, GPS = 0x0112, 0x8825


def photo(kind, orientation=1, **saving):
    facts, file = Image.Exif(), io.BytesIO()
    facts[ORIENTATION] = orientation
    facts[GPS] = {1: "N", 2: (51.0, 30.0, 0.0), 18: PLACE.decode()}
    image = Image.effect_mandelbrot((64, 32), (-2, -1, 1, 1), 30).convert("RGB")
    image.save(file, kind, exif=facts.tobytes(), xmp=XMP, icc_profile=PROFILE, **saving)
    return file.getvalue()


def seen(data):
    image = Image.open(io.BytesIO(data))
    return ImageOps.exif_transpose(image).convert("RGB").tobytes(), image.info.get("icc_profile")


def written_in_png():
    texts = PngInfo()
    texts.add_itxt("XML:com.adobe.xmp", XMP.decode())
    texts.add_text("exif:GPSMapDatum", PLACE.decode())
    texts.add_text("Copyright", "Ann Lee")
    return texts


@pytest.mark.parametrize("orientation", [1, 6])
@pytest.mark.parametrize(
    ("kind", "saving"),
    [
        ("JPEG", {}),
        ("JPEG", {"progressive": True, "restart_marker_blocks": 1}),
        ("MPO", {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}),
        ("PNG", {"pnginfo": written_in_png()}),
        ("WEBP", {}),
    ],
)
def test_a_photo_loses_its_place_and_looks_the_same(kind, saving, orientation):
    taken = photo(kind, orientation, **saving) + b"ftyp, a film made at " + PLACE
    kept = read_picture(taken, "photo")
    assert PLACE not in kept.data and GPS not in Image.open(io.BytesIO(kept.data)).getexif()
    assert seen(kept.data) == seen(taken)
    assert read_picture(kept.data, "again") == kept  # so an export that comes back names the same picture


def test_so_does_a_scan():
    assert PLACE not in read_picture(photo("TIFF"), "scan").data


def test_a_drawing_keeps_its_credit():
    assert b"Ann Lee" in read_picture(photo("PNG", pnginfo=written_in_png()), "map").data


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG"])
def test_a_moving_picture_still_moves(kind):
    file, frames = io.BytesIO(), [Image.new("RGB", (8, 8), colour) for colour in ("red", "blue")]
    frames[0].save(file, kind, save_all=True, append_images=frames[1:], xmp=XMP)
    data = file.getvalue()
    if kind == "GIF":
        data = data[:-1] + b"\x21\xff\x0bXMP DataXMP" + XMP + bytes([1, *range(255, -1, -1), 0]) + data[-1:]
    kept = read_picture(data, "waves").data
    assert PLACE not in kept
    assert len([frame.copy() for frame in ImageSequence.Iterator(Image.open(io.BytesIO(kept)))]) == 2
