#include "apps/cli/table_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

// No value is this low.
constexpr i64 kRefused = kMinInt;
constexpr size_t kPictureWidth = 80;
constexpr size_t kMapWidth = 110;
constexpr size_t kLossesListed = 15;
constexpr size_t kFewestForPeriod = 8;

size_t widest_label(const TableAxis& range) {
    if (range.step != 0) return std::max(range.label(0).size(), range.label(range.size - 1).size());
    size_t width = 0;
    for (size_t i = 0; i < range.size; ++i) width = std::max(width, range.label(i).size());
    return width;
}

void print_trimmed(Console& console, std::string line) {
    line.erase(line.find_last_not_of(' ') + 1);
    console.print(line + "\n");
}

}  // namespace

// Read backwards, the periodic end is a prefix, and a prefix's least period follows from its
// longest border, as in the Knuth-Morris-Pratt search.
SeenPeriod seen_period(std::span<const i64> values) {
    const size_t size = values.size();
    if (size < kFewestForPeriod) return {};
    const auto at = [&](size_t index) { return values[size - 1 - index]; };
    std::vector<u32> border(size + 1);
    SeenPeriod best{size, size};
    for (size_t length = 2; length <= size; ++length) {
        u32 kept = border[length - 1];
        while (kept > 0 && at(kept) != at(length - 1)) kept = border[kept];
        border[length] = kept + (at(kept) == at(length - 1) ? 1 : 0);
        const SeenPeriod period{length - border[length], size - length};
        if (2 * length < size || length < 3 * period.length || length < kFewestForPeriod) continue;
        if (period.length + period.from < best.length + best.from) best = period;
    }
    return best.length == size ? SeenPeriod{} : best;
}

void TablePicture::add(const std::optional<Verdict>& verdict) {
    cells_.push_back(verdict ? verdict->number() : kRefused);
    width_ = std::max(width_, cell(cells_.back()).size());
    has_draw_ = has_draw_ || cells_.back() == 0;
    has_refusal_ = has_refusal_ || !verdict;
}

std::string TablePicture::cell(i64 value) const {
    if (value == kRefused) return "-";
    if (shown_ != Goal::Outcome) return std::to_string(value);
    return value > 0 ? "." : value < 0 ? "L" : "D";
}

std::string TablePicture::legend() const {
    const std::string values =
        shown_ == Goal::Grundy ? "Grundy values; 0 is a loss for the player to move"
        : shown_ == Goal::Score
            ? "Scores for the player to move"
            : fmt::format("For the player to move: L loss, . win{}", has_draw_ ? ", D draw" : "");
    return values + (has_refusal_ ? "; - breaks a 'require' line\n" : "\n");
}

void TablePicture::print(Console& console) const {
    if (cells_.empty()) return;
    console.print(legend());
    const std::vector<TableAxis>& ranges = axes_;
    if (ranges.size() == 1) {
        print_strip(console);
        return;
    }
    const size_t map_size = ranges.back().size * ranges[ranges.size() - 2].size;
    for (size_t first = 0; first < cells_.size(); first += map_size) print_map(first, console);
}

void TablePicture::print_strip(Console& console) const {
    const TableAxis& range = axes_.front();
    const SeenPeriod period =
        range.step == 0 ? SeenPeriod{} : seen_period({cells_.data(), cells_.size()});
    const size_t most = std::max<size_t>(1, kPictureWidth / (width_ + 1));
    const size_t usual = std::min<size_t>(most, shown_ == Goal::Outcome ? 20 : 10);
    const bool folds = period.length > 0 && period.length <= most;
    const size_t columns = range.step == 0 ? 1
                           : folds ? std::max<size_t>(1, usual / period.length) * period.length
                                   : usual;
    const size_t label_width = widest_label(range);
    console.print("\n");
    for (size_t first = 0; first < cells_.size(); first += columns) {
        std::string line = fmt::format("{}={:{}} ", range.name, range.label(first), label_width);
        for (size_t i = first; i < std::min(first + columns, cells_.size()); ++i)
            line += fmt::format(" {:>{}}", cell(cells_[i]), width_);
        console.print(line + "\n");
    }
    console.print("\n");
    print_losses(console);
    if (period.length > 0) {
        console.print(fmt::format(
            "From {}={} on, these rows repeat with period {}. That is seen here, not proved.\n",
            range.name, range.label(period.from),
            period.length * static_cast<size_t>(std::abs(range.step))));
    }
}

void TablePicture::print_losses(Console& console) const {
    std::vector<std::string> losses;
    size_t count = 0;
    for (size_t i = 0; i < cells_.size(); ++i) {
        if (cells_[i] == kRefused || cells_[i] > (shown_ == Goal::Grundy ? 0 : -1)) continue;
        if (++count <= kLossesListed) losses.push_back(axes_.front().label(i));
    }
    if (count > kLossesListed) losses.push_back(fmt::format("... ({} in all)", show_count(count)));
    console.print(fmt::format("Losses: {}\n", count == 0 ? "none" : join(losses, ", ")));
}

void TablePicture::print_map(size_t first, Console& console) const {
    const TableAxis& across = axes_.back();
    const TableAxis& down = axes_[axes_.size() - 2];
    console.print("\n");
    if (axes_.size() > 2) {
        std::vector<std::string> others;
        u64 rest = first / across.size / down.size;
        for (const TableAxis& axis :
             std::views::reverse(std::span(axes_).first(axes_.size() - 2))) {
            others.insert(others.begin(), axis.name + "=" + axis.label(rest % axis.size));
            rest /= axis.size;
        }
        console.print(join(others, " ") + ":\n");
    }
    const std::string corner = fmt::format("{} \\ {}", down.name, across.name);
    const size_t margin = std::max(corner.size(), widest_label(down));
    // Where every column cannot have a label of its own, every fifth or tenth has one.
    const size_t full = std::max(width_, widest_label(across));
    const size_t width =
        across.step == 0 || across.size * (full + 1) <= kMapWidth / 2 ? full : width_;
    const size_t every = width == full ? 1 : full < 5 * (width + 1) ? 5 : 10;
    std::string header = fmt::format("{:>{}} ", corner, margin);
    for (size_t column = 0; column < std::min<size_t>(across.size, cells_.size());
         column += every) {
        header += every == 1
                      ? fmt::format(" {:>{}}", across.label(column), width)
                      : fmt::format(" {:{}}", fmt::format("{:>{}}", across.label(column), width),
                                    every * (width + 1) - 1);
    }
    print_trimmed(console, header);
    for (size_t row = 0, at = first; row < down.size && at < cells_.size(); ++row) {
        std::string line = fmt::format("{:>{}} ", down.label(row), margin);
        for (const size_t end = std::min(at + across.size, cells_.size()); at < end; ++at)
            line += fmt::format(" {:>{}}", cell(cells_[at]), width);
        console.print(line + "\n");
    }
}

}  // namespace whowins::apps::cli
