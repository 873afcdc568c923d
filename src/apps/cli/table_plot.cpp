#include "apps/cli/table_plot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "apps/cli/outputs.hpp"
#include "base/file.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

constexpr std::string_view kSvgOpening = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg ";

bool names_png(const std::string& path) {
    std::string ending = path.substr(std::min(path.rfind('.'), path.size()));
    for (char& c : ending) c = static_cast<char>(std::tolower(static_cast<u8>(c)));
    if (ending == ".png" || ending == ".svg") return ending == ".png";
    throw InputError(fmt::format("cannot tell the kind of picture from the name {}", quote(path)),
                     "give --plot a name that ends in .png or .svg");
}

plot::Axis axis_of(const TableAxis& axis) { return {axis.name, axis.size, axis.at, axis.is_bool}; }

}  // namespace

std::string title_of(const Request& request, const std::string& game) {
    // The slash of a value, as in 1/2, is followed by a digit.
    const size_t slash = game.rfind('/');
    const bool is_path = game.ends_with(".game") || !is_digit(game[slash + 1]);
    return fmt::format("{} {}{}", game.substr(is_path ? slash + 1 : 0), join(request.inputs, " "),
                       request.options.misere ? " --misere" : "");
}

PlotFile::PlotFile(const Request& request)
    : path_(request.plot.path.value()), is_png_(names_png(path_)) {
    need_own_output(request, "--plot", path_, is_png_ ? "\x89PNG" : kSvgOpening);
}

void PlotFile::write(const plot::Scene& scene) const {
    replace_file(path_, is_png_ ? plot::to_png(plot::paint(scene)) : plot::to_svg(scene));
}

TablePlot::TablePlot(const Request& request, const std::string& game,
                     const std::vector<TableAxis>& axes, Goal shown)
    : file_(request), title_(title_of(request, game)) {
    const std::vector<TableAxis>& ranges = axes;
    if (ranges.size() > 2) {
        throw InputError(
            fmt::format("a plot shows one range or two, but the table has {}", ranges.size()),
            fmt::format("give one value to an input, as in {}={}", ranges[0].name,
                        ranges[0].label(0)));
    }
    chart_ = ranges.size() == 1
                 ? plot::make_sequence_chart(axis_of(ranges[0]), shown)
                 : plot::make_map_chart(axis_of(ranges[0]), axis_of(ranges[1]), shown);
}

void TablePlot::write() const { file_.write(chart_->draw(title_)); }

}  // namespace whowins::apps::cli
