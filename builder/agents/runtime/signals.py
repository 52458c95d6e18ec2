"""Sent once the reply is saved. The sender is `Conversation`."""

from django.dispatch import Signal

escalated = Signal()  # With `conversation` and `summary`.
consulted = Signal()  # With `conversation`, `who` and `question`.
