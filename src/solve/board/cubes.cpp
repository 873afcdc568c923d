#include "solve/board/cubes.hpp"

#include "analysis/unproved.hpp"

namespace whowins::solve::board {
namespace {

// Some way from the root to kTrue.
Cube path_in(const Diagrams& diagrams, Ref f) {
    Cube cube;
    while (f != kTrue) {
        Literal& literal = cube.emplace_back(Literal{diagrams.cell(f), {}});
        Ref next = kFalse;
        for (int code = 0; code < diagrams.arity(literal.cell); ++code) {
            const Ref child = diagrams.child(f, literal.cell, code);
            if (child == kTrue && next != kTrue) literal.codes.reset();
            if (child == kTrue || next == kFalse) next = child;
            if (child == next && child != kFalse) literal.codes.set(code);
        }
        f = next;
    }
    return cube;
}

Ref diagram_of(Diagrams& diagrams, const Cube& cube) {
    Ref all = kTrue;
    for (size_t i = cube.size(); i-- > 0;)
        all = diagrams.both(diagrams.literal(cube[i].cell, cube[i].codes), all);
    return all;
}

// Finds the values of one cell for which the rest of a cube reaches outside a function.
class Leaks {
public:
    Leaks(Diagrams& diagrams, const Cube& cube, int cell)
        : d_(diagrams), cube_(cube), cell_(cell) {}

    Codes from(Ref f) {
        if (d_.is_leaf(f)) return f == kFalse ? ~Codes() : Codes();
        if (const auto known = memo_.find(f); known != memo_.end()) return known->second;
        const int cell = d_.cell(f);
        d_.allowance().spend(8 + d_.arity(cell));
        const auto literal = std::partition_point(
            cube_.begin(), cube_.end(), [&](const Literal& known) { return known.cell < cell; });
        const bool is_bound = cell != cell_ && literal != cube_.end() && literal->cell == cell;
        Codes found;
        for (int code = 0; code < d_.arity(cell) && !found.all(); ++code) {
            if (is_bound && !literal->codes[code]) continue;
            const Codes below = from(d_.child(f, cell, code));
            if (cell == cell_) {
                found[code] = below.any();
            } else {
                found |= below;
            }
        }
        return memo_[f] = found;
    }

private:
    Diagrams& d_;
    const Cube& cube_;
    int cell_;
    std::unordered_map<Ref, Codes> memo_;
};

void widen(Diagrams& diagrams, Cube& cube, Ref most) {
    for (size_t i = 0; i < cube.size();) {
        const Codes all = ~Codes() >> (kMaxValues - diagrams.arity(cube[i].cell));
        cube[i].codes = all & ~Leaks(diagrams, cube, cube[i].cell).from(most);
        if (cube[i].codes == all) {
            cube.erase(cube.begin() + static_cast<i64>(i));
        } else {
            ++i;
        }
    }
}

}  // namespace

std::vector<Cube> cover(Diagrams& diagrams, Ref least, Ref most, size_t limit) {
    std::vector<Cube> cubes;
    while (least != kFalse) {
        if (cubes.size() == limit)
            throw Unproved{"the conditions of the rules have too many cases"};
        Cube& cube = cubes.emplace_back(path_in(diagrams, least));
        if (diagram_of(diagrams, cube) == most) break;
        widen(diagrams, cube, most);
        least = diagrams.without(least, diagram_of(diagrams, cube));
    }
    return cubes;
}

}  // namespace whowins::solve::board
