"""Pages as templates in the catalog."""
