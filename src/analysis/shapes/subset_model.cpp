#include "analysis/shapes/subset_model.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr size_t kMaxCandidates = 4096;
// Tallies and codes stay within this.
constexpr i64 kWide = i64{1} << 60;
constexpr const char* kMayFail = "a move or an ending may raise an error";
constexpr const char* kTakenTwice = "an element may be taken twice";

i64 modest(i128 number) {
    if (number < -kWide || number > kWide)
        throw Unproved{"the sums over the elements are too large"};
    return static_cast<i64>(number);
}

// The range of the base plus some of the gains.
Bounds subset_sums(i64 base, const std::vector<i64>& gains) {
    i128 low = base;
    i128 high = base;
    for (const i64 gain : gains) (gain < 0 ? low : high) += gain;
    return Bounds::between(modest(low), modest(high));
}

class SubsetFinder {
public:
    SubsetFinder(const Program& program, const SubsetShape& shape, const Constants& constants,
                 const Position& start, Meter& meter)
        : program_(program),
          shape_(shape),
          start_(start),
          first_pool_(start.state[shape.pool.variable()->slot]),
          evaluator_(program, constants, meter),
          estimator_(program, constants, start, meter),
          model_{shape.pool, {}, 0, {}} {}

    SubsetModel run() {
        for (const SubsetShape::Tally& tally : shape_.tallies) {
            estimator_.set_state(tally.slot, Bounds::between(-kWide, kWide));
            estimator_.set_state(tally.gain_slot, Bounds::between(-kWide, kWide));
        }
        evaluator_.look_at(start_);
        for (const SubsetShape::Taking& taking : shape_.takings) list_candidates(taking, {});
        for (Candidate& candidate : candidates_) find_effect(candidate);
        for (const Candidate& candidate : candidates_) check_taken_once(candidate);
        pack_tallies();
        allowance_ = 100'000 + (i64{1} << model_.elements.size()) / 64;
        for (size_t index = 0; index < model_.elements.size(); ++index) list_moves(index);
        model_.endings = find_runs(0, codes_ - 1, allowance_, [&](i64 first, i64 last) {
            set_codes(first, last);
            return label_ending(estimator_, shape_.endings);
        });
        check_safety();
        return std::move(model_);
    }

private:
    // A move with its choices made.
    struct Candidate {
        const SubsetShape::Taking* taking;
        std::vector<Value> choices;
        i64 name;
        bool playable = false;  // While its element is not taken.
    };
    // One digit of the code: some tallies that move in step, as multiples of `units`.
    struct Digit {
        std::vector<i64> units;  // By element.
        Bounds range;
        i64 radix = 1;
        std::vector<std::pair<size_t, i64>> scales;  // By tally.
    };

    void list_candidates(const SubsetShape::Taking& taking, std::vector<Value> chosen) {
        const std::vector<Choice>& choices = taking.move.choices;
        if (chosen.size() < choices.size()) {
            const Choice& choice = choices[chosen.size()];
            chosen.emplace_back();
            evaluator_.walk(*choice.source, [&](const Value& value) {
                chosen.back() = evaluator_.local(choice.variable->slot) = value;
                list_candidates(taking, chosen);
                return true;
            });
            return;
        }
        const std::optional<i64> name =
            shape_.pool.name_of(first_pool_, evaluator_.number(*taking.element));
        if (!name) throw Unproved{kMayFail};
        if (candidates_.size() == kMaxCandidates) throw Unproved{"there are too many elements"};
        candidates_.push_back({&taking, std::move(chosen), *name});
    }

    void focus(const Candidate& candidate, i64 cell) {
        const std::vector<Choice>& choices = candidate.taking->move.choices;
        for (size_t i = 0; i < choices.size(); ++i) {
            const Expr& variable = *choices[i].variable;
            evaluator_.local(variable.slot) = candidate.choices[i];
            estimator_.set_local(variable, Bounds::of(candidate.choices[i], variable.type));
        }
        estimator_.set_state(shape_.cell_slot, Bounds::between(cell, cell));
    }

    size_t index_of(i64 name) const {
        const std::vector<SubsetModel::Element>& elements = model_.elements;
        return std::find_if(elements.begin(), elements.end(),
                            [&](const auto& element) { return element.name == name; }) -
               elements.begin();
    }

