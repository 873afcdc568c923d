#include "laws/guess/cells.hpp"

#include <algorithm>

#include "laws/law/exact_formula.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kLargestModulus = 4;
constexpr size_t kMostCellSamples = 6000;
constexpr size_t kMostOptional = 40;
constexpr size_t kSamplesPerCell = 8;

// A term with a few values from 0 up, and its value at each sample.
struct Trait {
    ExprPtr term;
    std::vector<u8> values;
};

class CellGuess {
public:
    CellGuess(const Evidence& evidence, Meter& meter) : family_(evidence.family()), meter_(meter) {
        const std::vector<Sample>& all = evidence.samples();
        for (size_t i = 0; i < all.size(); i += all.size() / kMostCellSamples + 1)
            samples_.push_back(&all[i]);
        for (const i64 number : evidence.literals().numbers) {
            if (2 <= number && number <= kLargestModulus) moduli_.insert(number);
        }
    }

    ExprPtr run(const ExprPtr& law) {
        if (family_.rules().partizan) add(needed_, make(Op::Turn, kInt, {}));
        add_parts_of(law);
        for (const Variable& variable : family_.in_play()) {
            if (variable.input != nullptr) add_traits_of(variable);
        }
        if (optional_.size() > kMostOptional) optional_.resize(kMostOptional);
        // The turn and the law's own parts are tested first.
        for (const Trait& trait : needed_) chosen_.push_back(&trait);
        for (size_t more = 0; more <= 3; ++more) {
            if (ExprPtr tree = with_more(more, 0)) return tree;
        }
        return nullptr;
    }

private:
    void add(std::vector<Trait>& traits, const ExprPtr& term) {
        ExactFormula formula(family_.formula(term), meter_);
        Trait trait{term, {}};
        try {
            for (const Sample* sample : samples_)
                trait.values.push_back(static_cast<u8>(
                    formula.value(*sample->constants, sample->position).value_or(0)));
        } catch (const PlayError&) {
            return;
        }
        const auto is_it = [&](const Trait& known) { return known.values == trait.values; };
        if (std::ranges::none_of(needed_, is_it) && std::ranges::none_of(optional_, is_it))
            traits.push_back(std::move(trait));
    }
    static ExprPtr remainder(const ExprPtr& number, i64 modulus) {
        return apply(Op::Modulo, number, make_int(modulus));
    }

    void add_parts_of(const ExprPtr& law) {
        if (!is_on_numbers(law->op) || !law->arg(0).type.is_number()) {
            if (law->op == Op::Min || law->op == Op::Max) extremes_.push_back(law);
            if (law->type == kBool) add(needed_, law);
            if (law->type == kInt && law->op != Op::Literal) add_count(law);
            return;
        }
        if (law->op == Op::Modulo &&
            plain_number(law->arg(1)).value_or(kMaxInt) <= 2 * kLargestModulus) {
            add(needed_, law);
        } else if (is_comparison(*law) && law->arg(0).op != Op::Modulo) {
            add(needed_, law);
            for (const auto& [op, side] : {std::pair(Op::Equal, 0), {Op::Less, 0}, {Op::Less, 1}})
                add(optional_, apply(op, law->args[side], law->args[1 - side]));
        }
        for (const ExprPtr& arg : law->args) add_parts_of(arg);
    }

    void add_count(const ExprPtr& count) {
        for (const i64 modulus : {2, 4}) add(optional_, remainder(count, modulus));
        add(optional_, apply(Op::MinOfTwo, make(Op::Abs, kInt, {}, {count}), make_int(2)));
    }

    void add_traits_of(const Variable& variable) {
        const ExprPtr value = variable.expr();
        if (variable.type == kBool) add(needed_, value);
        if (variable.type == kInt) {
            for (const i64 modulus : moduli_) add(optional_, remainder(value, modulus));
            for (const Variable& list : family_.in_play()) add_pointer(value, list);
        }
        if (variable.type != kIntList && variable.type != kBag && variable.type != kStr) return;
        add_count(length_of(value));
        const ExprPtr each = spare_local(family_.rules(), 3);
        for (const i64 modulus : variable.type != kStr ? moduli_ : std::set<i64>()) {
            for (i64 rest = 0; rest < modulus; ++rest)
                add_count(fold_over(Op::Sum, each, value,
                                    apply(Op::Equal, remainder(each, modulus), make_int(rest))));
        }
    }

    // Whether the index points at an element that the law singles out.
    void add_pointer(const ExprPtr& index, const Variable& list) {
        for (const ExprPtr& extreme : list.type == kIntList ? extremes_ : std::vector<ExprPtr>()) {
            add(optional_, apply(Op::And, apply(Op::LessEqual, make_int(0), index),
                                 apply(Op::Equal, element_of(list.expr(), index), extreme)));
        }
    }

    // With so many more of the optional traits.
    ExprPtr with_more(size_t more, size_t first) {
        if (more == 0) return tree_if_decided();
        for (size_t i = first; i < optional_.size(); ++i) {
            chosen_.push_back(&optional_[i]);
            if (ExprPtr tree = with_more(more - 1, i + 1)) return tree;
            chosen_.pop_back();
        }
        return nullptr;
    }

    ExprPtr tree_if_decided() {
        std::map<u64, size_t> cells;
        for (size_t i = 0; i < samples_.size(); ++i) {
            meter_.spend();
            u64 cell = 0;
            for (const Trait* trait : chosen_) cell = cell * 11 + trait->values[i];
            if (samples_[cells.try_emplace(cell, i).first->second]->value != samples_[i]->value)
                return nullptr;
        }
        if (cells.size() * kSamplesPerCell > samples_.size()) return nullptr;
        std::vector<size_t> rows;
        rows.reserve(cells.size());
        for (const auto& [cell, row] : cells) rows.push_back(row);
        return tree_of(chosen_, rows);
    }

    ExprPtr tree_of(std::span<const Trait* const> traits, const std::vector<size_t>& rows) const {
        const i64 value = samples_[rows[0]]->value;
        if (std::ranges::all_of(rows, [&](size_t row) { return samples_[row]->value == value; }))
            return truth(value != 0);
        std::map<i64, std::vector<size_t>> cases;
        for (const size_t row : rows) cases[traits[0]->values[row]].push_back(row);
        ExprPtr tree;
        for (const auto& [trait, own] : cases) {
            const ExprPtr branch = tree_of(traits.subspan(1), own);
            const ExprPtr& term = traits[0]->term;
            const ExprPtr test =
                term->type == kBool ? term : apply(Op::Equal, term, make_int(trait));
            tree = !tree || same(*tree, *branch) ? branch : tidy_choice(test, branch, tree);
        }
        return tree;
    }

    const Family& family_;
    Meter& meter_;
    std::vector<const Sample*> samples_;
    std::set<i64> moduli_;
    std::vector<ExprPtr> extremes_;
    std::vector<Trait> needed_;
    std::vector<Trait> optional_;
    std::vector<const Trait*> chosen_;
};

}  // namespace

ExprPtr guess_by_cells(const Evidence& evidence, const ExprPtr& at_starts, Meter& meter) {
    return evidence.is_of_numbers() ? nullptr : CellGuess(evidence, meter).run(at_starts);
}

}  // namespace whowins::laws
