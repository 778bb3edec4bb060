"""Word files from a few tags, and pictures to put in them."""

import io
from html import escape

from PIL import Image

from tests.support.zips import zipped


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{escape(text)}</w:t></w:r>"


def p(*inside, look="", style=""):
    """Anything that isn't a tag is a plain run."""
    runs = "".join(each if each.startswith("<") else run(each) for each in inside)
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{named}{look}</w:pPr>{runs}</w:p>"


def style(key, name="", based_on="", paragraph="", run=""):
    base = f'<w:basedOn w:val="{based_on}"/>' if based_on else ""
    looks = f"<w:pPr>{paragraph}</w:pPr><w:rPr>{run}</w:rPr>"
    return f'<w:style w:styleId="{key}"><w:name w:val="{name or key}"/>{base}{looks}</w:style>'


def word_file(body, rels="", media=None, **parts):
    files = {f"word/{name}.xml": f"<all>{xml}</all>" for name, xml in parts.items()}
    files["word/_rels/document.xml.rels"] = f"<all>{rels}</all>"
    files["word/document.xml"] = f"<w:document><w:body>{body}</w:body></w:document>"
    return zipped(files | {f"word/media/{name}": data for name, data in (media or {}).items()})


def png(color="teal"):
    file = io.BytesIO()
    Image.new("RGB", (4, 3), color).save(file, "PNG")
    return file.getvalue()
