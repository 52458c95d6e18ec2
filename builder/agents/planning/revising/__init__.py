"""Later messages: plain answers, and small edits."""
