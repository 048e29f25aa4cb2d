import segno
from django.utils.safestring import SafeString, mark_safe


def qr_code(address: str, title: str | None = None) -> SafeString:
    """An SVG that fills its box. It is black on white in a dark theme too, so that it scans."""
    code = segno.make_qr(address, error="m", mask=2)  # choosing a mask takes most of the time
    return mark_safe(
        code.svg_inline(omitsize=True, light="#fff", title=title, svgclass="qr", lineclass=None)
    )
