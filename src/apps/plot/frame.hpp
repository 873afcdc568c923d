// What all charts share: colours, a title, axes and a legend.
#pragma once

#include <array>

#include "apps/plot/chart.hpp"

namespace whowins::apps::plot {

enum Kind : u8 { kLoss, kDraw, kWin, kRefused };
inline constexpr std::array kKinds = {kLoss, kDraw, kWin, kRefused};

Kind kind_of(std::optional<i64> value, Goal goal);

// Blues, an orange and a grey of different lightness, so none is told by red or green.
inline constexpr std::array<Colour, 4> kColours = {
    {{16, 32, 84}, {230, 140, 0}, {125, 190, 240}, {226, 226, 226}}};

struct Tick {
    int offset;  // In pixels from the left, or from the bottom.
    std::string text;
};

// The least of 1, 2, 5, 10, 20, ... that is not below `least`.
i128 round_step(double least);

// For an axis whose rows are `pitch` pixels apart.
std::vector<Tick> ticks_of(const Axis& axis, double pitch, bool is_upright);

struct Key {
    Colour colour;
    std::string text;
};

Key key_of(Kind kind, Goal goal);
// What the values of a table are.
std::string meaning_of(Goal goal);

struct Frame {
    std::string title;
    std::string meaning;
    std::string remark;  // On how the rows were gathered.
    int width = 0;       // Of the field that the rows are drawn in.
    int height = 0;
    std::string across_name;
    std::string up_name;
    std::vector<Tick> across;
    std::vector<Tick> up;
    std::vector<Key> legend;

    // Where the field lies in the scene.
    Area field() const;
    // All but the field.
    Scene draw() const;
};

}  // namespace whowins::apps::plot
