"""Sent in the transaction that saves the reply, so a receiver's writes are kept or lost with it.

The sender is `Conversation`.
"""

from django.dispatch import Signal

escalated = Signal()  # With `conversation` and `summary`.
consulted = Signal()  # With `conversation`, `who` and `question`.
