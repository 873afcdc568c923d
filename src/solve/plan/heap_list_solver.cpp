// By the Sprague-Grundy theorem the value of the list is the xor of those of its heaps, and a heap
// whose value that xor would lower has a move that makes the xor 0. Misère play has no such values,
// so there all the heaps go to one search, which keeps them sorted.
#include "solve/plan/offers.hpp"

#include <algorithm>

#include "analysis/shapes/heap_model.hpp"
#include "analysis/unproved.hpp"
#include "rules/eval/interpreter.hpp"
#include "solve/plan/part_moves.hpp"
#include "solve/plan/planner.hpp"

namespace whowins::solve {
namespace {

// In a list whose heaps hold no more than this, all moves are walked, so the first good one is
// named.
constexpr i64 kFewStones = 1000;
// With fewer heaps, a copy of the list for each move costs little.
constexpr i64 kManyHeaps = 64;

Position heap_at(const HeapList& list, std::span<const i64> heaps, size_t index) {
    Position position{{Value(heaps[index])}};
    if (list.one_heap.state.size() > 1) position.state.emplace_back(static_cast<i64>(index));
    return position;
}

void need_dead_zero(Job& one_heap, const Constants& constants, Meter& meter) {
    Program normal_play = one_heap.rules();
    normal_play.stuck = Result::Loss;
    const HeapModel model =
        find_heap_model(normal_play, normal_form(normal_play), constants, Goal::Grundy, meter);
    if (model.sign < 0 || model.edge != 0 || model.has_move_from_zero())
        throw Unproved{"play can go on when all heaps are 0"};
}

// An error in one heap is left to search, which words it with the whole position.
class HeapListSolver final : public Solver {
public:
    HeapListSolver(const Problem& problem, Demand heaps)
        : job_(problem.job),
          list_(job_.heap_list().get()),
          one_heap_(problem.planner.solver_for(job_.one_heap(), problem.constants, std::move(heaps),
                                               problem.meter)),
          interpreter_(job_.one_heap().program(), problem.constants, problem.meter),
          meter_(problem.meter) {}

    MethodUsed method() const override {
        const MethodUsed own = one_heap_->method();
        if (own.technique == Technique::Law || own.technique == Technique::Quotient) return own;
        return {adds() ? Technique::HeapList : Technique::HeapSearch, own.native};
    }
    std::string law() const override { return one_heap_->law(); }

    std::optional<i64> value(Parts parts) override {
        return unless_faulty([&]() -> std::optional<i64> {
            if (!adds()) return one_heap_->value(apart(heaps_of(parts)));
            const i64 sum = grundy_of(heaps_of(parts));
            return job_.goal() == Goal::Grundy ? sum : sum != 0 ? 1 : -1;
        });
    }

    std::optional<i64> known(Parts parts) override {
        return adds() || has_failed_ ? value(parts) : one_heap_->known(apart(heaps_of(parts)));
    }

    std::optional<size_t> find_best(Parts parts) override {
        if (!adds() && !has_failed_) one_heap_->find_best(apart(heaps_of(parts)));
        return {};
    }

    std::vector<Hint> hints(Parts parts, i64 leaving) override {
        const std::span<const i64> heaps = heaps_of(parts);
        i128 stones = 0;
        for (const i64 heap : heaps) stones += 1 + (heap < 0 ? -i128{heap} : heap);
        if (stones <= kFewStones) return {};
        return unless_faulty([&]() -> std::vector<Hint> {
            if (!adds()) {
                std::vector<Hint> found = one_heap_->hints(apart(heaps), leaving);
                for (Hint& hint : found) hint = in_list(hint, heaps, hint.part);
                return found;
            }
            const i64 change = grundy_of(heaps) ^ leaving;
            for (size_t index = 0; index < heaps.size() && change != 0; ++index) {
                const i64 own = grundy_of(heaps, index);
                if ((own ^ change) > own) continue;
                const std::optional<Hint> found =
                    move_to(*one_heap_, interpreter_, heap_at(list_, heaps, index), own ^ change);
                if (found) return {in_list(*found, heaps, index)};
            }
            return {};
        });
    }

    // No list is copied. The order is that of the rules only if each move picks its heap first.
    bool each_move(const Position& position, VisitMove visit) override {
        const std::span<const i64> heaps = position.state[0].numbers();
        const auto picks_first = [](const std::vector<HeapList::Role>& roles) {
            return roles.front() != HeapList::Role::Own;
        };
        if (!adds() || std::ssize(heaps) < kManyHeaps || list_.has_losing_moves ||
            !std::ranges::all_of(list_.roles, picks_first))
            return false;
        const i64 all = grundy_of(heaps);
        const bool is_bag = job_.program().state[0] == kBag;
        for (size_t move = 0; move < list_.roles.size(); ++move) {
            for (size_t index = 0; index < heaps.size(); ++index) {
                if (is_bag && index > 0 && heaps[index] == heaps[index - 1]) continue;
                const i64 others = all ^ grundy_of(heaps, index);
                const Position heap = heap_at(list_, heaps, index);
                interpreter_.one_move(heap, move, {}, [&](const Step& step) {
                    visit(in_list(move_in_hand(interpreter_, move), heaps, index),
                          others ^ value_after(step));
                    return true;
                });
            }
        }
        return true;
    }

private:
    template <class Work>
    auto unless_faulty(const Work& work) -> decltype(work()) {
        try {
            if (!has_failed_) return work();
        } catch (const PlayError&) {
            has_failed_ = true;
        }
        return {};
    }

