"""Django admin: the screens of editors and staff. Importing a module registers its screens."""

from importlib import import_module
from pkgutil import iter_modules

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
