import segno
from django.utils.safestring import mark_safe

from tournaments.admin.pages import Context


def shareable(link: str) -> Context:
    """A link with its QR code, for admin/_link.html. Dark on white, since cameras need that."""
    drawing = segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", border=3)
    return {"link": link, "qr": mark_safe(drawing)}