    i64 value_after(const Step& step) { return one_heap_->value(step.parts).value(); }

    bool adds() const { return job_.one_heap().goal() == Goal::Grundy; }

    static std::span<const i64> heaps_of(Parts parts) { return parts.front().state[0].numbers(); }

    std::vector<Position> apart(std::span<const i64> heaps) const {
        std::vector<Position> parts;
        parts.reserve(heaps.size());
        for (size_t index = 0; index < heaps.size(); ++index)
            parts.push_back(heap_at(list_, heaps, index));
        return parts;
    }

    i64 grundy_of(std::span<const i64> heaps, size_t index) {
        meter_.spend();
        const Position heap = heap_at(list_, heaps, index);
        return one_heap_->value({&heap, 1}).value();
    }

    i64 grundy_of(std::span<const i64> heaps) {
        i64 sum = 0;
        for (size_t index = 0; index < heaps.size(); ++index) sum ^= grundy_of(heaps, index);
        return sum;
    }

    Hint in_list(const Hint& own, std::span<const i64> heaps, size_t index) const {
        return {own.move, choices_in_list(list_.roles[own.move], own.choices, Value(heaps[index]),
                                          static_cast<i64>(index))};
    }

    const Job& job_;
    const HeapList& list_;
    std::unique_ptr<Solver> one_heap_;
    Interpreter interpreter_;
    Meter& meter_;
    bool has_failed_ = false;
};

// The least and the greatest heap of each list. Throws Unproved unless the lists are sums of heaps.
std::vector<Position> extreme_heaps(Job& job, const Constants& constants, Parts lists,
                                    Meter& meter) {
    const HeapList& list = job.heap_list().get();
    std::vector<Position> extremes;
    Evaluator evaluator(job.program(), constants, meter);
    for (const Position& start : lists) {
        const std::span<const i64> heaps = start.state[0].numbers();
        if (heaps.empty()) throw Unproved{"the list is empty"};
        for (const ExprPtr& range : list.index_ranges) {
            try {
                const Progression indices = evaluator.progression(*range).value();
                if (indices.first == 0 && indices.count == std::ssize(heaps)) continue;
            } catch (const PlayError&) {
                throw Unproved{"a move raises an error"};
            }
            throw Unproved{"a move does not choose among all the elements"};
        }
        const auto [least, greatest] = std::ranges::minmax_element(heaps);
        if (list.ends_at_zero && *least < 0) throw Unproved{"a heap is negative"};
        for (const auto end : {least, greatest})
            extremes.push_back(heap_at(list, heaps, end - heaps.begin()));
    }
    if (list.ends_at_zero) need_dead_zero(job.one_heap(), constants, meter);
    return extremes;
}

// The inputs of the list, with its greatest heap in its place.
std::shared_ptr<const Inputs> inputs_of_heap(const Problem& problem, Parts heaps) {
    const Job& job = problem.job;
    // A law speaks of the state as it is written.
    if (!problem.demand.inputs || job.rules().state.size() != 1) return nullptr;
    const Program& one_heap = job.one_heap().program();
    Inputs inputs = *problem.demand.inputs;
    std::erase_if(inputs.fixed, [&](const FixedInput& given) {
        return one_heap.find_input(given.input->name) == nullptr;
    });
    inputs.fixed.push_back(
        {one_heap.find_input(one_heap.shown[0].name), std::ranges::max(heaps).state[0]});
    return std::make_shared<const Inputs>(std::move(inputs));
}

bool is_small_board(const Job& job, const Position& start) {
    constexpr i64 kFewHeaps = 16;
    const std::span<const i64> heaps = start.state[0].numbers();
    return job.options().wants_search() && job.options().uses(Shortcut::Boards) &&
           job.program().state[0] == kIntList && !job.heap_list().get().one_heap.splits &&
           std::ssize(heaps) <= kFewHeaps && std::ranges::max(heaps) <= UINT8_MAX;
}

}  // namespace

std::optional<Offer> offer_heap_list(const Problem& problem) {
    Job& job = problem.job;
    if (job.program().state != std::vector{kIntList} && job.program().state != std::vector{kBag})
        return {};
    Demand heaps = problem.demand;
    heaps.starts = extreme_heaps(job, problem.constants, problem.demand.starts, problem.meter);
    heaps.whole_table = true;
    const bool adds = job.one_heap().goal() == Goal::Grundy;
    heaps.inputs = adds ? inputs_of_heap(problem, heaps.starts) : nullptr;
    if (!adds && is_small_board(job, problem.demand.starts.front()))
        throw Unproved{"as a board, the heaps are sorted too"};
    return Offer{
        0, [&problem, adds, heaps] {
            problem.job.note(
                "heap-lists",
                adds ? "each move touches one element of the list, so it is a sum of heaps"
                     : "each move touches one element of the list, so its order is dropped");
            return std::make_unique<HeapListSolver>(problem, heaps);
        }};
}

bool adds_heaps_at(Job& job, const Constants& constants, Parts starts, Meter& meter) {
    if (job.heap_list().if_any() == nullptr || job.rules().state.size() != 1 ||
        job.rules().stuck != Result::Loss)
        return false;
    return Attempt<std::vector<Position>>([&] {
               return extreme_heaps(job, constants, starts, meter);
           }).if_any() != nullptr;
}

}  // namespace whowins::solve
