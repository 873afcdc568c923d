#include <fmt/format.h>
#include <gmock/gmock.h>
#include <png.h>

#include <set>

#include "apps/plot/frame.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using namespace plot;
using ::testing::HasSubstr;

Axis counting(const char* name, u64 size, i64 first = 0) {
    return {name, size, [first](u64 index) { return first + static_cast<i64>(index); }};
}

template <class Shape>
std::vector<Shape> all_of(const Scene& scene) {
    std::vector<Shape> found;
    for (const auto& shape : scene.shapes) {
        if (const auto* one = std::get_if<Shape>(&shape)) found.push_back(*one);
    }
    return found;
}

// The one that is centred under the field, or else set against its left edge.
Label tick_label(const Scene& scene, const std::string& text, Label::Anchor anchor) {
    for (const Label& label : all_of<Label>(scene)) {
        if (label.text == text && label.anchor == anchor) return label;
    }
    throw std::runtime_error("no label " + text);
}

Raster decoded(const std::string& bytes) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    EXPECT_NE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()), 0);
    image.format = PNG_FORMAT_RGB;
    Raster raster(static_cast<int>(image.width), static_cast<int>(image.height));
    EXPECT_NE(png_image_finish_read(&image, nullptr, raster.pixels.data(), 0, nullptr), 0);
    return raster;
}

TEST(Plot, EachCellOfAMapLiesAtItsLabelsInTheColourOfItsKind) {
    for_all(20, [] {
        const int rows = pick(1, 12);
        const int columns = pick(1, 12);
        const auto chart =
            make_map_chart(counting("a", rows, -3), counting("b", columns, 7), Goal::Outcome);
        std::vector<std::optional<i64>> values;
        for (int row = 0; row < rows * columns; ++row) {
            values.push_back(row > 0 && one_in(4) ? std::nullopt : std::optional<i64>(pick(-1, 1)));
            chart->add(row, values.back());
        }
        const Scene scene = chart->draw("title");
        const Raster pixels = decoded(to_png(paint(scene)));
        for (int row = 0; row < rows * columns; ++row) {
            const int x =
                tick_label(scene, std::to_string(row % columns + 7), Label::Anchor::Middle).x;
            const int y =
                tick_label(scene, std::to_string(row / columns - 3), Label::Anchor::End).y;
            if (pixels.at(x, y) != kColours[kind_of(values[row], Goal::Outcome)])
                return fmt::format("row {} of {} by {}", row, rows, columns);
        }
        return std::string();
    });
}

TEST(Plot, EachDotOfASequenceIsAsHighAsItsValueWhateverTheScale) {
    for_all(100, [] {
        const int count = pick(2, 30);
        const i64 unit = i64{1} << pick(0, 56);
        const auto chart = make_sequence_chart(counting("n", count), Goal::Score);
        std::vector<i64> values = {0, unit};
        while (std::ssize(values) < count) values.push_back(pick(-128, 127) * unit);
        for (int row = 0; row < count; ++row) chart->add(row, values[row]);
        std::vector<Dot> dots = all_of<Dot>(chart->draw("title"));
        if (std::ssize(dots) != count)
            return fmt::format("{} dots for {} rows", dots.size(), count);
        std::ranges::sort(dots, {}, &Dot::x);
        const auto [low, high] = std::ranges::minmax(values);
        const auto [top, bottom] = std::ranges::minmax(dots, {}, &Dot::y);
        for (int row = 0; row < count; ++row) {
            const double share = static_cast<double>(i128{values[row]} - low) /
                                 static_cast<double>(i128{high} - low);
            if (std::abs(bottom.y + share * (top.y - bottom.y) - dots[row].y) > 2.5)
                return fmt::format("row {}, whose value is {}", row, values[row]);
        }
        return std::string();
    });
}

