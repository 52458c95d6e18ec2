from tests.catalog.conftest import admin, pending, published, workspace

__all__ = ["admin", "pending", "published", "workspace"]
