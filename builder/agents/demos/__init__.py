"""Multi-agent demos: a project over ordinary drafts, and a preview that plays it."""
