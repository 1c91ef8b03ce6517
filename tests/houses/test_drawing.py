import random
from contextlib import suppress
from copy import deepcopy
from functools import partial

import pytest

from fireground.errors import InputError
from fireground.houses.checks.findings import examine
from fireground.houses.editing import additions, changing, placing, settings
from fireground.houses.editing.drawing import Drawing
from fireground.houses.editing.geometry import shown, spanned


def edit_at_random(drawing, dice):
    def spot():
        return (dice.uniform(0, 9), dice.uniform(0, 7))

    storey = dice.choice((0, 1, 1, 1, 2))
    moves = [
        lambda: placing.add_room(drawing, spot(), spot(), storey),
        lambda: placing.add_opening(
            drawing, dice.choice(("door", "doorway", "window")), spot(), storey
        ),
        lambda: placing.add_furniture(
            drawing, dice.choice(("sofa", "bed", "bath")), spot(), storey
        ),
        lambda: placing.add_stair(drawing, spot(), spot(), storey, dice.random() < 0.3),
        lambda: dice.choice(
            (
                partial(additions.add_garage, drawing, spot(), spot()),
                partial(additions.add_split_level, drawing, spot(), spot()),
                partial(additions.add_basement, drawing, dice.choice(("look-out", "walk-out"))),
                partial(additions.add_floor, drawing),
                partial(placing.add_deck, drawing, spot(), spot(), storey, dice.random() < 0.5),
                partial(placing.add_fence, drawing, spot(), spot()),
            )
        )(),
        lambda: placing.add_occupant(drawing, spot(), storey),
    ] * 3
    if things := [thing for thing, _ in shown(drawing, storey)]:
        thing = dice.choice(things)
        moves += [
            lambda: changing.move(drawing, thing, dice.uniform(-2, 2), dice.uniform(-2, 2), storey),
            lambda: changing.turn(drawing, thing),
            lambda: changing.remove(drawing, thing),
            lambda: changing.rename(drawing, thing, dice.choice(("Den", "roof", "a'b", "x 1"))),
        ]
        if "x_m" in drawing.values(thing):
            moves.append(lambda: changing.reshape(drawing, thing, spanned(spot(), spot())))
    dice.choice(moves)()


@pytest.mark.parametrize("seed", range(3))
def test_any_edits_can_be_undone_and_save_whole_or_not_at_all(seed, tmp_path):
    drawing, dice = Drawing(), random.Random(seed)
    blank = deepcopy(drawing.state)
    for _ in range(150):
        before = deepcopy(drawing.state)
        try:
            edit_at_random(drawing, dice)
        except InputError:
            assert drawing.state == before
    saved = None
    with suppress(InputError):
        saved = drawing.save(tmp_path / "new")
    assert (tmp_path / "new").exists() == bool(saved)
    if saved:
        assert set(examine(saved).rooms) == drawing.table("rooms").keys()
    for _ in range(150):
        drawing.undo()
    assert drawing.state == blank


@pytest.mark.parametrize(("chosen_m", "sizes_m"), [(None, [0.2, 0.25, 0.4]), (0.3, [0.3] * 3)])
def test_the_fires_cells_grow_with_the_house_unless_a_size_was_chosen(chosen_m, sizes_m):
    drawing = Drawing()
    placing.add_room(drawing, (0.1, 0.1), (12.1, 8.1), 1)
    if chosen_m:
        settings.set_in_scenario(drawing, "fire", "cell_m", chosen_m)
    found = [drawing.table("fire")["cell_m"]]
    for _ in range(3):
        additions.add_floor(drawing)
        found.append(drawing.table("fire")["cell_m"])
    assert [found[n] for n in (0, 1, 3)] == sizes_m