TEST(Plot, OneLossAmongTenMillionRowsShowsInASmallFile) {
    constexpr u64 kSide = 3163;
    for (const bool is_map : {false, true}) {
        const auto chart =
            is_map ? make_map_chart(counting("a", kSide), counting("b", kSide), Goal::Outcome)
                   : make_sequence_chart(counting("n", kSide * kSide), Goal::Outcome);
        for (u64 row = 0; row < kSide * kSide; ++row) chart->add(row, row == 7'654'321 ? -1 : 1);
        const Scene scene = chart->draw("title");
        const std::vector<Colour> pixels = all_of<Image>(scene).at(0).raster.pixels;
        const auto is_dark = [](Colour colour) { return colour.green < kColours[kWin].green - 40; };
        EXPECT_EQ(std::ranges::count_if(pixels, is_dark), is_map ? 1 : 2);
        EXPECT_LT(to_svg(scene).size(), 100'000U);
    }
}

TEST(Plot, TheColoursOfOutcomesDifferInLightness) {
    std::set<int> greys;
    for (const Colour colour : kColours)
        greys.insert((2126 * colour.red + 7152 * colour.green + 722 * colour.blue) / 10'000);
    ASSERT_EQ(greys.size(), kColours.size());
    EXPECT_EQ(std::ranges::adjacent_find(greys, [](int a, int b) { return b - a < 25; }),
              greys.end());
}

TEST(Plot, AnSvgIsWellFormedWhateverTheGameIsCalled) {
    const Scratch scratch;
    scratch.write("<a&\x01\xff>.game",
                  "state n: int\nrequire n >= 0\nmove m(k in 1..2) if k <= n: n -= k\n");
    const Finished run = shell(fmt::format(R"(cd {}
whowins table *.game n=-2..3000 --grundy --plot p.SVG
python3 -c 'import xml.dom.minidom as x
for t in x.parse("p.SVG").getElementsByTagName("text"): print(ascii(t.firstChild.data))')",
                                           scratch.path()));
    EXPECT_THAT(run.out, ::testing::StartsWith(R"('<a&\ufffd\ufffd>.game n=-2..3000')")) << run.err;
    for (const char* label : {"'Grundy values'", "'n'", "'2000'", "'0: loss'", "breaks 'require'"})
        EXPECT_THAT(run.out, HasSubstr(label));
}

TEST(Plot, ALargeTableIsPrintedOnlyInAFormatThatWasAskedFor) {
    const Scratch scratch;
    const std::string command = "whowins table coins n=0..999 --plot " + scratch.path() + "/p.png";
    EXPECT_EQ(shell(command).out, "");
    EXPECT_GT(decoded(read_text(scratch.path() + "/p.png")).width, 1000);
    EXPECT_EQ(std::ranges::count(shell(command + " --format bfile").out, '\n'), 1000);
}

TEST(Plot, RefusesBeforeTheWorkAndKeepsTheOldFile) {
    const Scratch scratch;
    const std::string old = scratch.write("old.png", "\x89PNG old");
    scratch.write("endless.game",
                  "param a: int\nparam b: int\nstate n: int\nmove up: n += a + b\n");
    const auto refusal = [&](const std::string& words, int status) {
        const Finished run =
            shell(fmt::format("cd {}; whowins table endless.game {}", scratch.path(), words));
        EXPECT_EQ(run.status, status) << words;
        return run.err;
    };
    EXPECT_THAT(refusal("a=1 b=1 n=0..9 --time 9 --plot p.jpg", 2), HasSubstr(".png or .svg"));
    EXPECT_THAT(refusal("a=1 b=1 n=0..9 --time 9 --plot no/p.png", 2), HasSubstr("no/p.png"));
    EXPECT_THAT(refusal("a=1..2 b=1..2 n=0..9 --time 9 --plot old.png", 2),
                HasSubstr("one range or two"));
    EXPECT_THAT(refusal("a=1 b=1 n=0..9 --time 0.05 --without forecast --plot old.png", 3),
                HasSubstr("time limit"));
    EXPECT_EQ(read_text(old), "\x89PNG old");
    EXPECT_EQ(shell("ls -A " + scratch.path()).out, "endless.game\nold.png\n");
}

}  // namespace
}  // namespace whowins::testing
