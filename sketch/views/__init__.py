"""The studio's pages and fragments for a page design."""
