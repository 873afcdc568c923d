// reachable and components. Cells are known by their places in the ascending list of them.
//
// A Link is tested from each cell that is reached to every other cell, needed or not, so that
// whether it raises an error does not depend on the order of the search.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "rules/eval/evaluator.hpp"

namespace whowins::rules {
namespace {

class Graph {
public:
    Graph(Evaluator& evaluator, const Expr& cells, const Expr& links)
        : evaluator_(evaluator),
          links_(links),
          set_(evaluator.value(cells)),
          lists_(links.op == Op::Link ? Value() : evaluator.value(links)),
          cells_(set_.numbers()) {}

    Value reachable(const Value& starts) {
        std::vector<bool> seen(cells_.size());
        std::vector<size_t> reached;
        const auto reach = [&](size_t place) {
            if (!seen[place]) reached.push_back(place);
            seen[place] = true;
        };
        each_place(starts, reach);
        Buffer<i64> members;
        while (members.size() < reached.size()) {
            const size_t place = reached[members.size()];
            members.push_back(cells_[place]);
            each_neighbour(place, reach);
        }
        return Value::set_of(std::move(members));
    }

    // Each place points towards the least one of its component.
    Value components() {
        std::vector<size_t> parents(cells_.size());
        std::iota(parents.begin(), parents.end(), 0);
        const auto root = [&](size_t place) {
            while (parents[place] != place) place = parents[place] = parents[parents[place]];
            return place;
        };
        for (size_t from = 0; from < cells_.size(); ++from) {
            each_neighbour(from, [&](size_t to) {
                const size_t a = root(from);
                const size_t b = root(to);
                parents[std::max(a, b)] = std::min(a, b);
            });
        }
        std::vector<Buffer<i64>> members(cells_.size());
        for (size_t place = 0; place < cells_.size(); ++place)
            members[root(place)].push_back(cells_[place]);
        std::vector<Value> sets;
        for (Buffer<i64>& set : members) {
            if (!set.empty()) sets.emplace_back(std::move(set));
        }
        return Value(std::move(sets));
    }

private:
    void each_place(const Value& numbers, FunctionRef<void(size_t)> visit) {
        evaluator_.meter().spend(1 + numbers.size());
        for (const i64 number : numbers.numbers()) {
            const auto found = std::lower_bound(cells_.begin(), cells_.end(), number);
            if (found != cells_.end() && *found == number) visit(found - cells_.begin());
        }
    }

    void each_neighbour(size_t from, FunctionRef<void(size_t)> visit) {
        const i64 cell = cells_[from];
        if (links_.op != Op::Link) {
            if (cell < 0 || cell >= lists_.size()) {
                evaluator_.program().source->fail<PlayError>(
                    links_.span,
                    fmt::format("this list of {} has no neighbours for the cell {}",
                                counted(lists_.size(), "element"), cell),
                    "number the cells from 0, and give the list an element for each");
            }
            each_place(lists_.items()[cell], visit);
            return;
        }
        for (size_t to = 0; to < cells_.size(); ++to) {
            evaluator_.meter().spend();
            evaluator_.local(links_.slot) = Value(cell);
            evaluator_.local(links_.slot + 1) = Value(cells_[to]);
            if (to != from && evaluator_.holds(links_.arg(0))) visit(to);
        }
    }

    Evaluator& evaluator_;
    const Expr& links_;
    Value set_;
    Value lists_;
    std::span<const i64> cells_;
};

}  // namespace

Value Evaluator::connect(const Expr& expr) {
    if (expr.op == Op::Components) return Graph(*this, expr.arg(0), expr.arg(1)).components();
    const Value starts = value(expr.arg(0));
    return Graph(*this, expr.arg(1), expr.arg(2)).reachable(starts);
}

}  // namespace whowins::rules
