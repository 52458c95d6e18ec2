"""The pages of publishing: two tabs of the editor, and the public chat."""
