"""The pages on which a draft is edited, tried and tested."""
