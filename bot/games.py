"""The one place where games are registered. The first is the default."""

from bot.host.catalog import Catalog, Hosted
from engine.fortress.game import Fortress
from engine.fortress.players.levels import FortressPlayers
from engine.fortress.umpiring import FortressUmpiring
from engine.foxtrot.game import Foxtrot
from engine.foxtrot.players.levels import FoxtrotPlayers
from engine.foxtrot.umpiring import FoxtrotUmpiring
from render.fortress.painter import FortressPainter
from render.foxtrot.painter import FoxtrotPainter

CATALOG = Catalog(
    Hosted(Foxtrot(), FoxtrotPainter(), FoxtrotUmpiring, FoxtrotPlayers),
    Hosted(Fortress(), FortressPainter(), FortressUmpiring, FortressPlayers),
)
