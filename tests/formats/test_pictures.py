import io
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from journal_tui.errors import Refusal
from journal_tui.formats.passages import plain_words
from journal_tui.formats.pictures import for_books, read_picture, small_copy
from journal_tui.prose.dialect import parse
from journal_tui.prose.pictures import find_pictures, spell_picture
from tests.support.pictures import drawn


@pytest.mark.parametrize(
    ("kind", "extension"), [("PNG", "png"), ("JPEG", "jpg"), ("GIF", "gif"), ("WEBP", "webp")]
)
def test_a_picture_is_kept_as_it_is_and_named_by_its_bytes(kind, extension):
    data = drawn(kind)
    picture = read_picture(data, "misnamed.txt")
    assert (picture.data, picture.address) == (data, f"pictures/{sha256(data).hexdigest()[:12]}.{extension}")


@pytest.mark.parametrize("kind", ["BMP", "TIFF"])
def test_what_browsers_cannot_show_becomes_png(kind):
    image = Image.open(io.BytesIO(read_picture(drawn(kind), "scan").data))
    assert (image.format, image.size, image.getpixel((0, 0))) == ("PNG", (40, 20), (0, 128, 128))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a PNG"),
        (b"<svg/>", "not a PNG"),
        (drawn(size=(400, 400))[:200], "damaged or cut short"),
        (drawn("JPEG", (400, 400))[:1500], "damaged or cut short"),
        (drawn() + bytes(10 * 2**20), "over 10 MB"),
    ],
    ids=["empty", "drawing", "short png", "short jpeg", "large"],
)
def test_a_refusal_names_the_file_and_the_cause(data, cause):
    with pytest.raises(Refusal, match=f"“map”.*{cause}"):
        read_picture(data, "map")


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_book_gets_a_photo_upright(orientation):
    facts, image, file = Image.Exif(), Image.new("RGB", (4, 2)), io.BytesIO()
    facts[0x0112] = orientation
    image.putpixel((0, 0), (255, 0, 0))
    image.save(file, "PNG", exif=facts)
    photo, size = for_books(read_picture(file.getvalue(), "photo"))
    expected = ImageOps.exif_transpose(Image.open(file))
    assert (size, Image.open(io.BytesIO(photo.data)).tobytes()) == (expected.size, expected.tobytes())
    assert small_copy(read_picture(file.getvalue(), "photo"), (2, 2))[1] == expected.size


def test_a_book_gets_no_webp():
    assert for_books(read_picture(drawn("WEBP"), "map"))[0].data.startswith(b"\x89PNG")


@pytest.mark.parametrize(("mode", "kind"), [("1", "TIFF"), ("P", "GIF"), ("I;16", "PNG"), ("CMYK", "JPEG")])
def test_any_kind_of_pixel_can_be_shown(mode, kind):
    file = io.BytesIO()
    Image.new(mode, (400, 200)).save(file, kind)
    small, size = small_copy(read_picture(file.getvalue(), "scan"), (40, 40))
    assert (small.mode, small.size, size) == ("RGB", (40, 20), (400, 200))


@given(
    st.lists(st.sampled_from([*"a *_[]\\`()!^", "%%", "==", "~~", "<u>", "</u>", "&amp;"]), max_size=8).map(
        "".join
    )
)
def test_a_caption_stays_the_words_that_were_given(caption):
    text = spell_picture(caption, "pictures/0123456789ab.png")
    (image,) = parse(text)[1].children
    shown = "".join(child.content for child in image.children or [])
    assert plain_words(image.children or []) == shown == " ".join(caption.split())
    assert [(each.start, each.end) for each in find_pictures(text)] == [(0, len(text))]
