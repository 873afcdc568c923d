#include "solve/solver.hpp"

#include <algorithm>

namespace whowins::solve {

Parts parts_in(Parts parts, size_t game) {
    return std::ranges::equal_range(parts, static_cast<int>(game), {}, &Position::game);
}

std::optional<i64> NimSum::value(Parts parts) {
    i64 sum = 0;
    for (const Position& part : parts) sum ^= solver_of(part).value({&part, 1}).value();
    return sum;
}

std::optional<i64> NimSum::known(Parts parts) {
    i64 sum = 0;
    for (const Position& part : parts) {
        const std::optional<i64> own = solver_of(part).known({&part, 1});
        if (!own) return {};
        sum ^= *own;
    }
    return sum;
}

// As in Nim, a part whose value the xor would lower has a move that makes the xor 0.
std::optional<size_t> NimSum::find_best(Parts parts) {
    const i64 all = *NimSum::value(parts);
    for (size_t part = 0; part < parts.size(); ++part) {
        const Parts one = parts.subspan(part, 1);
        const i64 own = *NimSum::value(one);
        if ((own ^ all) > own) continue;
        solver_of(one[0]).find_best(one);
        if (all != 0) return part;
    }
    return {};
}

// Of the heaps of one game, the first with such a move is taken, even if that raises its value.
std::vector<Hint> NimSum::hints(Parts parts, i64 leaving) {
    const i64 change = *NimSum::value(parts) ^ leaving;
    const auto is_heap = [&](const Position& part) {
        const Technique technique = solver_of(part).method().technique;
        return part.game == parts[0].game &&
               (technique == Technique::HeapTable || technique == Technique::Period);
    };
    const bool are_heaps = std::ranges::all_of(parts, is_heap);
    for (size_t part = 0; part < parts.size(); ++part) {
        const Parts one = parts.subspan(part, 1);
        const i64 own = *NimSum::value(one);
        const bool rises = (own ^ change) > own;
        if (rises && !are_heaps) continue;
        std::vector<Hint> found = solver_of(one[0]).hints(one, own ^ change);
        for (Hint& hint : found) hint.part = part;
        if ((change != 0 && !rises) || !found.empty()) return found;
    }
    return {};
}

Verdict make_verdict(i64 value, Goal goal, bool with_grundy) {
    Verdict verdict;
    verdict.outcome = value > 0 ? 1 : value < 0 || goal == Goal::Grundy ? -1 : 0;
    if (goal == Goal::Score) verdict.score = value;
    if (with_grundy) verdict.grundy = value;
    return verdict;
}

}  // namespace whowins::solve
