"""The one place where games are registered. The first is the default."""

from bot.host.catalog import Catalog, Hosted
from engine.foxtrot.game import Foxtrot
from render.foxtrot.painter import FoxtrotPainter

CATALOG = Catalog(Hosted(Foxtrot(), FoxtrotPainter()))
