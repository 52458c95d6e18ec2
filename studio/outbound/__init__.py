"""What leaves the server: guarded HTTP calls, signed webhooks and mail, through an outbox."""
