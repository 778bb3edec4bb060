import io

from PIL import Image


def drawn(kind="PNG", size=(40, 20), colour="teal", **saving):
    """A picture's file."""
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **saving)
    return file.getvalue()
