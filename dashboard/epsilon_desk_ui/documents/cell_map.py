"""The map of usable figures, for the page and for the manager's summary."""

from epsilon_desk.foundation.wording import sentence_case
from epsilon_desk.release.rehearsal.cell_map import MEANINGS, CellMap, Shade, Tile
from epsilon_desk_ui.framework.escaping import Markup


def map_html(cell_map: CellMap, title: str, *, with_errors: bool) -> Markup:
    """An error in per cent would give a true value away."""
    across = cell_map.across.labels if cell_map.across else ()
    has_room = with_errors and not cell_map.in_strips

    def tile(each: Tile) -> Markup:
        error = each.error if with_errors else ""
        about = ": ".join(filter(None, [each.name, MEANINGS[each.shade].lower(), error]))
        html = Markup('<i data-shade="%s" title="%s">%s</i>')
        return html % (each.shade, about, error if has_room else "")

    def row(label: str, strips: list[list[Tile]]) -> Markup:
        cells = (Markup("<td><p>%s</p></td>") % Markup().join(map(tile, each)) for each in strips)
        return Markup('<tr><th scope="row">%s</th>%s</tr>') % (label, Markup().join(cells))

    headings = Markup().join(Markup("<th>%s</th>") % each for each in across)
    head = Markup("<tr><td></td>%s</tr>") % headings if across else ""
    html = Markup(
        '<div class="ed-map" tabindex="0"><table><caption><b>%s.</b> %s</caption>%s%s</table></div>'
    )
    body = Markup().join(row(*each) for each in cell_map.rows())
    return html % (sentence_case(title), cell_map.note, head, body)


def key_html() -> Markup:
    shades = (Shade.USABLE, Shade.NOISY, Shade.CUT)
    html = Markup('<span><b data-shade="%s"></b>%s</span>')
    items = Markup().join(html % (each, MEANINGS[each]) for each in shades)
    return Markup('<p class="ed-map-key">%s</p>') % items
