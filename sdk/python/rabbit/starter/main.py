"""A rabbit that goes for the gold, bumps rivals that it can beat, and steers round rocks."""

from rabbit import Frame, Game, Rabbit, Reply, go_forward, run, set_attack_value, steer_towards

STAKE = 160
ROCK_MARGIN = 50
DETOURS = (0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2, 1.6, -1.6, 2.2, -2.2)


def play(game: Game, frame: Frame) -> Reply:
    me = frame.me
    heading = round_rocks(game, me, choose_heading(frame))
    return [go_forward(), steer_towards(me, heading), set_attack_value(min(STAKE, me.energy))]


def choose_heading(frame: Frame) -> float:
    me = frame.me
    here = me.position
    if frame.gold_carrot is not None:
        return here.heading_to(frame.gold_carrot)
    if not frame.rivals:
        return me.angle
    rival = min(frame.rivals, key=lambda rabbit: here.distance_to(rabbit.position))
    if can_beat(me, rival):
        return here.heading_to(rival.position)
    return rival.position.heading_to(here)


def can_beat(me: Rabbit, rival: Rabbit) -> bool:
    return not rival.invincible and (me.invincible or me.energy >= STAKE or me.energy > rival.energy)


def round_rocks(game: Game, me: Rabbit, heading: float) -> float:
    """The heading nearest to the wanted one that has no rock ahead."""
    here = me.position
    for detour in DETOURS:
        if not any(game.map.near_rock(here.moved(heading + detour, ahead), ROCK_MARGIN) for ahead in (50, 110)):
            return heading + detour
    return heading


if __name__ == "__main__":
    run(play)
