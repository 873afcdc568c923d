// reachable, components and subsets, over sets whose members depend on the position.
#include <algorithm>

#include "solve/board/symbolic_evaluator.hpp"

namespace whowins::solve::board {
namespace {

// For each cell, the cells that lead to it and where they do.
using Arrivals = std::vector<std::vector<std::pair<size_t, Ref>>>;

// `reached` holds where each cell is a start, and then where it is reached.
void flood(Diagrams& d, const Items& cells, const Arrivals& arrivals, std::vector<Ref>& reached) {
    for (bool grew = true, forwards = true; std::exchange(grew, false); forwards = !forwards) {
        for (size_t i = 0; i < cells.size(); ++i) {
            const size_t to = forwards ? i : cells.size() - 1 - i;
            Ref touched = kFalse;
            d.allowance().spend(1 + std::ssize(arrivals[to]));
            for (const auto& [from, where] : arrivals[to])
                touched = d.either(touched, d.both(where, reached[from]));
            const Ref now = d.either(reached[to], d.both(cells[to].present, touched));
            grew = std::exchange(reached[to], now) != now || grew;
        }
    }
}

Symbolic set_where(Items cells, const std::vector<Ref>& present) {
    for (size_t i = 0; i < cells.size(); ++i) cells[i].present = present[i];
    return Symbolics::of(std::move(cells));
}

}  // namespace

// Where the cell `from` leads to each of the cells.
std::vector<Ref> SymbolicEvaluator::links_from(const Item& from, const Items& cells,
                                               const Expr& links, const Symbolic& lists) {
    const Symbolics::Assuming assuming(s_, from.present);
    std::vector<Ref> leads(cells.size(), kFalse);
    std::map<i64, Ref> listed;
    if (links.op != Op::Link) {
        if (from.value.value.number() < 0) s_.fail_where(kTrue);
        listed = s_.members(s_.element(lists, links.type, {s_.number(from.value)}),
                            links.type.element());
    }
    for (size_t to = 0; to < cells.size(); ++to) {
        if (&cells[to] == &from) continue;
        if (links.op != Op::Link) {
            leads[to] = listed[cells[to].value.value.number()];
            continue;
        }
        const Symbolics::Assuming also(s_, cells[to].present);
        locals[links.slot] = from.value;
        locals[links.slot + 1] = cells[to].value;
        leads[to] = number(links.arg(0));
    }
    return leads;
}

Symbolic SymbolicEvaluator::connect(const Expr& expr) {
    const bool has_starts = expr.op == Op::Reachable;
    std::map<i64, Ref> starts;
    if (has_starts) starts = s_.members(value(expr.arg(0)), kSet);
    const Items cells = *s_.items(value(expr.arg(has_starts ? 1 : 0)), kSet);
    const Expr& links = *expr.args.back();
    const Symbolic lists = links.op == Op::Link ? Symbolic{} : value(links);
    Arrivals arrivals(cells.size());
    for (size_t from = 0; from < cells.size(); ++from) {
        const std::vector<Ref> leads = links_from(cells[from], cells, links, lists);
        d_.allowance().spend(std::ssize(cells));
        for (size_t to = 0; to < cells.size(); ++to) {
            if (leads[to] == kFalse) continue;
            arrivals[to].emplace_back(from, leads[to]);
            if (!has_starts) arrivals[from].emplace_back(to, leads[to]);
        }
    }
    std::vector<Ref> reached(cells.size(), kFalse);
    if (has_starts) {
        for (size_t i = 0; i < cells.size(); ++i)
            reached[i] = d_.both(cells[i].present, starts[cells[i].value.value.number()]);
        flood(d_, cells, arrivals, reached);
        return set_where(cells, reached);
    }
    // A component stands at the place of its least cell.
    Items components;
    for (size_t least = 0; least < cells.size(); ++least) {
        reached.assign(cells.size(), kFalse);
        Ref is_least = reached[least] = cells[least].present;
        flood(d_, cells, arrivals, reached);
        for (size_t i = 0; i < least; ++i)
            is_least = d_.without(is_least, std::exchange(reached[i], kFalse));
        components.push_back({is_least, set_where(cells, reached)});
    }
    return Symbolics::of(std::move(components));
}

Symbolic SymbolicEvaluator::subsets(const Items& items, std::optional<i64> only) {
    Items made;
    const i64 count = std::ssize(items);
    for (i64 size = std::max<i64>(only.value_or(0), 0);
         size <= std::min(only.value_or(count), count); ++size) {
        std::vector<char> picked(count);
        std::fill_n(picked.begin(), size, 1);
        do {
            d_.allowance().spend(10 + count);
            Items subset;
            Ref present = kTrue;
            for (i64 i = 0; i < count; ++i) {
                if (picked[i] == 0) continue;
                subset.push_back({kTrue, items[i].value});
                present = d_.both(present, items[i].present);
            }
            made.push_back({present, Symbolics::of(std::move(subset))});
        } while (std::prev_permutation(picked.begin(), picked.end()));
    }
    return Symbolics::of(std::move(made));
}

}  // namespace whowins::solve::board
