"""One message in, one reply out. Nothing here reads or writes a conversation's rows."""
