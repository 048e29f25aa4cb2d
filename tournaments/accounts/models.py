from uuid import uuid4

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class User(AbstractUser):
    """Someone who signs in with a password: in practice, an organiser."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)


class Receipt(models.Model):
    """What a request with an idempotency key created, written in the same transaction."""

    key = models.CharField(primary_key=True, max_length=64)  # a digest of the caller and their key
    request = models.CharField(max_length=64)  # a digest of what was asked
    created = models.JSONField(null=True)  # ids and numbers, never names or secrets
    created_at = models.DateTimeField(default=timezone.now)
