// A thermograph as the books draw it: the temperature goes up, and values grow to the left.
#include <fmt/format.h>

#include <cmath>

#include "apps/plot/frame.hpp"

namespace whowins::apps::plot {
namespace {

constexpr int kGraphWidth = 640;
constexpr int kGraphHeight = 420;
constexpr int kMostTicks = 9;

// The stretch of numbers that one side of the field shows.
struct Scale {
    double first;
    double last;
    int pixels;

    double offset(double number) const { return (number - first) / (last - first) * pixels; }

    // At multiples of a power of two, as the values are.
    std::vector<Tick> ticks() const {
        const double step = std::exp2(std::ceil(std::log2(std::abs(last - first) / kMostTicks)));
        std::vector<Tick> ticks;
        for (int i = 0; i <= kMostTicks; ++i) {
            const double number = (std::ceil(std::min(first, last) / step) + i) * step + 0.0;
            if (number <= std::max(first, last))
                ticks.push_back({static_cast<int>(offset(number)), fmt::format("{}", number)});
        }
        return ticks;
    }
};

}  // namespace

Scene draw_thermograph(const Thermograph& graph, const std::string& title) {
    const WallPoint& foot = graph.left.back();
    const double left = graph.left.front().value.number;
    const double right = graph.right.front().value.number;
    const double margin = std::max({(left - right) / 8, 0.5, std::abs(left) * 0x1p-20});
    const Scale across{left + margin, right - margin, kGraphWidth};
    const Scale up{-1, std::max(foot.temperature.number, 0.0) * 1.25 + 0.5, kGraphHeight};

    Frame frame;
    frame.title = title;
    frame.meaning =
        fmt::format("Thermograph: mean {}, temperature {}", foot.value.text, foot.temperature.text);
    frame.width = kGraphWidth;
    frame.height = kGraphHeight;
    frame.across_name = "value";
    frame.up_name = "temperature";
    frame.across = across.ticks();
    frame.up = up.ticks();
    frame.legend = {
        {kColours[kLoss], "Left's wall"}, {kColours[kDraw], "Right's wall"}, {kInk, "mast"}};
    Scene scene = frame.draw();

    const Area field = frame.field();
    const auto draw = [&](double value, double temperature, double to_value, double to_temperature,
                          double width, Colour colour) {
        scene.shapes.emplace_back(Line{field.left + across.offset(value),
                                       field.bottom() - up.offset(temperature),
                                       field.left + across.offset(to_value),
                                       field.bottom() - up.offset(to_temperature), width, colour});
    };
    draw(across.first, 0, across.last, 0, 1, kColours[kRefused]);
    for (const std::vector<WallPoint>* wall : {&graph.left, &graph.right}) {
        for (size_t i = 1; i < wall->size(); ++i) {
            const WallPoint& from = (*wall)[i - 1];
            const WallPoint& to = (*wall)[i];
            draw(from.value.number, from.temperature.number, to.value.number, to.temperature.number,
                 wall == &graph.left ? 3 : 2, kColours[wall == &graph.left ? kLoss : kDraw]);
        }
    }
    draw(foot.value.number, foot.temperature.number, foot.value.number, up.last, 2, kInk);
    return scene;
}

}  // namespace whowins::apps::plot
