// Pictures of a table. Rows are gathered as they come into a grid no finer than the picture, so
// memory does not grow with the table.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "apps/plot/scene.hpp"
#include "base/result.hpp"
#include "whowins/values.hpp"

namespace whowins::apps::plot {

// The values of a ranged input.
struct Axis {
    std::string name;
    u64 size = 0;
    std::function<i64(u64)> at;
    bool is_bool = false;
};

class Chart {
public:
    virtual ~Chart() = default;

    // The value is in the terms of the chart's goal. A refused row has none.
    virtual void add(u64 row, std::optional<i64> value) = 0;
    // It assumes that every row has been added, and one has a value.
    virtual Scene draw(const std::string& title) const = 0;
};

std::unique_ptr<Chart> make_sequence_chart(Axis across, Goal goal);
// `across` runs fastest.
std::unique_ptr<Chart> make_map_chart(Axis up, Axis across, Goal goal);

Scene draw_thermograph(const Thermograph& graph, const std::string& title);

}  // namespace whowins::apps::plot
