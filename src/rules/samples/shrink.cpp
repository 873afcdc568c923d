// Greedy shrinking. Each change drops elements or lowers ranks, so the weight falls and the search
// ends. Some changes touch several places at once, since a `require` line or the fault itself may
// tie them together.
#include <algorithm>

#include "rules/samples/cases.hpp"

namespace whowins::rules::samples {
namespace {

constexpr size_t kMostNumbersInPairs = 10;
// Small steps keep what halving loses, such as a remainder.
constexpr u64 kSmallSteps = 12;

void find_places(const Shape& shape, Pick& pick, Shape::Kind kind, std::vector<Pick*>& places) {
    if (shape.kind == kind) places.push_back(&pick);
    for (size_t i = 0; i < pick.items.size(); ++i)
        find_places(shape.of_item(i), pick.items[i], kind, places);
}

// From `rank` itself down, with even ones among them, as those keep a number's sign.
std::vector<u64> steps_down_from(u64 rank) {
    std::vector<u64> steps;
    for (u64 step = rank; step > kSmallSteps; step /= 2) {
        steps.push_back(step);
        if (step % 2 == 1) steps.push_back(step - 1);
    }
    for (u64 step = std::min(rank, kSmallSteps); step > 0; --step) steps.push_back(step);
    return steps;
}

class Shrinker {
public:
    Shrinker(const Shape& shape, Pick& pick, VisitPick accept, FunctionRef<bool()> may_go_on)
        : shape_(shape), pick_(pick), accept_(accept), may_go_on_(may_go_on) {}

    void run() {
        for (u128 before = ~u128{0}; shape_.weight_of(pick_) < before;) {
            before = shape_.weight_of(pick_);
            drop_elements();
            lower_all();
            for (size_t i = 0; i < numbers().size() && may_go_on_(); ++i) lower({i});
            if (shape_.weight_of(pick_) == before) lower_pairs();
        }
    }

private:
    using Places = std::vector<Pick*>;

    Places places(Pick& pick, Shape::Kind kind) const {
        Places found;
        find_places(shape_, pick, kind, found);
        return found;
    }
    Places numbers() const { return places(pick_, Shape::Kind::Number); }
    Places collections() const { return places(pick_, Shape::Kind::Collection); }

    bool offer(Shape::Kind kind, FunctionRef<void(const Places&)> change) {
        if (!may_go_on_()) return false;
        Pick changed = pick_;
        change(places(changed, kind));
        if (!shape_.tidy(changed) || shape_.weight_of(changed) >= shape_.weight_of(pick_) ||
            !accept_(changed))
            return false;
        pick_ = std::move(changed);
        return true;
    }

    // From one collection alone, and then from all of its length: parallel lists, or a grid's rows.
    bool drop(size_t index, size_t first, size_t count) {
        const auto cut = [&](Pick* list) {
            const auto begin = list->items.begin() + static_cast<i64>(first);
            list->items.erase(begin, begin + static_cast<i64>(count));
        };
        if (offer(Shape::Kind::Collection, [&](const Places& lists) { cut(lists[index]); }))
            return true;
        return offer(Shape::Kind::Collection, [&](const Places& lists) {
            const size_t length = lists[index]->items.size();
            // Inner ones first, as a cut moves what it holds.
            for (size_t end = lists.size(); end > index; --end) {
                if (lists[end - 1]->items.size() == length) cut(lists[end - 1]);
            }
        });
    }

    void drop_elements() {
        for (size_t index = 0; index < collections().size() && may_go_on_(); ++index) {
            const auto length = [&] { return collections()[index]->items.size(); };
            for (size_t count = length(); count > 0;
                 count = count > 2 ? (count + 1) / 2 : count - 1) {
                for (size_t first = 0; first + count <= length() && may_go_on_();) {
                    if (!drop(index, first, count)) first += count > 2 ? count : 1;
                }
            }
        }
    }

    void lower_all() {
        // Near enough half, with the same sign.
        const auto halve = [](const Places& all) {
            for (Pick* number : all) number->rank = number->rank / 4 * 2 + number->rank % 2;
        };
        while (offer(Shape::Kind::Number, halve)) {
        }
    }

    // Lowers these numbers by one amount, as often as that is accepted.
    void lower(const std::vector<size_t>& indices) {
        for (bool lowered = true; lowered;) {
            const Places all = numbers();
            u64 least = ~u64{0};
            for (const size_t index : indices)
                least = std::min(least, index < all.size() ? all[index]->rank : 0);
            lowered = std::ranges::any_of(steps_down_from(least), [&](u64 step) {
                return offer(Shape::Kind::Number, [&](const Places& changed) {
                    for (const size_t index : indices) changed[index]->rank -= step;
                });
            });
        }
    }

    void lower_pairs() {
        const size_t count = numbers().size();
        for (size_t i = 0; i < count && count <= kMostNumbersInPairs; ++i) {
            for (size_t j = i + 1; j < count; ++j) lower({i, j});
        }
    }

    const Shape& shape_;
    Pick& pick_;
    VisitPick accept_;
    FunctionRef<bool()> may_go_on_;
};

}  // namespace

void shrink(const Shape& shape, Pick& pick, VisitPick accept, FunctionRef<bool()> may_go_on) {
    Shrinker(shape, pick, accept, may_go_on).run();
}

}  // namespace whowins::rules::samples
