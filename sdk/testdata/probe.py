"""Prints all that the kit tells it, as probe.cpp does. The frame's number picks a misdeed."""

import os
import sys

import rabbit as kit


def show(*values):
    print(*(f"{value:g}" for value in values))


def start(game):
    rock = game.map.rocks[0]
    show(game.my_id, game.map.width, game.map.height, len(game.map.borders), len(game.rabbits), *rock.center)
    show(*(rock.distance_to(kit.Vec(x, y)) for x, y in ((5, 5), (25, 5), (5, -2), (33, 14))))
    show(game.map.near_rock(kit.Vec(33, 14), 5.1), game.map.near_rock(kit.Vec(33, 14), 4.9), kit.angle_between(3, -3))
    return [kit.go_back(), kit.stop(), kit.noop(), kit.turn_left(), kit.set_attack_value(70)]


def play(game, frame):
    me = frame.me
    if frame.number == 100:
        for _ in range(1000):
            print("兔" * 50)
            print("x" * 50, file=sys.stderr)
            os.write(1, b"y" * 50)
        return None
    if frame.number == 200:
        return kit.turn_left(float("nan"))
    show(frame.number, *(old.number for old in frame.missed), len(frame.rivals), *(frame.gold_carrot or ()))
    show(me.index, *me.position, *me.velocity, me.speed, me.angle, me.angular_speed, me.width, me.height, me.score)
    show(me.energy, me.move_state, me.dir_state, me.active, me.rebounding, me.rebound_angle, me.invincible)
    return [kit.go_forward(), *(kit.steer_towards(me, me.angle + turn) for turn in (1, -0.0625, 0.001))]


print("hello")
kit.run(play, start)
