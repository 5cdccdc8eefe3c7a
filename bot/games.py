"""The one place where games are registered. The first is the default."""

from bot.host.catalog import Catalog, Hosted
from engine.fortress.game import Fortress
from engine.foxtrot.game import Foxtrot
from render.fortress.painter import FortressPainter
from render.foxtrot.painter import FoxtrotPainter

CATALOG = Catalog(Hosted(Foxtrot(), FoxtrotPainter()), Hosted(Fortress(), FortressPainter()))
