// By the Sprague-Grundy theorem the value of the list is the xor of those of its heaps, and a heap
// whose value that xor would lower has a move that makes the xor 0. Misère play has no such values,
// so there all the heaps go to one search, which keeps them sorted.
#include "solve/plan/heap_list_valuer.hpp"

#include <algorithm>

#include "analysis/shapes/heap_model.hpp"
#include "analysis/unproved.hpp"
#include "rules/eval/interpreter.hpp"
#include "solve/plan/one_game.hpp"

namespace whowins {
namespace {

// In a list whose heaps hold no more than this, all moves are walked, so the first good one is
// named.
constexpr i64 kFewStones = 1000;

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

class HeapListValuer final : public Valuer {
public:
    HeapListValuer(Job& job, const Constants& constants, std::unique_ptr<Valuer> one_heap,
                   Meter& meter)
        : job_(job),
          list_(job.heap_list()),
          one_heap_(std::move(one_heap)),
          interpreter_(job.one_heap().program(), constants, meter),
          meter_(meter) {}

    Goal goal() const override { return job_.goal(); }
    Verdict verdict_of(i64 value) const override { return job_.verdict_of(value); }
    MethodUsed method() const override {
        return {adds() ? Technique::HeapList : Technique::HeapSearch, one_heap_->method().native};
    }

    i64 value(const Layout& layout) override {
        const std::span<const i64> heaps = heaps_of(layout);
        if (!adds()) return one_heap_->value(apart(heaps));
        const i64 sum = grundy_of(heaps);
        return goal() == Goal::Grundy ? sum : sum != 0 ? 1 : -1;
    }
    std::optional<size_t> find_best(const Layout& layout) override {
        if (!adds()) one_heap_->find_best(apart(heaps_of(layout)));
        return 0;
    }
    std::optional<i64> known(const Layout& layout) override {
        return adds() ? value(layout) : one_heap_->known(apart(heaps_of(layout)));
    }

    std::vector<Hint> hints(const Layout& layout, i64 leaving) override {
        const std::span<const i64> heaps = heaps_of(layout);
        i128 stones = 0;
        for (const i64 heap : heaps) stones += 1 + (heap < 0 ? -i128{heap} : heap);
        if (!adds() || stones <= kFewStones) return {};
        const i64 change = grundy_of(heaps) ^ leaving;
        for (size_t index = 0; index < heaps.size() && change != 0; ++index) {
            const i64 own = grundy_of(heaps, index);
            if ((own ^ change) > own) continue;
            const std::optional<Hint> found = move_to(heap_at(list_, heaps, index), own ^ change);
            if (found) return {in_list(*found, heaps, index)};
        }
        return {};
    }

    i64 distance(const Layout& /*layout*/) override { return 0; }
    bool has_distances() const override { return false; }
    void need_distances() override {}

    void each_move(std::span<const i64> heaps, FunctionRef<void(const Hint&, i64)> visit) {
        const i64 all = grundy_of(heaps);
        const bool is_bag = job_.program().state[0] == kBag;
        for (size_t move = 0; move < list_.roles.size(); ++move) {
            for (size_t index = 0; index < heaps.size(); ++index) {
                if (is_bag && index > 0 && heaps[index] == heaps[index - 1]) continue;
                const i64 others = all ^ grundy_of(heaps, index);
                const Position heap = heap_at(list_, heaps, index);
                interpreter_.one_move(heap, move, {}, [&](const Step& step) {
                    visit(in_list(move_in_hand(move), heaps, index), others ^ value_after(step));
                    return true;
                });
            }
        }
    }

private:
    i64 value_after(const Step& step) {
        return one_heap_->value({{{step.parts.begin(), step.parts.end()}}});
    }

    // The move that the interpreter is visiting, with all its choices.
    Hint move_in_hand(size_t move) {
        Hint found{move, {}};
        for (const Choice& choice : interpreter_.program().moves[move].choices)
            found.choices.push_back(interpreter_.evaluator().local(choice.variable->slot));
        return found;
    }
    bool adds() const { return one_heap_->goal() == Goal::Grundy; }
    static std::span<const i64> heaps_of(const Layout& layout) {
        return layout.games[0][0].state[0].numbers();
    }

    Layout apart(std::span<const i64> heaps) const {
        Layout layout{{{}}};
        for (size_t index = 0; index < heaps.size(); ++index)
            layout.games[0].push_back(heap_at(list_, heaps, index));
        return layout;
    }

    i64 grundy_of(std::span<const i64> heaps, size_t index) {
        meter_.spend();
        alone_.games[0][0] = heap_at(list_, heaps, index);
        return one_heap_->value(alone_);
    }

    i64 grundy_of(std::span<const i64> heaps) {
        i64 sum = 0;
        for (size_t index = 0; index < heaps.size(); ++index) sum ^= grundy_of(heaps, index);
        return sum;
    }

    // A move of one heap, with all its choices.
    std::optional<Hint> move_to(const Position& heap, i64 wanted) {
        std::vector<Hint> tries = one_heap_->hints({{{heap}}}, wanted);
        const std::vector<Move>& moves = interpreter_.program().moves;
        for (size_t move = 0; move < moves.size(); ++move) tries.push_back({move, {}});
        for (const Hint& hint : tries) {
            const auto misses = [&](const Step& step) { return value_after(step) != wanted; };
            if (!interpreter_.one_move(heap, hint.move, hint.choices, misses))
                return move_in_hand(hint.move);
        }
        return {};
    }

    Hint in_list(const Hint& own, std::span<const i64> heaps, size_t index) const {
        Hint made{own.move, {}};
        auto next = own.choices.begin();
        for (const HeapList::Role role : list_.roles[own.move]) {
            made.choices.push_back(role == HeapList::Role::Own    ? *next++
                                   : role == HeapList::Role::Heap ? Value(heaps[index])
                                                                  : Value(static_cast<i64>(index)));
        }
        return made;
    }

    const Job& job_;
    const HeapList& list_;
    std::unique_ptr<Valuer> one_heap_;
    Interpreter interpreter_;
    Meter& meter_;
    Layout alone_{{{Position()}}};
};

}  // namespace

Demand demand_of_heaps(Job& job, const Constants& constants, const Demand& lists, Meter& meter) {
    const HeapList& list = job.heap_list();
    Demand demand{{}, true, lists.threads, lists.is_one_of_many};
    Evaluator evaluator(job.program(), constants, meter);
    for (const Position& start : lists.starts) {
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
            demand.starts.push_back(heap_at(list, heaps, end - heaps.begin()));
    }
    if (list.ends_at_zero) need_dead_zero(job.one_heap(), constants, meter);
    return demand;
}

bool each_heap_move(Job& job, const Constants& constants, const Position& list, Meter& meter,
                    FunctionRef<void(const Hint&, i64)> visit) {
    const auto picks_first = [](const std::vector<HeapList::Role>& roles) {
        return roles.front() != HeapList::Role::Own;
    };
    if (!std::ranges::all_of(job.heap_list().roles, picks_first)) return false;
    const Demand heaps =
        demand_of_heaps(job, constants, {{list}, true, job.budget().threads()}, meter);
    HeapListValuer(job, constants, make_valuer(job.one_heap(), constants, heaps, meter), meter)
        .each_move(list.state[0].numbers(), visit);
    return true;
}

std::unique_ptr<Valuer> make_heap_list_valuer(Job& job, const Constants& constants,
                                              std::unique_ptr<Valuer> one_heap, Meter& meter) {
    return std::make_unique<HeapListValuer>(job, constants, std::move(one_heap), meter);
}

}  // namespace whowins
