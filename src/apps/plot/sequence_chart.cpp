// One range: a dot for each row. Where there are more rows than pixels, a column has a dot for each
// value among its rows; or, for outcomes, which would then fill every line, it shows their shares.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "apps/plot/frame.hpp"
#include "base/text.hpp"

namespace whowins::apps::plot {
namespace {

constexpr int kWidth = 1000;
constexpr int kHeight = 440;
constexpr int kLanesHeight = 150;
constexpr int kPadding = 14;
constexpr i64 kBins = 1024;
// More dots are painted into an image, which bounds the size of an SVG.
constexpr size_t kMostDots = 5000;
// A result that occurs in a column is never thinner than this.
constexpr int kThinnest = 2;
// By Kind. A dot needs more contrast with the paper than an area does.
constexpr std::array<Colour, 3> kDotColours = {{{230, 120, 0}, kInk, {0, 100, 190}}};

class SequenceChart final : public Chart {
public:
    SequenceChart(Axis across, Goal goal)
        : across_(std::move(across)),
          goal_(goal),
          rows_in_column_((across_.size - 1) / kWidth + 1),
          columns_((across_.size - 1) / rows_in_column_ + 1) {}

    void add(u64 row, std::optional<i64> value) override {
        Column& column = columns_[row / rows_in_column_];
        const Kind kind = kind_of(value, goal_);
        ++column.rows[kind];
        occurs_[kind] = true;
        if (!value) return;
        least_ = std::min(least_, *value);
        greatest_ = std::max(greatest_, *value);
        while (i128{greatest_ >> shift_} - (least_ >> shift_) >= kBins) widen_bins();
        column.kinds_in(*value >> shift_) |= 1 << kind;
        first_bin_ = least_ >> shift_;
    }

    Scene draw(const std::string& title) const override {
        Frame frame = make_frame(title);
        Scene scene = frame.draw();
        if (shows_shares()) {
            draw_shares(frame.field(), scene);
        } else {
            draw_dots(frame, scene);
        }
        return scene;
    }

private:
    // A value's bin is value >> shift_. Those in use are fewer than kBins in a row, so they lie in
    // a ring with no two in one place.
    struct Column {
        u8& kinds_in(i64 bin) { return ring[bin & (kBins - 1)]; }
        u8 kinds_in(i64 bin) const { return ring[bin & (kBins - 1)]; }

        std::array<u64, kKinds.size()> rows{};
        std::array<u8, kBins> ring{};  // A bit for each Kind.
    };

    void widen_bins() {
        for (Column& column : columns_) {
            const Column old = column;
            column.ring = {};
            for (i128 bin = first_bin_; bin < i128{first_bin_} + kBins; ++bin)
                column.kinds_in(static_cast<i64>(bin >> 1)) |= old.kinds_in(static_cast<i64>(bin));
        }
        first_bin_ >>= 1;
        ++shift_;
    }

    bool shows_shares() const { return goal_ == Goal::Outcome && rows_in_column_ > 1; }
    double pitch() const { return double{kWidth} / static_cast<double>(columns_.size()); }
    int left_of(size_t column) const { return static_cast<int>(column * kWidth / columns_.size()); }

    // Above the bottom of the field.
    double height_of(i128 value) const {
        if (goal_ == Goal::Outcome) return kLanesHeight * (0.5 + static_cast<double>(value) / 3);
        if (least_ == greatest_) return kHeight / 2.0;
        return kPadding + (kHeight - 2 * kPadding) * static_cast<double>(value - least_) /
                              static_cast<double>(i128{greatest_} - least_);
    }

    std::vector<Tick> upright_ticks() const {
        std::vector<Tick> ticks;
        if (shows_shares()) {
            for (int percent = 0; percent <= 100; percent += 25)
                ticks.push_back({(kHeight - 1) * percent / 100, fmt::format("{}%", percent)});
        } else if (goal_ == Goal::Outcome) {
            for (const Kind kind : {kLoss, kDraw, kWin})
                ticks.push_back({static_cast<int>(height_of(kind - 1)), key_of(kind, goal_).text});
        } else {
            const i128 step = round_step(static_cast<double>(i128{greatest_} - least_) / 12);
            for (i128 value = -floor_div(-i128{least_}, step) * step; value <= greatest_;
                 value += step) {
                ticks.push_back(
                    {static_cast<int>(height_of(value)), std::to_string(static_cast<i64>(value))});
            }
        }
        return ticks;
    }

