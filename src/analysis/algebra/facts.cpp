#include "analysis/algebra/facts.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <ranges>

#include "analysis/algebra/elimination.hpp"
#include "analysis/algebra/folding.hpp"
#include "analysis/unproved.hpp"
#include "rules/lang/expression_checker.hpp"

namespace whowins::analysis {
namespace {

// Describing an atom may take proofs of its own, down to this depth.
constexpr int kMaxProofDepth = 3;
constexpr size_t kMaxAtoms = 24;
constexpr size_t kMaxForks = 4;
constexpr size_t kMaxListed = 6;
// What is said of the elements of one collection may speak of those of another, this many times.
constexpr int kMaxNesting = 6;
constexpr i64 kMaxFactSize = 200;

constexpr int kMostBits = 62;
constexpr i64 kLongestList = i64{1} << 40;
constexpr int kRoomForIndices = 8;

// Stands for the greatest int. As a number it would leave no room to calculate with.
ExprPtr greatest_int() { return make(Op::Constant, kInt, {}, {}, -2); }

bool bears_on(const Linear& row, const Expr& atom) {
    return std::any_of(row.terms.begin(), row.terms.end(), [&](const Linear::Addend& term) {
        const Expr& own = *term.atom;
        const bool is_extreme = own.op == Op::MinOfTwo || own.op == Op::MaxOfTwo;
        return same(own, atom) || (is_extreme && is_variable(atom) && mentions(own, atom));
    });
}

bool is_refuted_in_all_cases(
    const std::vector<Linear>& rows,
    std::span<const std::pair<std::vector<Linear>, std::vector<Linear>>> forks, i64& effort) {
    if (is_contradictory(rows, effort)) return true;
    if (forks.empty()) return false;
    for (const std::vector<Linear>* side : {&forks[0].first, &forks[0].second}) {
        std::vector<Linear> more = rows;
        more.insert(more.end(), side->begin(), side->end());
        if (!is_refuted_in_all_cases(more, forks.subspan(1), effort)) return false;
    }
    return true;
}

}  // namespace

Facts::Scope::Scope(Facts& facts)
    : facts_(facts),
      rows_(facts.rows_.size()),
      values_(facts.values_.size()),
      universals_(facts.universals_.size()) {}

Facts::Scope::~Scope() {
    facts_.rows_.resize(rows_);
    facts_.values_.resize(values_);
    facts_.universals_.resize(universals_);
}

bool Facts::is_steady(const Expr& expr) const {
    return std::none_of(expr.locals.begin(), expr.locals.end(),
                        [&](int local) { return changing_.contains(local); });
}

// low + gap <= high.
void Facts::add(const ExprPtr& low, const ExprPtr& high, i64 gap) {
    // Within a proof nothing is assigned, so there a changing local has one value too.
    if (depth_ == 0 && !(is_steady(*low) && is_steady(*high))) return;
    if (low->size + high->size > kMaxFactSize) return;
    try {
        rows_.push_back(linear(high).plus(linear(low), -1).plus({{}, gap}, -1));
    } catch (const Unproved&) {
        return;
    }
}

void Facts::assume_settings(const Program& rules, bool at_start) {
    for (const Setting& setting : rules.settings) {
        if (setting.kind == Setting::Kind::Input) continue;
        for (const ExprPtr& value :
             setting.target ? std::vector{setting.value} : operands(setting.value, Op::And)) {
            if (!at_start &&
                (value->reads_state || (setting.target && setting.target->reads_state)))
                continue;
            if (setting.target) assume_value(setting.target, value);
            if (!setting.target) assume(value);
        }
    }
}

void Facts::assume(const ExprPtr& condition, bool holds) {
    const std::vector<ExprPtr>& args = condition->args;
    if (condition->op == Op::Not) {
        assume(args[0], !holds);
    } else if (condition->op == (holds ? Op::And : Op::Or)) {
        assume(args[0], holds);
        assume(args[1], holds);
    } else if (is_comparison(*condition) && args[0]->type.is_number()) {
        assume_comparison(*condition, holds);
    } else if (holds && condition->op == Op::Contains) {
        assume_element(args[1], args[0]);
    } else if (holds && condition->op == Op::Equal) {
        // All that is ever asked of such a value is its length, and what its elements are like.
        for (const size_t side : {0, 1}) {
            const ExprPtr& whole = args[side]->op == Op::Sorted ? args[side]->args[0] : args[side];
            if (is_variable(*whole) && args[1 - side]->op == Op::Range)
                assume_value(whole, args[1 - side]);
        }
    } else if (holds && condition->op == Op::All && is_steady(*condition) &&
               args[0]->op == Op::Each && args[0]->arg(1).op != Op::When &&
               args[0]->type == kBool) {
        for (const ExprPtr& part : operands(in_any_form(args[0]->args[0]), Op::Concat))
            universals_.push_back(with_args(*args[0], {in_any_form(part), args[0]->args[1]}));
    }
}

void Facts::assume_comparison(const Expr& comparison, bool holds) {
    const ExprPtr& a = comparison.args[0];
    const ExprPtr& b = comparison.args[1];
    if (comparison.op == Op::Less || comparison.op == Op::LessEqual) {
        const i64 gap = (comparison.op == Op::Less) == holds ? 1 : 0;
        add(holds ? a : b, holds ? b : a, gap);
    } else if ((comparison.op == Op::Equal) == holds) {
        add(a, b);
        add(b, a);
    } else if (proves_gap(a, b, 0)) {
        add(a, b, 1);
    } else if (proves_gap(b, a, 0)) {
        add(b, a, 1);
    }
}

void Facts::assume_value(const ExprPtr& variable, const ExprPtr& value) {
    if (variable->type.is_number()) {
        add(variable, value);
        add(value, variable);
    } else if (is_steady(*variable) && is_steady(*value)) {
        values_.emplace_back(variable, value);
    }
}

void Facts::assume_element(const ExprPtr& element, const ExprPtr& collection) {
    if (collection->type.is_tuple() || nesting_ == kMaxNesting) return;
    ++nesting_;
    assume_by_form(element, collection);
    for (const auto& [variable, value] : std::vector(values_)) {
        if (same(*variable, *collection)) assume_element(element, value);
    }
    for (const ExprPtr& each : std::vector(universals_)) {
        if (!same(each->arg(0), *collection)) continue;
        const ExprPtr claim = substituted(each->args[1], *variable_of(*each), element);
        assume(claim->op == Op::Each ? make(Op::All, kBool, {}, {claim}) : claim);
    }
    --nesting_;
}

void Facts::assume_by_form(const ExprPtr& element, const ExprPtr& collection) {
    const std::vector<ExprPtr>& args = collection->args;
    const auto between = [&](const ExprPtr& low, const ExprPtr& high) {
        for (const ExprPtr& least : operands(low, Op::MaxOfTwo)) add(least, element);
        for (const ExprPtr& most : operands(high, Op::MinOfTwo)) add(element, most);
    };
    switch (collection->op) {
        case Op::Range:
        case Op::DivisorWalk:
        case Op::MultipleWalk: return between(args[0], args[1]);
        case Op::Stride:
            if (at_least(args[2], 1)) between(args[0], shifted(args[1], -1));
            if (at_most(args[2], make_int(-1))) between(shifted(args[1], 1), args[0]);
            return;
        case Op::Divisors: return between(make_int(1), args[0]);
        case Op::Primes: return between(make_int(2), args[0]);
        case Op::Digits: add(element, args[0]); return between(make_int(0), make_int(9));
        case Op::Sorted:
        case Op::Reversed:
        case Op::ToList:
        case Op::ToSet:
        case Op::Slice:
        case Op::Repeat:
        case Op::Difference:
        case Op::Intersection: return assume_element(element, args[0]);
        case Op::Index: return assume_element(collection, args[0]);
        case Op::Literal:
        case Op::ListOf:
        case Op::SetOf: return assume_listed(element, *collection);
        default: return;
    }
}

void Facts::assume_listed(const ExprPtr& element, const Expr& collection) {
    *effort_ -= collection.value.size();
    if (*effort_ < 0 || collection.type == kStr) return;
    if (const std::span<const i64> numbers = collection.value.numbers(); !numbers.empty()) {
        const auto [low, high] = std::ranges::minmax(numbers);
        add(make_int(low), element);
        return add(element, make_int(high));
    }
    const std::vector<ExprPtr> items =
        collection.op == Op::Literal ? items_of(collection, kMaxInt).value() : collection.args;
    if (items.empty() || collection.args.size() > kMaxListed) return;
    if (element->type.is_number()) {
        ExprPtr low = items[0];
        ExprPtr high = items[0];
        for (const ExprPtr& item : std::span(items).subspan(1)) {
            low = apply(Op::MinOfTwo, low, item);
            high = apply(Op::MaxOfTwo, high, item);
        }
        // That spares a proof the cases of which item is the least.
        if (std::ranges::all_of(items, [&](const ExprPtr& item) { return at_least(item, 1); }))
            add(make_int(1), element);
        add(low, element);
        return add(element, high);
    }
    // The same holds for each part of a tuple, and for the length of anything else.
    const auto assume_for = [&](FunctionRef<ExprPtr(const ExprPtr&)> part_of) {
        std::vector<ExprPtr> parts;
        parts.reserve(items.size());
        for (const ExprPtr& item : items) parts.push_back(folded(part_of(item)));
        if (parts[0]->type.is_number())
            assume_listed(part_of(element), *gather(Op::ListOf, kIntList, {}, std::move(parts)));
    };
    if (!element->type.is_tuple()) return assume_for(&length_of);
    for (i64 field = 0; field < std::ssize(element->type.fields()); ++field)
        assume_for([&](const ExprPtr& tuple) { return field_of(tuple, field, {}); });
}

bool Facts::proves(const ExprPtr& condition, bool holds) {
    const std::vector<ExprPtr>& args = condition->args;
    switch (condition->op) {
        case Op::Literal: return (condition->number() != 0) == holds;
        case Op::Not: return proves(args[0], !holds);
        case Op::And:
        case Op::Or:
            return (condition->op == Op::And) == holds
                       ? proves(args[0], holds) && proves(args[1], holds)
                       : proves(args[0], holds) || proves(args[1], holds);
        default:
            return is_comparison(*condition) && args[0]->type.is_number() &&
                   proves_comparison(*condition, holds);
    }
}

bool Facts::proves_comparison(const Expr& comparison, bool holds) {
    const ExprPtr& a = comparison.args[0];
    const ExprPtr& b = comparison.args[1];
    if (comparison.op == Op::Less || comparison.op == Op::LessEqual) {
        const i64 gap = (comparison.op == Op::Less) == holds ? 1 : 0;
        return proves_gap(holds ? a : b, holds ? b : a, gap);
    }
    if ((comparison.op == Op::Equal) == holds) return proves_gap(a, b, 0) && proves_gap(b, a, 0);
    return proves_gap(a, b, 1) || proves_gap(b, a, 1);
}

bool Facts::is_absurd() {
    return std::ranges::any_of(std::vector(rows_), [&](const Linear& row) {
        return proves_gap(written(row), make_int(0), 1);
    });
}

std::optional<int> Facts::bits_of(const ExprPtr& number) {
    const auto is_within = [&](int bits) {
        return at_most(number, make_int(i64{1} << bits)) && at_least(number, -(i64{1} << bits));
    };
    if (!is_within(kMostBits)) return {};
    return *std::ranges::partition_point(std::views::iota(0, kMostBits + 1),
                                         std::not_fn(is_within));
}

std::optional<i64> Facts::most(const ExprPtr& number) {
    const auto is_bound = [&](i64 bound) { return at_most(number, make_int(bound)); };
    if (!is_bound(i64{1} << kMostBits)) return {};
    i64 high = 1;
    while (high < i64{1} << kMostBits && !is_bound(high)) high *= 4;
    for (i64 low = 0; low < high;) {
        const i64 middle = low + (high - low) / 2;
        if (is_bound(middle)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return high;
}

bool Facts::fits(const ExprPtr& operation) {
    const std::vector<ExprPtr>& args = operation->args;
    if (operation->op == Op::Abs) return fits(make(Op::Negate, kInt, {}, args));
    if (operation->op == Op::ShiftLeft) {
        const std::optional<int> bits = bits_of(args[0]);
        return bits && at_most(args[1], make_int(kMostBits - *bits));
    }
    // Most numbers are indices, which stay far from the ends of an int.
    bounds_lengths_ = true;
    const bool is_index = at_most(operation, make_int(kLongestList << kRoomForIndices)) &&
                          at_least(operation, -(kLongestList << kRoomForIndices));
    bounds_lengths_ = false;
    if (is_index) return true;
    {
        const Scope scope(*this);
        const ExprPtr most = greatest_int();
        add(make_int(i64{1} << kMostBits), most);
        fitting_ = operation.get();
        const bool is_proved = at_most(operation, most) &&
                               at_most(make(Op::Negate, kInt, {}, {shifted(most, 1)}), operation);
        fitting_ = nullptr;
        if (is_proved) return true;
    }
    if (operation->op != Op::Multiply) return false;
    const std::optional<int> bits = bits_of(args[0]);
    return bits && *bits + bits_of(args[1]).value_or(kMostBits + 1) <= kMostBits;
}

// Gathers the rows that are linked to the claim by shared atoms, with what those atoms are like.
bool Facts::proves_gap(const ExprPtr& low, const ExprPtr& high, i64 gap) {
    if (low->op == Op::Literal && high->op == Op::Literal)
        return i128{low->number()} + gap <= high->number();
    if (depth_ == kMaxProofDepth || *effort_ <= 0) return false;
    const Scope scope(*this);
    ++depth_;
    const size_t known = rows_.size();
    add(high, low, 1 - gap);
    Rows linked(rows_.begin() + known, rows_.end());
    rows_.resize(known);

    std::deque<ExprPtr> atoms;
    const auto note_atoms = [&](const Rows& rows) {
        for (const Linear& row : rows) {
            for (const Linear::Addend& term : row.terms) {
                const auto is_it = [&](const ExprPtr& atom) { return same(*atom, *term.atom); };
                if (std::none_of(atoms.begin(), atoms.end(), is_it)) atoms.push_back(term.atom);
            }
        }
    };
    note_atoms(linked);
    std::vector<Fork> forks;
    std::vector<bool> taken;
    for (size_t next = 0; next < atoms.size() && next < kMaxAtoms; ++next) {
        const ExprPtr& atom = atoms[next];
        describe(atom, forks);
        taken.resize(rows_.size());
        *effort_ -= std::ssize(rows_);
        for (size_t i = 0; i < rows_.size(); ++i) {
            if (taken[i] || !bears_on(rows_[i], *atom)) continue;
            taken[i] = true;
            note_atoms({linked.emplace_back(rows_[i])});
        }
        if (!forks.empty()) {
            note_atoms(forks.back().first);
            note_atoms(forks.back().second);
        }
    }
    --depth_;
    forks.resize(std::min(forks.size(), kMaxForks));
    return is_refuted_in_all_cases(linked, forks, *effort_);
}

Facts::Rows Facts::rows_if(const ExprPtr& condition, bool holds, const ExprPtr& atom,
                           const ExprPtr& value) {
    const Scope scope(*this);
    const size_t known = rows_.size();
    assume(condition, holds);
    assume_value(atom, value);
    return {rows_.begin() + known, rows_.end()};
}

void Facts::describe(const ExprPtr& atom, std::vector<Fork>& forks) {
    const std::vector<ExprPtr>& args = atom->args;
    const ExprPtr zero = make_int(0);
    const auto fork = [&](const ExprPtr& test, const ExprPtr& then, const ExprPtr& otherwise) {
        forks.emplace_back(rows_if(test, true, atom, then), rows_if(test, false, atom, otherwise));
    };
    if (atom->type == kBool || atom->op == Op::Turn) {
        add(zero, atom);
        return add(atom, make_int(1));
    }
    if (fitting_ != nullptr && depth_ == 1 && !same(*atom, *fitting_) &&
        !same(*atom, *greatest_int())) {
        add(atom, atom->op == Op::Length || atom->op == Op::Count ? make_int(kLongestList)
                                                                  : greatest_int());
        add(make(Op::Negate, kInt, {}, {greatest_int()}), atom, -1);
    }
    switch (atom->op) {
        case Op::MinOfTwo:
            for (const ExprPtr& arg : args) add(atom, arg);
            return fork(apply(Op::LessEqual, args[0], args[1]), args[0], args[1]);
        case Op::MaxOfTwo:
            for (const ExprPtr& arg : args) add(arg, atom);
            return fork(apply(Op::LessEqual, args[0], args[1]), args[1], args[0]);
        case Op::Choose: return fork(args[0], args[1], args[2]);
        case Op::Abs: add(args[0], atom); return add(zero, atom);
        case Op::Length:
            describe_length(atom);
            if (bounds_lengths_ && !is_progression(*args[0])) add(atom, make_int(kLongestList));
            return add(zero, atom);
        case Op::Count:
        case Op::Gcd: return add(zero, atom);
        case Op::Popcount:
        case Op::BitLength: add(atom, make_int(64)); return add(zero, atom);
        case Op::Index:
            if (args[0]->op == Op::Index && args[0]->type.is_tuple())
                assume_element(args[0], args[0]->args[0]);
            return assume_element(atom, args[0]);
        case Op::Min:
        case Op::Max:
            if (args.size() == 1 && args[0]->arg(1).op == Op::Local &&
                args[0]->arg(1).slot == args[0]->slot)
                assume_element(atom, args[0]->args[0]);
            return;
        case Op::Sum:
            // A count of the elements that pass a test.
            if (args[0]->type == kBool) add(zero, atom);
            if (args[0]->arg(1).type == kBool && args[0]->arg(1).op != Op::Each &&
                args[0]->arg(1).op != Op::When)
                add(atom, length_of(args[0]->args[0]));
            return;
        case Op::Multiply: return describe_product(atom);
        default: return describe_with_signs(atom);
    }
}

void Facts::describe_length(const ExprPtr& atom) {
    const ExprPtr& whole = atom->args[0];
    const std::vector<ExprPtr>& args = whole->args;
    const auto at_least_0 = [](const ExprPtr& number) {
        return apply(Op::MaxOfTwo, number, make_int(0));
    };
    for (const auto& [variable, value] : std::vector(values_)) {
        if (same(*variable, *whole)) assume_value(atom, length_of(value));
    }
    switch (whole->op) {
        case Op::Index: return assume_element(whole, args[0]);
        case Op::ListOf: return assume_value(atom, make_int(std::ssize(args)));
        case Op::SetOf: return add(atom, make_int(std::ssize(args)));
        case Op::Sized: return assume_value(atom, args[1]);
        case Op::Sorted:
        case Op::Reversed:
        case Op::ToList:
        case Op::Store: return assume_value(atom, length_of(args[0]));
        case Op::Concat:
            return assume_value(atom, apply(Op::Add, length_of(args[0]), length_of(args[1])));
        case Op::Range:
            return assume_value(atom,
                                at_least_0(shifted(apply(Op::Subtract, args[1], args[0]), 1)));
        case Op::Repeat:
            if (const auto items = items_of(*args[0], 1); items && !items->empty())
                assume_value(atom, at_least_0(args[1]));
            return;
        case Op::ToSet:
            if (args[0]->op == Op::Range) return assume_value(atom, length_of(args[0]));
            [[fallthrough]];
        case Op::Slice:
        case Op::Difference:
        case Op::Intersection: return add(atom, length_of(args[0]));
        case Op::Collect: {
            const Expr& rest = args[0]->arg(1);
            const ExprPtr walked = length_of(args[0]->args[0]);
            if (!is_of_kind(rest.op, Operator::Kind::Clause)) return assume_value(atom, walked);
            if (rest.op == Op::When && !is_of_kind(rest.arg(1).op, Operator::Kind::Clause))
                add(atom, walked);
            return;
        }
        default: return;
    }
}

void Facts::describe_product(const ExprPtr& atom) {
    const ExprPtr a = atom->args[0];
    const ExprPtr b = atom->args[1];
    if (same(*a, *b)) {
        add(make_int(0), atom);
        add(a, atom);
        // What is at most isqrt(x), and not negative, has a square of at most x.
        std::vector<ExprPtr> roots = {a};
        for (const Linear& row : rows_) {
            for (const Linear::Addend& term : row.terms) roots.push_back(term.atom);
        }
        for (const ExprPtr& root : roots) {
            if (root->op == Op::Isqrt && at_least(a, 0) && at_most(a, root))
                return add(atom, root->args[0]);
        }
    } else if (at_least(a, 0) && at_least(b, 0)) {
        add(make_int(0), atom);
        if (at_least(a, 1)) add(b, atom);
        if (at_least(b, 1)) add(a, atom);
    }
}

void Facts::describe_with_signs(const ExprPtr& atom) {
    const std::vector<ExprPtr>& args = atom->args;
    const ExprPtr zero = make_int(0);
    const auto up_to = [&](const ExprPtr& high) {
        add(zero, atom);
        add(atom, high);
    };
    switch (atom->op) {
        case Op::Isqrt:
            add(zero, atom);
            if (at_least(args[0], 0)) add(atom, args[0]);
            if (at_least(args[0], 1)) add(zero, atom, 1);
            return;
        case Op::Divide:
            if (args[1]->op == Op::Literal && args[1]->number() > 0) {
                const ExprPtr multiple = apply(Op::Multiply, args[1], atom);
                add(multiple, args[0]);
                add(args[0], multiple, 1 - args[1]->number());
            } else if (at_least(args[0], 0) && at_least(args[1], 1)) {
                up_to(args[0]);
            }
            return;
        case Op::Modulo:
            if (!at_least(args[1], 1)) return;
            up_to(shifted(args[1], -1));
            if (at_least(args[0], 0)) add(atom, args[0]);
            return;
        case Op::Power:
            if (at_least(args[0], 1)) add(zero, atom, 1);
            return;
        case Op::ShiftLeft:
            if (at_least(args[0], 0)) add(args[0], atom);
            return;
        case Op::ShiftRight:
            if (at_least(args[0], 0)) up_to(args[0]);
            return;
        case Op::BitAnd:
            for (const ExprPtr& arg : args) {
                if (at_least(arg, 0)) up_to(arg);
            }
            return;
        case Op::BitOr:
        case Op::BitXor:
            if (at_least(args[0], 0) && at_least(args[1], 0)) add(zero, atom);
            return;
        default: return;
    }
}

}  // namespace whowins::analysis
