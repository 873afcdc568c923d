#include "laws/guess/views.hpp"

#include <algorithm>

namespace whowins::laws {
namespace {

struct Way {
    int cost;
    std::function<ExprPtr(const ExprPtr&)> make;
    bool is_reordering = false;
};

ExprPtr backwards(const ExprPtr& list) { return make(Op::Reversed, kIntList, {}, {list}); }
ExprPtr half_of(const ExprPtr& list) {
    return tidy(Op::Divide, count_of_elements(list), make_int(2));
}
ExprPtr after_zero(const ExprPtr& list) {
    return make(Op::Concat, kIntList, {}, {list_of({0}), list});
}

ExprPtr in_order(const ExprPtr& list) { return list->op == Op::Sorted ? list : sorted_of(list); }

// A list of one number, again and again, says no more than its length.
bool varies(const View& list) {
    std::set<i64> seen;
    for (const Value& row : list.rows) {
        seen.insert(row.numbers().begin(), row.numbers().end());
        if (seen.size() > 1) return true;
    }
    return false;
}

std::vector<Way> orders() {
    return {{1, &in_order, true},
            {1, [](const ExprPtr& list) { return backwards(in_order(list)); }, true},
            {1, &backwards, true},
            {1, [](const ExprPtr& list) {
                 return sorted_of(make(Op::ToSet, kSet, {}, {in_any_form(list)}));
             }}};
}

std::vector<Way> changes(const Table& table) {
    const Family& family = table.evidence().family();
    const auto call = [&family](const char* name) {
        return [&family, name](const ExprPtr& list) { return family.call(name, {list}); };
    };
    std::vector<Way> ways = {
        {1, call("gaps")},
        {2, [=](const ExprPtr& list) { return call("gaps")(after_zero(list)); }},
        {1, call("runs")},
        {3, call("accumulate")}};
    // The sums of so many neighbours.
    const auto add_windows = [&](const std::function<ExprPtr(const ExprPtr&)>& width_for) {
        ways.push_back(
            {4, [=, index = table.index()](const ExprPtr& list) {
                 const ExprPtr sums = after_zero(call("accumulate")(list));
                 const ExprPtr width = width_for(list);
                 const ExprPtr sum =
                     tidy(Op::Subtract, element_of(sums, tidy(Op::Add, index, width)),
                          element_of(sums, index));
                 return fold_over(
                     Op::Collect, index,
                     range_of(make_int(0), tidy(Op::Subtract, count_of_elements(list), width)),
                     sum);
             }});
    };
    add_windows([](const ExprPtr&) { return make_int(2); });
    add_windows([](const ExprPtr& list) { return shifted(half_of(list), 1); });
    for (const Variable& variable : table.variables()) {
        if (variable.type == kInt && !variable.is_state())
            add_windows([width = variable.expr()](const ExprPtr&) { return width; });
    }
    return ways;
}

std::vector<Way> parts() {
    const auto part = [](std::optional<i64> begin, std::optional<i64> end, i64 step) {
        return [=](const ExprPtr& list) {
            return slice_of(list, begin ? make_int(*begin) : nullptr,
                            end ? make_int(*end) : nullptr, step);
        };
    };
    return {{1, part({}, {}, 2)},
            {1, part(1, {}, 2)},
            {1, part({}, {}, -2)},
            {2, part(-2, {}, -2)},
            {2, part(1, {}, 1)},
            {2, part({}, -1, 1)},
            {3, [](const ExprPtr& list) { return slice_of(list, nullptr, half_of(list)); }},
            {3, [](const ExprPtr& list) { return slice_of(list, half_of(list), nullptr); }}};
}

}  // namespace

std::vector<Viewing> views_of(const Table& table, const View& source, int least, int most) {
    std::vector<Viewing> all = {{source}};
    const auto extend = [&](const std::vector<Way>& ways, bool is_last) {
        for (size_t parent = 0, parents = all.size(); parent < parents; ++parent) {
            for (const Way& way : ways) {
                const int cost = all[parent].view.term.cost + way.cost;
                if (cost > most || (is_last && cost <= least)) continue;
                View made = table.derive(all[parent].view, way.cost, way.make);
                const auto is_it = [&](const Viewing& known) {
                    return known.view.term.cost <= cost && known.view.rows == made.rows;
                };
                if (made.is_valid() && varies(made) && std::ranges::none_of(all, is_it))
                    all.push_back({std::move(made), way.is_reordering, is_last});
            }
        }
    };
    extend(orders(), false);
    extend(changes(table), false);
    extend(parts(), true);
    std::erase_if(all, [&](const Viewing& one) {
        return one.view.term.cost <= least || one.view.term.cost > most;
    });
    return all;
}

}  // namespace whowins::laws
