"""What code knows about words: vocabularies by language, and how names are compared."""
