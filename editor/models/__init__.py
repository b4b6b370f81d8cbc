from editor.models.catalogs import Catalog, Entry, Revision
from editor.models.dismissals import Dismissal

__all__ = ["Catalog", "Dismissal", "Entry", "Revision"]
