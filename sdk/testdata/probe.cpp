// Prints all that the kit tells it, as probe.py does. The frame's number picks a misdeed.
#include <iostream>

#include "rabbit.hpp"

using namespace rabbit;

const int greeting = std::printf("hello\n");

template <class First, class... Rest>
void show(First first, Rest... rest) {
    std::cout << first;
    ((std::cout << ' ' << rest), ...);
    std::cout << '\n';
}

Reply start(const Game& game) {
    const Shape& rock = game.map.rocks[0];
    show(game.my_id, game.map.width, game.map.height, game.map.borders.size(), game.rabbits.size(), rock.center.x,
         rock.center.y);
    show(rock.distance_to({5, 5}), rock.distance_to({25, 5}), rock.distance_to({5, -2}), rock.distance_to({33, 14}));
    show(game.map.near_rock({33, 14}, 5.1), game.map.near_rock({33, 14}, 4.9), angle_between(3, -3));
    return {go_back(), stop(), noop(), turn_left(), set_attack_value(70)};
}

Reply play(const Game&, const Frame& frame) {
    const Rabbit& me = frame.me;
    if (frame.number == 100) {
        for (int i = 0; i < 1000; ++i) {
            std::cout << std::string(150, 'x') << '\n';
            std::cerr << std::string(50, 'y') << '\n';
            std::printf("%50d", i);
        }
        return {};
    }
    if (frame.number == 200) return {turn_left(NAN)};
    std::cout << frame.number << ' ';
    for (const Frame& old : frame.missed) std::cout << old.number << ' ';
    frame.gold_carrot ? show(frame.rivals.size(), frame.gold_carrot->x, frame.gold_carrot->y) : show(frame.rivals.size());
    show(me.index, me.position.x, me.position.y, me.velocity.x, me.velocity.y, me.speed, me.angle, me.angular_speed,
         me.width, me.height, me.score);
    show(me.energy, me.move_state, me.dir_state, me.active, me.rebounding, me.rebound_angle, me.invincible);
    return {go_forward(), steer_towards(me, me.angle + 1), steer_towards(me, me.angle - 0.0625),
            steer_towards(me, me.angle + 0.001)};
}

int main() { run(play, start); }