    const Value& pool_of(const Position& position) const {
        return position.state[shape_.pool.variable()->slot];
    }

    void find_effect(Candidate& candidate) {
        const i64 first_cell = shape_.pool.cell(first_pool_, candidate.name);
        focus(candidate, first_cell);
        for (const Path& path : candidate.taking->move.paths) {
            if (estimator_.decide_all(path.conditions) == false) continue;
            candidate.playable = true;
            if (path.parts.empty()) continue;
            Position after;
            for (const ExprPtr& value : path.parts[0])
                after.state.push_back(evaluator_.value(*value));
            if (!shape_.pool.changes_alone(first_pool_, pool_of(after), candidate.name))
                throw Unproved{kTakenTwice};
            if (first_cell == 0 ? shape_.needs_ones : shape_.needs_zeros)
                throw Unproved{"the pool both loses and gains elements"};
            if (const size_t index = index_of(candidate.name); index < after_.size()) {
                if (after_[index] != after)
                    throw Unproved{"other state does not follow from the elements taken"};
            } else {
                if (index == kMaxElements) throw Unproved{"there are too many elements"};
                model_.elements.push_back({candidate.name, first_cell, 0, {}});
                after_.push_back(std::move(after));
            }
        }
    }

    void check_taken_once(const Candidate& candidate) {
        const size_t index = index_of(candidate.name);
        if (index == after_.size()) {
            if (candidate.playable) throw Unproved{"some element can only end the game"};
            return;
        }
        focus(candidate, shape_.pool.cell(pool_of(after_[index]), candidate.name));
        for (const Path& path : candidate.taking->move.paths) {
            if (estimator_.decide_all(path.conditions) != false) throw Unproved{kTakenTwice};
        }
    }

    // What taking each element adds to an additive value, and the value at the start.
    std::pair<std::vector<i64>, i64> gains_of(const ExprPtr& value) {
        if (!value) return {std::vector<i64>(after_.size(), 1), start_.turn};
        evaluator_.look_at(start_);
        const i64 base = evaluator_.number(*value);
        std::vector<i64> gains;
        for (const Position& after : after_) {
            evaluator_.look_at(after);
            gains.push_back(modest(i128{evaluator_.number(*value)} - base));
        }
        return {gains, base};
    }

    void pack_tallies() {
        for (size_t tally = 0; tally < shape_.tallies.size(); ++tally) {
            auto [units, base] = gains_.emplace_back(gains_of(shape_.tallies[tally].value));
            estimator_.set_state(shape_.tallies[tally].slot, subset_sums(base, units));
            i64 scale = std::accumulate(units.begin(), units.end(), i64{0}, std::gcd<i64, i64>);
            if (scale == 0) continue;
            if (*std::find_if(units.begin(), units.end(), [](i64 gain) { return gain != 0; }) < 0)
                scale = -scale;
            for (i64& unit : units) unit /= scale;
            auto digit = std::find_if(
                digits_.begin(), digits_.end(),
                [&, &units = units](const Digit& known) { return known.units == units; });
            if (digit == digits_.end())
                digit = digits_.insert(digit, {units, subset_sums(0, units), 1, {}});
            digit->scales.emplace_back(tally, scale);
        }
        // Runs are longest with the widest digit lowest.
        std::sort(digits_.begin(), digits_.end(),
                  [](const Digit& a, const Digit& b) { return size_of(a) > size_of(b); });
        for (Digit& digit : digits_) {
            digit.radix = std::exchange(codes_, modest(i128{codes_} * size_of(digit)));
            model_.start_code -= digit.range.low * digit.radix;
            for (size_t index = 0; index < digit.units.size(); ++index)
                model_.elements[index].weight += digit.units[index] * digit.radix;
        }
    }

    static i64 size_of(const Digit& digit) { return digit.range.high - digit.range.low + 1; }

