from editor.models.catalogs import Catalog, Entry, Revision

__all__ = ["Catalog", "Entry", "Revision"]
