"""Playing a demo on its components' drafts."""
