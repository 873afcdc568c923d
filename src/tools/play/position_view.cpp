#include "tools/play/position_view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "rules/lang/rows.hpp"

namespace whowins::tools::play {
namespace {

constexpr size_t kShownCharacters = 400;
constexpr i64 kMostCells = 2500;

using Grid = std::vector<std::vector<std::string>>;

std::string cell_text(const Value& cell, const Type& type) {
    if (type == kBool) return cell.number() != 0 ? "1" : "0";
    const std::string text = show(cell, type, kShownCharacters);
    return type == kStr && cell.size() > 0 ? text.substr(1, text.size() - 2) : text;
}

std::vector<std::string> row_of(const Value& row, const Type& type) {
    std::vector<std::string> cells;
    cells.reserve(row.size());
    for (i64 i = 0; i < row.size(); ++i)
        cells.push_back(cell_text(row.element(i, type), type.element()));
    return cells;
}

// Empty unless the value is a board.
Grid grid_of(const Value& value, const Type& type, i64 columns) {
    Grid grid;
    if (has_rows(type) && value.size() >= 2) {
        const i64 width = value.items()[0].size();
        const auto is_as_wide = [&](const Value& row) { return row.size() == width; };
        if (width < 2 || width * value.size() > kMostCells ||
            !std::ranges::all_of(value.items(), is_as_wide))
            return {};
        for (const Value& row : value.items()) grid.push_back(row_of(row, type.element()));
    } else if ((type == kStr || type.lists == 1) && columns > 0 && value.size() % columns == 0 &&
               value.size() <= kMostCells) {
        for (i64 first = 0; first < value.size(); first += columns)
            grid.push_back(row_of(value.window(first, first + columns), type));
    }
    return grid;
}

// A row is labelled with its index times `stride`.
std::string grid_text(const Grid& grid, size_t stride) {
    size_t width = std::to_string(grid[0].size() - 1).size();
    for (const auto& row : grid) {
        for (const std::string& cell : row) width = std::max(width, from_utf8(cell).size());
    }
    const size_t margin = 4 + std::to_string((grid.size() - 1) * stride).size();
    std::string text(margin + 2, ' ');
    for (size_t column = 0; column < grid[0].size(); ++column)
        text += fmt::format(" {:>{}}", column, width);
    for (size_t row = 0; row < grid.size(); ++row) {
        text += fmt::format("\n{:>{}} |", row * stride, margin);
        for (const std::string& cell : grid[row]) text += fmt::format(" {:>{}}", cell, width);
    }
    return text + "\n";
}

class View {
public:
    explicit View(size_t columns) : columns_(columns) {}

    void add(const std::string& name, const Value& value, const Type& type) {
        const Grid grid = grid_of(value, type, static_cast<i64>(columns_));
        if (grid.empty()) {
            words_.push_back(name + "=" + show(value, type, kShownCharacters));
        } else {
            boards_ += "  " + name + ":\n" + grid_text(grid, has_rows(type) ? 1 : columns_);
        }
    }

    std::string text() const {
        return boards_ + (words_.empty() ? "" : "  " + join(words_, " ") + "\n");
    }

private:
    size_t columns_;
    std::string boards_;
    std::vector<std::string> words_;
};

}  // namespace

std::string view_of(const Layout& layout, Analyst& analyst, size_t columns) {
    if (analyst.games() > 1) return "  " + analyst.show(layout) + "\n";
    const Program& rules = analyst.rules(0);
    Evaluator& evaluator = analyst.interpreter(0).evaluator();
    const Program& program = evaluator.program();
    View view(columns);
    for (const Setting& input : rules.settings) {
        if (input.kind != Setting::Kind::Input || input.target->op != Op::Constant ||
            input.target->type.is_number())
            continue;
        view.add(input.name, evaluator.value(*program.find_input(input.name)->target),
                 input.target->type);
    }
    const Parts parts = layout.parts;
    if (parts.size() != 1) return view.text() + "  " + analyst.show(layout) + "\n";
    evaluator.look_at(parts[0]);
    for (const auto& [name, value] : program.shown)
        view.add(name, evaluator.value(*value), value->type);
    if (program.partizan) view.add("turn", Value(layout.turn), kInt);
    return view.text();
}

}  // namespace whowins::tools::play
