// A rabbit that goes for the gold, bumps rivals that it can beat, and steers round rocks.
#include <algorithm>

#include "rabbit.hpp"

using namespace rabbit;

constexpr double stake = 160;
constexpr double rock_margin = 50;
constexpr double detours[] = {0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2, 1.6, -1.6, 2.2, -2.2};

bool can_beat(const Rabbit& me, const Rabbit& rival) {
    return !rival.invincible && (me.invincible || me.energy >= stake || me.energy > rival.energy);
}

double choose_heading(const Frame& frame) {
    const Vec here = frame.me.position;
    if (frame.gold_carrot) return here.heading_to(*frame.gold_carrot);
    if (frame.rivals.empty()) return frame.me.angle;
    const Rabbit& rival = *std::min_element(frame.rivals.begin(), frame.rivals.end(), [&](const auto& a, const auto& b) {
        return here.distance_to(a.position) < here.distance_to(b.position);
    });
    return can_beat(frame.me, rival) ? here.heading_to(rival.position) : rival.position.heading_to(here);
}

// The heading nearest to the wanted one that has no rock ahead.
double round_rocks(const Game& game, const Rabbit& me, double heading) {
    for (const double detour : detours) {
        const auto blocked = [&](double ahead) {
            return game.map.near_rock(me.position.moved(heading + detour, ahead), rock_margin);
        };
        if (!blocked(50) && !blocked(110)) return heading + detour;
    }
    return heading;
}

Reply play(const Game& game, const Frame& frame) {
    const double heading = round_rocks(game, frame.me, choose_heading(frame));
    return {go_forward(), steer_towards(frame.me, heading), set_attack_value(std::min(stake, frame.me.energy))};
}

int main() { run(play); }
