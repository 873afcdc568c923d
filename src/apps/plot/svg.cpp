#include <fmt/format.h>

#include <array>

#include "apps/plot/scene.hpp"
#include "base/text.hpp"

namespace whowins::apps::plot {
namespace {

// An image with more pixels is embedded as a PNG, which bounds the file's size.
constexpr size_t kMostBoxes = 12'000;

std::string hex(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

// XML has no way to write most control characters, nor U+FFFE and U+FFFF.
std::string escaped(const std::string& text) {
    std::u32string made;
    for (const char32_t c : from_utf8(text)) {
        if (c == '&') {
            made += U"&amp;";
        } else if (c == '<' || c == '>') {
            made += c == '<' ? U"&lt;" : U"&gt;";
        } else {
            made += c < ' ' || c == 0xFFFE || c == 0xFFFF ? kBadCharacter : c;
        }
    }
    return to_utf8(made);
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view three = bytes.substr(at, 3);
        u32 bits = 0;
        for (size_t i = 0; i < 3; ++i)
            bits = bits << 8 | (i < three.size() ? static_cast<u8>(three[i]) : 0);
        for (size_t i = 0; i < 4; ++i)
            text += i <= three.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

std::string place(const Area& area) {
    return fmt::format(R"(x="{}" y="{}" width="{}" height="{}")", area.left, area.top, area.width,
                       area.height);
}

std::string element(const Box& box) {
    return fmt::format("<rect {} fill=\"{}\"/>\n", place(box.area), hex(box.colour));
}

std::string element(const Dot& dot) {
    return fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.1f}\" fill=\"{}\"/>\n", dot.x,
                       dot.y, dot.radius, hex(dot.colour));
}

std::string element(const Line& line) {
    return fmt::format(
        "<line x1=\"{:.1f}\" y1=\"{:.1f}\" x2=\"{:.1f}\" y2=\"{:.1f}\" stroke=\"{}\" "
        "stroke-width=\"{}\" stroke-linecap=\"round\"/>\n",
        line.from_x, line.from_y, line.to_x, line.to_y, hex(line.colour), line.width);
}

std::string element(const Label& label) {
    constexpr std::array kAnchors = {"start", "middle", "end"};
    return fmt::format("<text x=\"{}\" y=\"{}\" text-anchor=\"{}\" fill=\"{}\">{}</text>\n",
                       label.x, label.y + 5, kAnchors.at(static_cast<size_t>(label.anchor)),
                       hex(label.colour), escaped(label.text));
}

std::string element(const Image& image) {
    const auto& [area, raster] = image;
    if (raster.pixels.size() > kMostBoxes) {
        return fmt::format(
            "<image {} preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" "
            "style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,{}\"/>\n",
            place(area), base64(to_png(raster)));
    }
    const int width = area.width / raster.width;
    const int height = area.height / raster.height;
    std::string text = "<g shape-rendering=\"crispEdges\">\n";
    for (int y = 0; y < raster.height; ++y) {
        for (int x = 0, end = 0; x < raster.width; x = end) {
            while (end < raster.width && raster.at(end, y) == raster.at(x, y)) ++end;
            text += element(
                Box{{area.left + x * width, area.top + y * height, (end - x) * width, height},
                    raster.at(x, y)});
        }
    }
    return text + "</g>\n";
}

}  // namespace

std::string to_svg(const Scene& scene) {
    std::string text = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" font-family=\"monospace\" "
        "font-size=\"15\">\n<title>{2}</title>\n",
        scene.width, scene.height, escaped(scene.title));
    text += element(Box{{0, 0, scene.width, scene.height}, kPaper});
    for (const auto& shape : scene.shapes)
        text += std::visit([](const auto& one) { return element(one); }, shape);
    return text + "</svg>\n";
}

}  // namespace whowins::apps::plot