    Frame make_frame(const std::string& title) const {
        Frame frame;
        frame.title = title;
        frame.meaning = meaning_of(goal_);
        if (rows_in_column_ > 1)
            frame.remark =
                fmt::format("Each column holds up to {} rows", show_count(rows_in_column_));
        frame.width = kWidth;
        frame.height = goal_ == Goal::Outcome && !shows_shares() ? kLanesHeight : kHeight;
        frame.across_name = across_.name;
        frame.up_name = shows_shares()          ? "share of rows"
                        : goal_ == Goal::Grundy ? "value"
                        : goal_ == Goal::Score  ? "score"
                                                : "outcome";
        frame.across = ticks_of(across_, pitch() / static_cast<double>(rows_in_column_), false);
        frame.up = upright_ticks();
        for (const Kind kind : {kWin, kDraw, kLoss, kRefused}) {
            if (!occurs_[kind]) continue;
            frame.legend.push_back(key_of(kind, goal_));
            if (kind != kRefused && !shows_shares()) frame.legend.back().colour = kDotColours[kind];
        }
        return frame;
    }

    void draw_shares(const Area& field, Scene& scene) const {
        Raster raster(kWidth, kHeight);
        for (size_t index = 0; index < columns_.size(); ++index) {
            const auto& rows = columns_[index].rows;
            const u64 all = rows[kLoss] + rows[kDraw] + rows[kWin] + rows[kRefused];
            std::array<int, kKinds.size()> heights{};
            int rest = kHeight;
            for (const Kind kind : kKinds) {
                if (rows[kind] == 0) continue;
                heights[kind] = std::max(kThinnest, static_cast<int>(rows[kind] * kHeight / all));
                rest -= heights[kind];
            }
            *std::ranges::max_element(heights) += rest;
            int y = kHeight;
            for (const Kind kind : kKinds) {
                for (const int top = y - heights[kind]; y > top; --y) {
                    for (int x = left_of(index); x < left_of(index + 1); ++x)
                        raster.at(x, y - 1) = kColours[kind];
                }
            }
        }
        scene.shapes.emplace_back(Image{field, std::move(raster)});
    }

    size_t count_dots() const {
        size_t dots = 0;
        for (const Column& column : columns_) dots += kBins - std::ranges::count(column.ring, 0);
        return dots;
    }

    // The shapes of the field, if its corner were at (left, top).
    Scene dots_at(const Frame& frame, int left, int top) const {
        constexpr Colour kGrid{238, 238, 238};
        Scene made{frame.width, frame.height, {}, {}};
        for (const Tick& tick : frame.up) {
            made.shapes.emplace_back(
                Box{{left, top + frame.height - 1 - tick.offset, kWidth, 1}, kGrid});
        }
        for (size_t index = 0; index < columns_.size(); ++index) {
            if (columns_[index].rows[kRefused] == 0) continue;
            made.shapes.emplace_back(
                Box{{left + left_of(index), top, left_of(index + 1) - left_of(index), frame.height},
                    kColours[kRefused]});
        }
        const double radius = std::clamp(pitch() * 0.6, count_dots() > kMostDots ? 1.2 : 2.2, 5.0);
        for (const Kind kind : {kWin, kDraw, kLoss}) {
            for (size_t index = 0; index < columns_.size(); ++index) {
                double latest = -1;
                for (i128 bin = first_bin_; bin <= greatest_ >> shift_; ++bin) {
                    if ((columns_[index].kinds_in(static_cast<i64>(bin)) >> kind & 1) == 0)
                        continue;
                    const double height = std::floor(height_of(bin << shift_));
                    if (std::exchange(latest, height) == height) continue;
                    made.shapes.emplace_back(
                        Dot{left + (static_cast<double>(index) + 0.5) * pitch(),
                            top + frame.height - 0.5 - height, radius, kDotColours[kind]});
                }
            }
        }
        return made;
    }

    void draw_dots(const Frame& frame, Scene& scene) const {
        const Area field = frame.field();
        if (count_dots() > kMostDots) {
            scene.shapes.emplace_back(Image{field, paint(dots_at(frame, 0, 0))});
            return;
        }
        for (auto& shape : dots_at(frame, field.left, field.top).shapes)
            scene.shapes.push_back(std::move(shape));
    }

    Axis across_;
    Goal goal_;
    u64 rows_in_column_;
    std::vector<Column> columns_;
    std::array<bool, kKinds.size()> occurs_{};
    i64 least_ = kMaxInt;
    i64 greatest_ = kMinInt;
    int shift_ = 0;
    i64 first_bin_ = 0;
};

}  // namespace

std::unique_ptr<Chart> make_sequence_chart(Axis across, Goal goal) {
    return std::make_unique<SequenceChart>(std::move(across), goal);
}

}  // namespace whowins::apps::plot
