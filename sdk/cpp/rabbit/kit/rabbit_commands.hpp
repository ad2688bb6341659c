// The eight commands of the rules. Each stays in force until another replaces it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include "rabbit_frames.hpp"

namespace rabbit {

inline constexpr double min_turn = 0.01, max_turn = 0.1;

// A command, ready to send.
struct Command {
    std::string json;
};

// Commands in order. With none, the rabbit carries on as before.
using Reply = std::vector<Command>;

namespace detail {

inline Command plain(const std::string& kind) { return {R"({"commandType":")" + kind + R"("})"}; }

inline Command with_data(const std::string& kind, double value) {
    if (!std::isfinite(value)) throw std::invalid_argument(kind + " needs a finite number");
    char number[32];
    std::snprintf(number, sizeof number, "%.17g", value);
    return {R"({"commandType":")" + kind + R"(","data":)" + number + "}"};
}

}  // namespace detail

// Drive forward at 5 px a frame.
inline Command go_forward() { return detail::plain("goForward"); }
// Reverse at 5 px a frame.
inline Command go_back() { return detail::plain("goBack"); }
// Turn while driving, by 0.01 to 0.1 radians a frame. Going forward, the angle falls.
inline Command turn_left(double rate = 0.05) { return detail::with_data("turnLeft", rate); }
// Turn while driving, by 0.01 to 0.1 radians a frame. Going forward, the angle grows.
inline Command turn_right(double rate = 0.05) { return detail::with_data("turnRight", rate); }
// Stop turning.
inline Command steer_back() { return detail::plain("steerBack"); }
// Stop driving and turning.
inline Command stop() { return detail::plain("stop"); }
// Stake this much energy, 0 to 1000, on each collision. The higher stake wins a carrot.
inline Command set_attack_value(double energy) { return detail::with_data("setAttackValue", energy); }
// Change nothing.
inline Command noop() { return detail::plain("noop"); }

// The turn that brings a rabbit that drives forward to a heading soonest.
inline Command steer_towards(const Rabbit& me, double heading) {
    const double turn = angle_between(me.angle, heading);
    if (std::abs(turn) < min_turn) return steer_back();
    return turn > 0 ? turn_right(std::min(turn, max_turn)) : turn_left(std::min(-turn, max_turn));
}

}  // namespace rabbit
