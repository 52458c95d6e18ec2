"""What the log says of each request and task, and what it must never say."""
