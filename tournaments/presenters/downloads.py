"""An export as a browser receives it."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from tournaments.presenters.exports import Export


def languages(request: HttpRequest) -> str:
    return request.headers.get("Accept-Language", "")


def download(export: Export) -> HttpResponse:
    disposition = content_disposition_header(True, export.name) or ""
    headers = {"Content-Disposition": disposition}
    return HttpResponse(export.data, content_type=export.content_type, headers=headers)
