// A Scene as pixels, and pixels as a PNG.
#include <png.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "apps/plot/font.hpp"
#include "apps/plot/scene.hpp"
#include "base/text.hpp"

namespace whowins::apps::plot {
namespace {

// A step of the font's grid, and half the width of its pen.
constexpr double kStepAcross = 1.5;
constexpr double kStepDown = 1.75;
constexpr double kPen = 0.65;

struct Point {
    double x;
    double y;
};

double distance(Point point, Point from, Point to) {
    const Point along{to.x - from.x, to.y - from.y};
    const Point off{point.x - from.x, point.y - from.y};
    const double square = along.x * along.x + along.y * along.y;
    const double share =
        square == 0 ? 0 : std::clamp((off.x * along.x + off.y * along.y) / square, 0.0, 1.0);
    return std::hypot(off.x - share * along.x, off.y - share * along.y);
}

class Painter {
public:
    explicit Painter(Raster& raster) : raster_(raster) {}

    void operator()(const Box& box) {
        each_pixel(box.area, [&](int x, int y) { raster_.at(x, y) = box.colour; });
    }

    void operator()(const Dot& dot) {
        stroke({dot.x, dot.y}, {dot.x, dot.y}, dot.radius, dot.colour);
    }

    void operator()(const Line& line) {
        stroke({line.from_x, line.from_y}, {line.to_x, line.to_y}, line.width / 2, line.colour);
    }

    void operator()(const Image& image) {
        const Area& area = image.area;
        each_pixel(area, [&](int x, int y) {
            raster_.at(x, y) = image.raster.at((x - area.left) * image.raster.width / area.width,
                                               (y - area.top) * image.raster.height / area.height);
        });
    }

    void operator()(const Label& label) {
        int left = label.x - text_width(label.text) * static_cast<int>(label.anchor) / 2;
        for (const char32_t character : from_utf8(label.text)) {
            letter(strokes_of(character), {left + 1.5, label.y - 5.0}, label.colour);
            left += kLetterWidth;
        }
    }

private:
    template <class Visit>
    void each_pixel(const Area& area, const Visit& visit) const {
        for (int y = std::max(area.top, 0); y < std::min(area.bottom(), raster_.height); ++y) {
            for (int x = std::max(area.left, 0); x < std::min(area.right(), raster_.width); ++x)
                visit(x, y);
        }
    }

    void letter(std::string_view strokes, Point corner, Colour colour) {
        const auto point = [&](size_t at) {
            return Point{corner.x + (strokes[at] - '0') * kStepAcross,
                         corner.y + (strokes[at + 1] - '0') * kStepDown};
        };
        for (size_t at = 0; at + 3 < strokes.size(); at += 2) {
            if (strokes[at + 2] == ' ') {
                ++at;
                continue;
            }
            const bool is_dot = strokes.substr(at, 2) == strokes.substr(at + 2, 2);
            stroke(point(at), point(at + 2), is_dot ? 2 * kPen : kPen, colour);
        }
    }

    // A pixel at the edge is coloured by about as much as it is covered.
    void stroke(Point from, Point to, double radius, Colour colour) {
        const Area around{static_cast<int>(std::min(from.x, to.x) - radius) - 1,
                          static_cast<int>(std::min(from.y, to.y) - radius) - 1,
                          static_cast<int>(std::abs(from.x - to.x) + 2 * radius) + 4,
                          static_cast<int>(std::abs(from.y - to.y) + 2 * radius) + 4};
        each_pixel(around, [&](int x, int y) {
            const double covered = radius + 0.5 - distance({x + 0.5, y + 0.5}, from, to);
            if (covered > 0)
                raster_.at(x, y) = blend(raster_.at(x, y), colour, std::min(covered, 1.0));
        });
    }

    Raster& raster_;
};

}  // namespace

Colour blend(Colour from, Colour to, double share) {
    const auto mix = [&](u8 a, u8 b) { return static_cast<u8>(std::lround(a + (b - a) * share)); };
    return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

int text_width(const std::string& text) {
    return kLetterWidth * static_cast<int>(from_utf8(text).size());
}

Raster paint(const Scene& scene) {
    Raster raster(scene.width, scene.height);
    Painter painter(raster);
    for (const auto& shape : scene.shapes) std::visit(painter, shape);
    return raster;
}

std::string to_png(const Raster& raster) {
    static_assert(sizeof(Colour) == 3);
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = raster.width;
    image.height = raster.height;
    image.format = PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, raster.pixels.data(), 0,
                                  nullptr) == 0)
        throw std::runtime_error(std::string("libpng: ") + image.message);
    bytes.resize(size);
    return bytes;
}

}  // namespace whowins::apps::plot
