#include "apps/plot/frame.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace whowins::apps::plot {
namespace {

constexpr int kMargin = 20;
constexpr int kLine = 22;
constexpr int kTickLength = 5;
constexpr int kSwatch = 14;
constexpr size_t kTitleCharacters = 110;
constexpr Colour kFaintInk{95, 95, 95};

std::string label_of(const Axis& axis, u64 index) {
    const i64 value = axis.at(index);
    return !axis.is_bool ? std::to_string(value) : value != 0 ? "true" : "false";
}

template <class Item>
int widest(const std::vector<Item>& items) {
    int width = 0;
    for (const Item& item : items) width = std::max(width, text_width(item.text));
    return width;
}

std::string shortened(const std::string& text) {
    const std::u32string all = from_utf8(text);
    return all.size() <= kTitleCharacters ? text : to_utf8(all.substr(0, kTitleCharacters)) + "...";
}

void draw_axes(const Frame& frame, Scene& scene) {
    const Area field = frame.field();
    auto& shapes = scene.shapes;
    shapes.emplace_back(
        Box{{field.left - 1, field.top - 1, field.width + 2, field.height + 2}, kInk});
    shapes.emplace_back(Box{field, kPaper});
    for (const auto& [offset, text] : frame.across) {
        const int x = field.left + offset;
        shapes.emplace_back(Box{{x, field.bottom(), 1, kTickLength}, kInk});
        shapes.emplace_back(Label{x, field.bottom() + 16, text, Label::Anchor::Middle});
    }
    for (const auto& [offset, text] : frame.up) {
        const int y = field.bottom() - 1 - offset;
        shapes.emplace_back(Box{{field.left - kTickLength, y, kTickLength, 1}, kInk});
        shapes.emplace_back(Label{field.left - 2 * kTickLength, y, text, Label::Anchor::End});
    }
    shapes.emplace_back(Label{field.left + field.width / 2, field.bottom() + 16 + kLine,
                              shortened(frame.across_name), Label::Anchor::Middle});
    const std::string up_name = shortened(frame.up_name);
    shapes.emplace_back(Label{std::max(kMargin, field.left - 2 * kTickLength - text_width(up_name)),
                              field.top - 18, up_name});
}

}  // namespace

Kind kind_of(std::optional<i64> value, Goal goal) {
    if (!value) return kRefused;
    return *value > 0 ? kWin : *value < 0 || goal == Goal::Grundy ? kLoss : kDraw;
}

Key key_of(Kind kind, Goal goal) {
    constexpr std::array kNames = {"loss", "draw", "win", "breaks 'require'"};
    return {kColours[kind], goal == Goal::Grundy && kind == kLoss ? "0: loss" : kNames[kind]};
}

std::string meaning_of(Goal goal) {
    return goal == Goal::Grundy  ? "Grundy values"
           : goal == Goal::Score ? "Scores for the player to move"
                                 : "Outcomes for the player to move";
}

i128 round_step(double least) {
    for (i128 power = 1;; power *= 10) {
        for (const int digit : {1, 2, 5}) {
            if (static_cast<double>(digit * power) >= least) return digit * power;
        }
    }
}

std::vector<Tick> ticks_of(const Axis& axis, double pitch, bool is_upright) {
    const int longest =
        std::max({text_width(label_of(axis, 0)), text_width(label_of(axis, axis.size / 2)),
                  text_width(label_of(axis, axis.size - 1))});
    const int room = is_upright ? kLine + 6 : longest + 2 * kLetterWidth;
    // Where every row cannot have a tick, they are sparse enough to be read at a glance.
    const i128 stride = pitch >= room ? 1 : round_step(std::max(room, 50) / pitch);
    const i128 step = axis.size > 1 ? i128{axis.at(1)} - axis.at(0) : 1;
    i128 first = step == 1 || step == -1 ? (-step * axis.at(0) % stride + stride) % stride : 0;
    if (first >= axis.size) first = 0;
    std::vector<Tick> ticks;
    for (i128 index = first; index < axis.size; index += stride) {
        ticks.push_back({static_cast<int>((static_cast<double>(index) + 0.5) * pitch),
                         label_of(axis, static_cast<u64>(index))});
    }
    return ticks;
}

Area Frame::field() const {
    const int left = kMargin + std::max(widest(up) + 2 * kTickLength, widest(across) / 2);
    return {left, kMargin + (remark.empty() ? 3 : 4) * kLine + 10, width, height};
}

Scene Frame::draw() const {
    const Area area = field();
    Scene scene;
    scene.title = shortened(title);
    scene.shapes.emplace_back(Label{kMargin, kMargin, scene.title});
    scene.shapes.emplace_back(Label{kMargin, kMargin + kLine, meaning, {}, kFaintInk});
    if (!remark.empty())
        scene.shapes.emplace_back(Label{kMargin, kMargin + 2 * kLine, remark, {}, kFaintInk});
    draw_axes(*this, scene);

    const int left = area.right() + kMargin;
    int top = area.top;
    for (const auto& [colour, text] : legend) {
        scene.shapes.emplace_back(Box{{left - 1, top - 1, kSwatch + 2, kSwatch + 2}, kFaintInk});
        scene.shapes.emplace_back(Box{{left, top, kSwatch, kSwatch}, colour});
        scene.shapes.emplace_back(Label{left + kLine, top + kSwatch / 2, text});
        top += kLine;
    }
    scene.width =
        kMargin + std::max({left + kLine + widest(legend), area.right() + widest(across) / 2,
                            kMargin + text_width(scene.title), kMargin + text_width(meaning),
                            kMargin + text_width(remark)});
    scene.height = std::max(top, area.bottom() + 2 * kLine) + kMargin;
    return scene;
}

}  // namespace whowins::apps::plot
