// A picture as a list of shapes, which both file formats are written from. Lengths are in pixels,
// from the top left corner.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "base/integers.hpp"

namespace whowins::apps::plot {

struct Colour {
    u8 red = 0;
    u8 green = 0;
    u8 blue = 0;

    bool operator==(const Colour&) const = default;
};

inline constexpr Colour kPaper{255, 255, 255};
inline constexpr Colour kInk{30, 30, 30};

// `share` of the way from one colour to the other.
Colour blend(Colour from, Colour to, double share);

// Every character of a label is this wide.
inline constexpr int kLetterWidth = 9;
int text_width(const std::string& text);

struct Area {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;

    int right() const { return left + width; }
    int bottom() const { return top + height; }
};

struct Raster {
    Raster(int columns, int rows) : width(columns), height(rows), pixels(columns * rows, kPaper) {}

    Colour& at(int x, int y) { return pixels[y * width + x]; }
    Colour at(int x, int y) const { return pixels[y * width + x]; }

    int width;
    int height;
    std::vector<Colour> pixels;
};

struct Box {
    Area area;
    Colour colour;
};

struct Dot {
    double x;
    double y;
    double radius;
    Colour colour;
};

struct Line {
    double from_x;
    double from_y;
    double to_x;
    double to_y;
    double width;
    Colour colour;
};

// One line of text, whose middle is at the height `y`.
struct Label {
    enum class Anchor : u8 { Start, Middle, End };

    int x;
    int y;
    std::string text;
    Anchor anchor = Anchor::Start;
    Colour colour = kInk;
};

// A raster, stretched. It assumes that the area is a whole number of times as wide, and as high.
struct Image {
    Area area;
    Raster raster;
};

struct Scene {
    int width = 0;
    int height = 0;
    std::string title;
    std::vector<std::variant<Box, Dot, Line, Label, Image>>
        shapes;  // Later ones cover earlier ones.
};

Raster paint(const Scene& scene);

// The bytes of a file.
std::string to_png(const Raster& raster);
std::string to_svg(const Scene& scene);

}  // namespace whowins::apps::plot
