#include "apps/cli/table_plot.hpp"

#include <fmt/core.h>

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

std::string title_of(const Request& request, const std::string& name) {
    return fmt::format("{} {}{}", name.substr(name.rfind('/') + 1), join(request.inputs, " "),
                       request.options.misere ? " --misere" : "");
}

plot::Axis axis_of(const TableAxis& axis) { return {axis.name, axis.size, axis.at, axis.is_bool}; }

}  // namespace

TablePlot::TablePlot(const Request& request, const std::string& game,
                     const std::vector<TableAxis>& axes, Goal shown)
    : path_(request.plot.path.value()), is_png_(names_png(path_)), title_(title_of(request, game)) {
    const std::vector<TableAxis>& ranges = axes;
    if (ranges.size() > 2) {
        throw InputError(
            fmt::format("a plot shows one range or two, but the table has {}", ranges.size()),
            fmt::format("give one value to an input, as in {}={}", ranges[0].name,
                        ranges[0].label(0)));
    }
    need_own_output(request, "--plot", path_, is_png_ ? "\x89PNG" : kSvgOpening);
    chart_ = ranges.size() == 1
                 ? plot::make_sequence_chart(axis_of(ranges[0]), shown)
                 : plot::make_map_chart(axis_of(ranges[0]), axis_of(ranges[1]), shown);
}

void TablePlot::write() const {
    const plot::Scene scene = chart_->draw(title_);
    replace_file(path_, is_png_ ? plot::to_png(plot::paint(scene)) : plot::to_svg(scene));
}

}  // namespace whowins::apps::cli
