#include "solve/tables/interval_recipes.hpp"

#include <algorithm>
#include <map>

#include "analysis/algebra/bounds.hpp"
#include "analysis/unproved.hpp"

namespace whowins::solve {
namespace {

// Every run begins at a multiple of this many cells, which keeps vectors of any cells aligned.
constexpr i64 kAlignment = 32;
constexpr u64 kLargeTables = u64{1} << 20;

i64 aligned(i64 cells) { return (cells + kAlignment - 1) / kAlignment * kAlignment; }

class RecipeWriter {
public:
    RecipeWriter(const IntervalModel& model, i64 width, Meter& meter)
        : model_(model),
          terms_(model.terms),
          width_(aligned(width)),
          meter_(meter),
          values_(terms_.size()),
          bounds_(terms_.size()),
          offsets_(terms_.size(), -1) {}

    Recipes run(Goal goal) {
        work_terms_out();
        recipes_.tables.resize(width_);
        i128 per_row = 0;
        i128 at_the_end = 1;
        for (const IntervalBand& band : model_.bands) {
            recipes_.of_band.push_back({recipe(band.moves[0]), recipe(band.moves[1])});
            for (const std::vector<IntervalMove>& moves : band.moves) {
                for (const IntervalMove& move : moves) {
                    const i128 gain = size_of(move.gain);
                    if (move.rows == 0) at_the_end = std::max(at_the_end, gain);
                    if (move.rows > 0)
                        per_row = std::max(per_row, (gain + move.rows - 1) / move.rows);
                }
            }
        }
        if (goal == Goal::Score)
            largest_ = std::max(largest_, per_row * model_.rows() + at_the_end);
        if (largest_ >= kMaxInt) throw Unproved{"a difference of scores may not fit in 64 bits"};
        recipes_.largest = static_cast<i64>(largest_);
        return std::move(recipes_);
    }

private:
    std::vector<bool> find_needed() const {
        std::vector<bool> needed(terms_.size());
        for (const IntervalBand& band : model_.bands) {
            for (const std::vector<IntervalMove>& moves : band.moves) {
                for (const IntervalMove& move : moves) {
                    needed[move.gain] = true;
                    if (move.condition != kNoTerm) needed[move.condition] = true;
                }
            }
        }
        for (int id = terms_.size(); id-- > 0;) {
            if (needed[id] && terms_[id].op != Op::Literal)
                needed[terms_[id].first] = needed[terms_[id].second] = true;
        }
        return needed;
    }

    // The bounds come from the values themselves, so they are closer than the terms' own.
    void work_terms_out() {
        const std::vector<bool> needed = find_needed();
        const u64 bytes =
            std::count(needed.begin(), needed.end(), true) * model_.rows() * 2 * sizeof(i64);
        if (bytes >= kLargeTables) meter_.budget().need_room(bytes);
        for (int id = 0; id < terms_.size(); ++id) {
            if (!needed[id]) continue;
            const RowTerm& term = terms_[id];
            if (term.axis == Axis::Mixed) {
                bounds_[id] =
                    bounds_of_operation(term.op, bounds_[term.first], bounds_[term.second])
                        .value_or(Bounds::between(term.low, term.high));
                continue;
            }
            std::vector<i64>& values = values_[id];
            values.resize(term.axis == Axis::None ? 1 : model_.rows());
            meter_.spend(std::ssize(values));
            for (i64 i = 0; i < std::ssize(values); ++i) {
                values[i] = term.op == Op::Literal
                                ? term.slope * i + term.constant
                                : terms_.value(term, value(term.first, i), value(term.second, i));
            }
            const auto [low, high] = std::minmax_element(values.begin(), values.end());
            bounds_[id] = Bounds::between(*low, *high);
        }
    }

    i64 value(int term, i64 at) const {
        return values_[term][terms_[term].axis == Axis::None ? 0 : at];
    }
    i128 size_of(int term) const {
        return std::max(-i128{bounds_[term].low}, i128{bounds_[term].high});
    }

    Operand table_of(int term) {
        const Axis axis = terms_[term].axis;
        if (offsets_[term] < 0) {
            const i64 count = axis == Axis::None ? width_ : model_.rows();
            offsets_[term] = static_cast<i64>(recipes_.tables.size());
            meter_.spend(count);
            recipes_.tables.resize(offsets_[term] + aligned(count));
            for (i64 i = 0; i < count; ++i) {
                recipes_.tables[offsets_[term] + i] =
                    value(term, axis == Axis::Back ? count - 1 - i : i);
            }
        }
        return {axis, offsets_[term]};
    }

    RowRecipe recipe(const std::vector<IntervalMove>& moves) {
        // The terms to calculate, which their numbers put in order, and where each goes.
        std::map<int, i64> scratch;
        std::vector<int> open;
        for (const IntervalMove& move : moves) {
            open.push_back(move.gain);
            if (move.condition != kNoTerm) open.push_back(move.condition);
        }
        while (!open.empty()) {
            meter_.spend();
            const int id = open.back();
            open.pop_back();
            largest_ = std::max(largest_, size_of(id));
            const RowTerm& term = terms_[id];
            if (term.axis != Axis::Mixed && term.axis != Axis::Row) continue;
            const bool is_new = scratch.try_emplace(id, std::ssize(scratch) * width_).second;
            if (is_new && term.axis == Axis::Mixed)
                open.insert(open.end(), {term.first, term.second});
        }
        recipes_.scratch_cells = std::max(recipes_.scratch_cells, std::ssize(scratch) * width_);

        const auto operand = [&](int term) {
            if (term == kNoTerm) return Operand{};
            const auto found = scratch.find(term);
            return found == scratch.end() ? table_of(term) : Operand{Axis::Mixed, found->second};
        };
        RowRecipe recipe;
        for (const auto& [id, offset] : scratch) {
            const RowTerm& term = terms_[id];
            recipe.calculations.push_back(
                term.axis == Axis::Row ? RowRecipe::Calculation{id, table_of(id), {}, offset}
                                       : RowRecipe::Calculation{id, operand(term.first),
                                                                operand(term.second), offset});
        }
        for (const IntervalMove& move : moves)
            recipe.options.push_back({move, operand(move.condition), operand(move.gain)});
        return recipe;
    }

    const IntervalModel& model_;
    const RowTerms& terms_;
    i64 width_;
    Meter& meter_;
    std::vector<std::vector<i64>> values_;
    std::vector<Bounds> bounds_;
    std::vector<i64> offsets_;
    i128 largest_ = 1;
    Recipes recipes_;
};

}  // namespace

Recipes make_recipes(const IntervalModel& model, Goal goal, i64 width, Meter& meter) {
    return RecipeWriter(model, width, meter).run(goal);
}

}  // namespace whowins::solve
