"""The one place where games are registered. The first is the default."""

from bot.host.core.catalog import Catalog, Hosted
from engine.fortress.aids.aids import FortressAids
from engine.fortress.aids.pointing import FortressPointing
from engine.fortress.game import Fortress
from engine.fortress.players.levels import FortressPlayers
from engine.fortress.umpiring import FortressUmpiring
from engine.foxtrot.aids.aids import FoxtrotAids
from engine.foxtrot.aids.pointing import FoxtrotPointing
from engine.foxtrot.game import Foxtrot
from engine.foxtrot.players.levels import FoxtrotPlayers
from engine.foxtrot.umpiring import FoxtrotUmpiring
from render.fortress.painter import FortressPainter
from render.fortress.studio import FortressStudio
from render.fortress.surveyor import FortressSurveyor
from render.foxtrot.painter import FoxtrotPainter
from render.foxtrot.studio import FoxtrotStudio
from render.foxtrot.surveyor import FoxtrotSurveyor

CATALOG = Catalog(
    Hosted(
        Foxtrot(),
        FoxtrotPainter(),
        FoxtrotUmpiring,
        FoxtrotPlayers,
        FoxtrotAids,
        FoxtrotStudio(),
        one_board=True,
        pointing_type=FoxtrotPointing,
        surveyor=FoxtrotSurveyor(),
    ),
    Hosted(
        Fortress(),
        FortressPainter(),
        FortressUmpiring,
        FortressPlayers,
        FortressAids,
        FortressStudio(),
        one_board=True,
        card_room=570,
        pointing_type=FortressPointing,
        surveyor=FortressSurveyor(),
    ),
)
