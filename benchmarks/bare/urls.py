from uuid import uuid4

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config import urls
from tournaments.accounts.models import Receipt


class OneInsert(APIView):
    def post(self, request: Request) -> Response:
        receipt = Receipt.objects.create(key=uuid4().hex, request="", created=request.data)
        return Response({"key": receipt.key}, 201)


urlpatterns = [path("api/v1/bare/", OneInsert.as_view()), *urls.urlpatterns]
