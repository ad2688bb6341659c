// What a bot is told.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "saiblo_json.hpp"
#include "rabbit_geometry.hpp"

namespace rabbit {

// A rabbit in one frame. Its attack value is a secret.
struct Rabbit {
    int index = 0;             // the seat, from 0
    Vec position;              // the centre
    Vec velocity;              // the movement in a frame, also in reverse and in a rebound
    double speed = 0;          // the length of velocity
    double angle = 0;          // the heading, from -pi to pi
    double angular_speed = 0;  // the size of the turn in a frame; dir_state tells its side
    double width = 0, height = 0;
    int score = 0;            // carrots
    double energy = 0;        // what is left to stake; it returns to 1000 every 30 s
    int move_state = 0;       // 1 forward, 0 stopped, -1 in reverse
    int dir_state = 0;        // 1 right, 0 straight, -1 left
    bool active = false;      // false once the rabbit is out
    bool rebounding = false;  // whether it is bouncing off something; commands wait until that ends
    double rebound_angle = 0;
    bool invincible = false;  // whether it has the gold carrot's power
    int death_count = 0;
};

// The field, which never changes. Touching a rock costs a carrot; the border is solid and costs nothing.
struct Map {
    double width = 0, height = 0;
    std::vector<Shape> borders, rocks;

    // Whether a rock is within the margin of the point. A rabbit's corner is 43 px from its centre.
    bool near_rock(Vec point, double margin) const {
        return std::any_of(rocks.begin(), rocks.end(), [&](const Shape& rock) { return rock.is_near(point, margin); });
    }
};

// What startGame tells.
struct Game {
    int my_id = 0;
    Map map;
    std::vector<Rabbit> rabbits;
};

// The state of the match after one frame.
struct Frame {
    int number = 0;               // from 1; there are 60 frames in a second
    std::vector<Rabbit> rabbits;  // every rabbit by seat, with those that are out
    Rabbit me;
    std::vector<Rabbit> rivals;  // the other rabbits that are still in; there may be none
    std::optional<Vec> gold_carrot;
    std::vector<Frame> missed;  // the frames that passed while the bot was computing, oldest first
};

namespace detail {

using saiblo::Json;

inline std::optional<Vec> read_optional_vec(Json& json) {
    std::optional<Vec> found;
    Vec vec;
    json.object([&](std::string_view key) {
        if (key == "x") vec.x = json.number();
        if (key == "y") vec.y = json.number();
        found = vec;
    });
    return found;
}

inline Vec read_vec(Json& json) { return read_optional_vec(json).value(); }

inline Shape read_shape(Json& json) {
    return Shape(json.array([](Json& piece) { return piece.array(read_vec); }));
}

inline Rabbit read_rabbit(Json& json) {
    Rabbit rabbit;
    json.object([&](std::string_view key) {
        if (key == "index") rabbit.index = json.integer();
        if (key == "position") rabbit.position = read_vec(json);
        if (key == "velocity") rabbit.velocity = read_vec(json);
        if (key == "speed") rabbit.speed = json.number();
        if (key == "angle") rabbit.angle = json.number();
        if (key == "angularSpeed") rabbit.angular_speed = json.number();
        if (key == "width") rabbit.width = json.number();
        if (key == "height") rabbit.height = json.number();
        if (key == "score") rabbit.score = json.integer();
        if (key == "energy") rabbit.energy = json.number();
        if (key == "moveState") rabbit.move_state = json.integer();
        if (key == "dirState") rabbit.dir_state = json.integer();
        if (key == "active") rabbit.active = json.boolean();
        if (key == "rebounding") rabbit.rebounding = json.boolean();
        if (key == "reboundAngle") rabbit.rebound_angle = json.number();
        if (key == "invincible") rabbit.invincible = json.boolean();
        if (key == "deathCount") rabbit.death_count = json.integer();
    });
    return rabbit;
}

inline Map read_map(Json& json) {
    Map map;
    json.object([&](std::string_view key) {
        if (key == "width") map.width = json.number();
        if (key == "height") map.height = json.number();
        if (key == "borders") map.borders = json.array(read_shape);
        if (key == "blocks") map.rocks = json.array(read_shape);
    });
    return map;
}

inline Game read_game(Json& json) {
    Game game;
    json.object([&](std::string_view key) {
        if (key == "myId") game.my_id = json.integer();
        if (key == "map") game.map = read_map(json);
        if (key == "rabbits") game.rabbits = json.array(read_rabbit);
    });
    return game;
}

inline Frame read_frame(Json& json, int my_id) {
    Frame frame;
    json.object([&](std::string_view key) {
        if (key == "frame") frame.number = json.integer();
        if (key == "rabbits") frame.rabbits = json.array(read_rabbit);
        if (key == "goldCarrot") frame.gold_carrot = read_optional_vec(json);
    });
    for (const Rabbit& rabbit : frame.rabbits) {
        if (rabbit.index == my_id) frame.me = rabbit;
        if (rabbit.index != my_id && rabbit.active) frame.rivals.push_back(rabbit);
    }
    return frame;
}

inline Frame read_newest_frame(Json& json, int my_id) {
    std::vector<Frame> frames = json.array([&](Json& one) { return read_frame(one, my_id); });
    Frame newest = std::move(frames.at(frames.size() - 1));
    frames.pop_back();
    newest.missed = std::move(frames);
    return newest;
}

}  // namespace detail
}  // namespace rabbit
