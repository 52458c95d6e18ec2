"""Forms for the parts of an agent. The shapes do the validating."""
