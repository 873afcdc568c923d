#include "solve/board/drift.hpp"

#include <algorithm>

namespace whowins::solve::board {

std::vector<Codes> outcomes_by(const Ground& ground, const GroundMove::Change& change, int source) {
    Diagrams& d = *ground.diagrams;
    std::vector<Codes> outcomes(d.arity(source));
    Codes always;
    std::unordered_map<Ref, Codes> below;
    for (const Ref node : d.nodes_of(change.value)) {
        Codes& here = below[node];
        const int cell = d.cell(node);
        d.allowance().spend(8);
        if (d.is_leaf(node)) {
            const int code = node == kNone ? -1 : ground.layout.code_of(change.cell, d.value(node));
            if (code >= 0) here.set(code);
            continue;
        }
        d.allowance().spend(d.arity(cell));
        for (int code = 0; code < d.arity(cell); ++code) {
            const Ref child = d.child(node, cell, code);
            const Codes& there = below.at(child);
            here |= there;
            if (cell == source) outcomes[code] |= there;
            if (cell < source && d.cell(child) > source) always |= there;
        }
    }
    if (d.cell(change.value) > source) always = below[change.value];
    for (Codes& codes : outcomes) codes |= always;
    return outcomes;
}

Drift::Drift(const Ground& ground) {
    const Diagrams& d = *ground.diagrams;
    const int cells = ground.layout.cells();
    for (int cell = 0; cell < cells; ++cell) {
        std::vector<Codes>& reach = reach_.emplace_back(d.arity(cell));
        for (int code = 0; code < d.arity(cell); ++code) reach[code].set(code);
    }
    const auto each_move = [&](FunctionRef<void(const GroundMove&)> visit) {
        for (const GroundSide& side : ground.sides)
            std::for_each(side.moves.begin(), side.moves.end(), visit);
    };
    each_move([&](const GroundMove& move) {
        for (const GroundMove::Change& change : move.changes) {
            const std::vector<Codes> steps = outcomes_by(ground, change, change.cell);
            for (size_t code = 0; code < steps.size(); ++code)
                reach_[change.cell][code] |= steps[code];
        }
    });
    for (std::vector<Codes>& reach : reach_) {
        d.allowance().spend(std::ssize(reach) * std::ssize(reach) / 4);
        for (size_t via = 0; via < reach.size(); ++via) {
            for (Codes& codes : reach) {
                if (codes[via]) codes |= reach[via];
            }
        }
        Codes common = ~Codes();
        for (const Codes& codes : reach) common &= codes;
        std::optional<int>& sink = sinks_.emplace_back();
        for (int code = 0; code < std::ssize(reach); ++code) {
            if (common[code] && reach[code].count() == 1) sink = code;
        }
    }
    std::vector<std::vector<Codes>> back;  // By cell and code, the codes that reach it.
    for (int cell = 0; cell < cells; ++cell) {
        std::vector<Codes>& reaching = back.emplace_back();
        for (int code = 0; code < d.arity(cell); ++code)
            reaching.push_back(live(Literal{cell, Codes().set(code)}).codes);
    }
    const auto goes_for_good = [&](const GroundMove::Change& change) {
        const std::vector<Codes> steps = outcomes_by(ground, change, change.cell);
        for (size_t from = 0; from < steps.size(); ++from) {
            if ((steps[from] & back[change.cell][from]).any()) return false;
        }
        return true;
    };
    each_move([&](const GroundMove& move) {
        surely_ends_ =
            surely_ends_ && std::any_of(move.changes.begin(), move.changes.end(), goes_for_good);
    });
}

Literal Drift::live(const Literal& literal) const {
    Literal wider{literal.cell, {}};
    const std::vector<Codes>& reach = reach_[literal.cell];
    for (size_t code = 0; code < reach.size(); ++code)
        wider.codes[code] = (reach[code] & literal.codes).any();
    return wider;
}

Cube Drift::live(const Cube& cube) const {
    Cube wider;
    wider.reserve(cube.size());
    for (const Literal& literal : cube) wider.push_back(live(literal));
    return wider;
}

}  // namespace whowins::solve::board