    void set_codes(i64 first, i64 last) {
        for (const Digit& digit : digits_) {
            const i64 size = size_of(digit);
            const bool wraps = first / digit.radix / size != last / digit.radix / size;
            const i64 low = digit.range.low + (wraps ? 0 : first / digit.radix % size);
            const i64 high = digit.range.low + (wraps ? size - 1 : last / digit.radix % size);
            for (const auto& [tally, scale] : digit.scales) {
                const i64 base = gains_[tally].second;
                estimator_.set_state(shape_.tallies[tally].slot,
                                     Bounds::between(base + scale * (scale > 0 ? low : high),
                                                     base + scale * (scale > 0 ? high : low)));
            }
        }
    }

    void list_moves(size_t index) {
        SubsetModel::Element& element = model_.elements[index];
        for (size_t tally = 0; tally < gains_.size(); ++tally) {
            const i64 gain = gains_[tally].first[index];
            estimator_.set_state(shape_.tallies[tally].gain_slot, Bounds::between(gain, gain));
        }
        std::vector<const Candidate*> own;
        for (const Candidate& candidate : candidates_) {
            if (candidate.name == element.name && candidate.playable) own.push_back(&candidate);
        }
        focus(*own.front(), element.first_cell);
        element.moves =
            find_runs(0, codes_ - 1, allowance_, [&](i64 first, i64 last) -> std::optional<u8> {
                set_codes(first, last);
                u8 results = 0;
                for (const Candidate* candidate : own) {
                    if (own.size() > 1) focus(*candidate, element.first_cell);
                    for (const Path& path : candidate->taking->move.paths) {
                        const std::optional<bool> holds = estimator_.decide_all(path.conditions);
                        if (!holds) return {};
                        if (*holds) results |= result_bit(path.result);
                    }
                }
                return results;
            });
    }

    Bounds pool_bounds() {
        const Type type = shape_.pool.variable()->type;
        if (type == kInt) {
            const auto [gains, base] = gains_of(shape_.pool.variable());
            return subset_sums(base, gains);
        }
        Bounds bounds = Bounds::of(first_pool_, type);
        for (const Position& after : after_) bounds = bounds.hull(Bounds::of(pool_of(after), type));
        if (shape_.pool.has_members())
            bounds = {bounds.low, bounds.high, 0, first_pool_.size() + std::ssize(after_), {}};
        return bounds;
    }

    // Over the rules' own variables, each within the range that any subset can give it.
    void check_safety() {
        for (int slot = 0; slot < std::ssize(program_.state); ++slot) {
            if (slot == shape_.pool.variable()->slot) {
                estimator_.set_state(slot, pool_bounds());
            } else {
                const auto [gains, base] = gains_of(make(Op::State, kInt, {}, {}, slot));
                estimator_.set_state(slot, subset_sums(base, gains));
            }
        }
        estimator_.set_turn(Bounds::between(0, 1));
        const auto need_safe = [&](const std::vector<ExprPtr>& exprs) {
            for (const ExprPtr& expr : exprs) {
                if (!estimator_.estimate(expr)) throw Unproved{kMayFail};
            }
        };
        need_safe(shape_.evaluated_by_endings);
        for (const Candidate& candidate : candidates_) {
            focus(candidate, 0);
            need_safe(candidate.taking->move.evaluated);
        }
    }

    const Program& program_;
    const SubsetShape& shape_;
    const Position& start_;
    const Value& first_pool_;
    Evaluator evaluator_;
    Estimator estimator_;
    SubsetModel model_;
    std::vector<Candidate> candidates_;
    std::vector<Position> after_;                          // By element: the start with it taken.
    std::vector<std::pair<std::vector<i64>, i64>> gains_;  // By tally.
    std::vector<Digit> digits_;
    i64 codes_ = 1;
    i64 allowance_ = 0;
};

}  // namespace

u64 SubsetModel::taken(const Position& position) const {
    const Value& cells = position.state[pool.variable()->slot];
    u64 bits = 0;
    for (size_t index = 0; index < elements.size(); ++index) {
        const Element& element = elements[index];
        if (!element.moves.empty() && pool.cell(cells, element.name) != element.first_cell)
            bits |= u64{1} << index;
    }
    return bits;
}

SubsetModel find_subsets(const Program& program, const SubsetShape& shape,
                         const Constants& constants, const Position& start, Meter& meter) {
    try {
        return SubsetFinder(program, shape, constants, start, meter).run();
    } catch (const PlayError&) {
        throw Unproved{kMayFail};
    }
}

}  // namespace whowins::analysis
