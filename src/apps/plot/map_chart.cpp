// Two ranges: a coloured cell for each row, or for each block of rows where there are more rows
// than pixels.
#include <fmt/format.h>

#include <algorithm>

#include "apps/plot/frame.hpp"
#include "base/text.hpp"

namespace whowins::apps::plot {
namespace {

constexpr int kSide = 800;
constexpr int kWidestCell = 48;
constexpr int kLetterHeight = 18;
// Of the legend, for the values on each side of 0.
constexpr int kSteps = 6;

// Both run from light to dark as the value leaves 0.
constexpr std::array<Colour, 2> kBlues = {{{198, 224, 245}, {8, 64, 140}}};
constexpr std::array<Colour, 2> kOranges = {{{255, 226, 170}, {190, 90, 0}}};
constexpr Colour kGrundyZero{240, 130, 0};
constexpr Colour kRefusedAmongValues{150, 150, 150};

// How an axis is cut into cells.
struct Cut {
    explicit Cut(u64 size)
        : rows((size - 1) / kSide + 1),
          cells(static_cast<int>((size - 1) / rows + 1)),
          pixels(std::min(kSide / cells, kWidestCell)) {}

    double pitch() const { return pixels / static_cast<double>(rows); }

    u64 rows;  // In a cell.
    int cells;
    int pixels;  // Of a cell.
};

class MapChart final : public Chart {
public:
    MapChart(Axis up, Axis across, Goal goal)
        : up_(std::move(up)),
          across_(std::move(across)),
          goal_(goal),
          y_(up_.size),
          x_(across_.size),
          cells_(x_.cells * y_.cells) {}

    void add(u64 row, std::optional<i64> value) override {
        Cell& cell = cells_[row / across_.size / y_.rows * x_.cells + row % across_.size / x_.rows];
        const Kind kind = kind_of(value, goal_);
        ++cell.rows[kind];
        cell.sum += value.value_or(0);
        occurs_[kind] = true;
        least_ = std::min(least_, value.value_or(0));
        greatest_ = std::max(greatest_, value.value_or(0));
    }

    Scene draw(const std::string& title) const override {
        const Frame frame = make_frame(title);
        Scene scene = frame.draw();
        Raster raster(x_.cells, y_.cells);
        for (int y = 0; y < y_.cells; ++y) {
            for (int x = 0; x < x_.cells; ++x) raster.at(x, y) = colour_of(cell_at(x, y));
        }
        scene.shapes.emplace_back(Image{frame.field(), std::move(raster)});
        if (has_room_for_numbers()) write_numbers(frame.field(), scene);
        return scene;
    }

private:
    struct Cell {
        i128 sum = 0;
        std::array<u32, kKinds.size()> rows{};
    };

    // Counted from the top left.
    const Cell& cell_at(int x, int y) const { return cells_[(y_.cells - 1 - y) * x_.cells + x]; }

    Colour shade_of(double value) const {
        if (value == 0) return goal_ == Goal::Grundy ? kGrundyZero : kPaper;
        const double farthest =
            std::max(static_cast<double>(greatest_), -static_cast<double>(least_));
        const auto& [light, dark] = value > 0 ? kBlues : kOranges;
        return blend(light, dark, std::max(std::abs(value) - 1, 0.0) / std::max(farthest - 1, 1.0));
    }

    Colour colour_of(Kind kind, const Cell& cell) const {
        if (goal_ == Goal::Outcome) return kColours[kind];
        if (kind == kRefused) return kRefusedAmongValues;
        const auto sum = static_cast<double>(cell.sum);
        if (goal_ == Goal::Grundy) return shade_of(kind == kLoss ? 0 : sum / cell.rows[kWin]);
        return shade_of(sum / (1.0 * cell.rows[kLoss] + cell.rows[kDraw] + cell.rows[kWin]));
    }

    // Each kind weighs its share of the rows plus 1, so that a lone loss among wins still shows.
    Colour colour_of(const Cell& cell) const {
        double all = 0;
        for (const u32 rows : cell.rows) all += rows;
        Colour colour;
        double weights = 0;
        for (const Kind kind : kKinds) {
            if (cell.rows[kind] == 0) continue;
            const double weight = 1 + cell.rows[kind] / all;
            weights += weight;
            colour = blend(colour, colour_of(kind, cell), weight / weights);
        }
        return colour;
    }

    std::vector<Key> legend() const {
        std::vector<Key> keys;
        if (goal_ == Goal::Outcome) {
            for (const Kind kind : {kWin, kDraw, kLoss, kRefused}) {
                if (occurs_[kind]) keys.push_back(key_of(kind, goal_));
            }
            return keys;
        }
        const auto add_key = [&](i128 value, const char* meaning) {
            keys.push_back({shade_of(static_cast<double>(value)),
                            std::to_string(static_cast<i64>(value)) + meaning});
        };
        const i128 step =
            round_step(static_cast<double>(std::max<i128>(greatest_, -i128{least_})) / kSteps);
        if (greatest_ > 0) add_key(greatest_, ": win");
        for (i128 value = floor_div(greatest_ - 1, step) * step; value > 0; value -= step)
            add_key(value, "");
        add_key(0, goal_ == Goal::Grundy ? ": loss" : ": draw");
        for (i128 value = -step; value > least_; value -= step) add_key(value, "");
        if (least_ < 0) add_key(least_, ": loss");
        if (occurs_[kRefused]) keys.push_back({kRefusedAmongValues, key_of(kRefused, goal_).text});
        return keys;
    }

    Frame make_frame(const std::string& title) const {
        Frame frame;
        frame.title = title;
        frame.meaning = meaning_of(goal_);
        if (x_.rows * y_.rows > 1) {
            frame.remark =
                fmt::format("Each cell blends {} by {} rows, and brings out rare results",
                            show_count(x_.rows), show_count(y_.rows));
        }
        frame.width = x_.cells * x_.pixels;
        frame.height = y_.cells * y_.pixels;
        frame.across_name = across_.name;
        frame.up_name = up_.name;
        frame.across = ticks_of(across_, x_.pitch(), false);
        frame.up = ticks_of(up_, y_.pitch(), true);
        frame.legend = legend();
        return frame;
    }

    bool has_room_for_numbers() const {
        const int widest =
            std::max(text_width(std::to_string(least_)), text_width(std::to_string(greatest_)));
        return goal_ != Goal::Outcome && y_.pixels >= kLetterHeight && x_.pixels >= widest + 4;
    }

    void write_numbers(const Area& field, Scene& scene) const {
        for (int y = 0; y < y_.cells; ++y) {
            for (int x = 0; x < x_.cells; ++x) {
                const Cell& cell = cell_at(x, y);
                if (cell.rows[kRefused] > 0) continue;
                const bool is_dark = colour_of(cell).green < 128;
                scene.shapes.emplace_back(Label{field.left + x * x_.pixels + x_.pixels / 2,
                                                field.top + y * y_.pixels + y_.pixels / 2,
                                                std::to_string(static_cast<i64>(cell.sum)),
                                                Label::Anchor::Middle, is_dark ? kPaper : kInk});
            }
        }
    }

    Axis up_;
    Axis across_;
    Goal goal_;
    Cut y_;
    Cut x_;
    std::vector<Cell> cells_;
    std::array<bool, kKinds.size()> occurs_{};
    i64 least_ = 0;
    i64 greatest_ = 0;
};

}  // namespace

std::unique_ptr<Chart> make_map_chart(Axis up, Axis across, Goal goal) {
    return std::make_unique<MapChart>(std::move(up), std::move(across), goal);
}

}  // namespace whowins::apps::plot
