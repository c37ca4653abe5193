"""Rally's board: the ring of track cards round the infield, with the roster below."""

from engine.games.rally.view import View
from render.canvas import Canvas
from render.painter import Names, Painter
from render.rally import colours as c
from render.rally.hand import hand
from render.rally.infield import draw_infield, draw_set_up
from render.rally.layout import WIDTH, ring_bottom
from render.rally.loop import draw_lane, draw_loop
from render.rally.ring import draw_ring
from render.rally.roster import draw_roster, roster_height


def board(view: View, names: Names) -> Canvas:
    top = ring_bottom(view.track.size)
    canvas = Canvas.blank(c.PALETTE, WIDTH, top + roster_height(view), c.VOID)
    if view.phase in ("build", "draft"):
        draw_set_up(canvas, view)
    else:
        draw_lane(canvas, view.track.size)
        draw_infield(canvas, view, names)
        draw_loop(canvas, view)
    draw_ring(canvas, view)
    draw_roster(canvas, view, names, top)
    return canvas


PAINTER = Painter(board, hand)
