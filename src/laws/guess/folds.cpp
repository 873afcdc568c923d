// The part of the grammar that turns a collection into a number: a fold (sum, xor, least, greatest)
// of a function of the elements, over all of them, every other one, or the gaps between them.
#include <fmt/core.h>

#include "laws/guess/features.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kMaxFoldModulus = 5;
constexpr i64 kMaxNamedModulus = 30;

class FoldMaker {
public:
    FoldMaker(const Table& table, const Variable& collection)
        : table_(table),
          type_(collection.type),
          whole_(Term::name(collection.name)),
          ordered_(type_ == kIntList ? whole_ : Term::call("sorted", {whole_})),
          element_(Term::name(table.element_name())) {}

    std::vector<Term> folds(int tier) {
        if (tier == 0) folds_.push_back(Term::call("len", {whole_}));
        if (type_ == kStr) {
            if (tier < 2) add_counts_of_texts(tier);
        } else if (tier == 0) {
            folds_.push_back(Term::call("sum", {whole_}));
            folds_.push_back(Term::pattern("max($0, default=0)", {whole_}, 3));
        } else if (tier == 1) {
            add_plain();
        } else if (tier == 2) {
            add_mapped();
            add_gaps();
        } else {
            add_columns_of_bits();
        }
        return std::move(folds_);
    }

private:
    void add_counts_of_texts(int tier) {
        for (const Value& value : table_.evidence().literals().texts) {
            const Term text = Term::pattern(show(value, kStr), {}, 1);
            if (value.size() == 1) {
                if (tier == 0) folds_.push_back(Term::call("count", {whole_, text}));
            } else if (tier == 1) {
                add_fold("sum", Term::binary(Form::In, element_, text), whole_);
                folds_.push_back(
                    Term::pattern(fmt::format("sum($0[{0}:{0} + {1}] == $1 for {0} in indices($0))",
                                              table_.index_name(), value.size()),
                                  {whole_, text}, 6));
            }
        }
    }

    void add_fold(const char* fold, const Term& function, const Term& source) {
        // The brackets of the call stand for those that a pattern would put around the function.
        const Term loop =
            Term::pattern(fmt::format("{} for {} in $0", function.text(), table_.element_name()),
                          {source}, function.cost() + source.cost());
        folds_.push_back(Term::call(fold, {loop}));
    }

    std::vector<Term> slices() const {
        std::vector<Term> made;
        for (const char* slice : {"[1::2]", "[::2]", "[::-2]", "[-2::-2]", "[1:]", "[:-1]"})
            made.push_back(
                Term::pattern(std::string("$0") + slice, {ordered_}, ordered_.cost() + 2));
        return made;
    }

    void add_plain() {
        folds_.push_back(Term::call("xor", {whole_}));
        folds_.push_back(Term::pattern("min($0, default=0)", {whole_}, 3));
        for (const Term& slice : slices()) {
            folds_.push_back(Term::call("xor", {slice}));
            folds_.push_back(Term::call("sum", {slice}));
        }
        for (const i64 number : {0, 1}) folds_.push_back(Term::call("count", {ordered_, number}));
        for (const char* end : {"$0[0]", "$0[-1]"})
            folds_.push_back(Term::pattern(end, {ordered_}, ordered_.cost() + 2));
    }

    // With remainders by small numbers, and by the params.
    std::vector<Term> moduli() const {
        std::vector<Term> made;
        for (i64 modulus = 2; modulus <= kMaxFoldModulus; ++modulus) made.emplace_back(modulus);
        for (const i64 number : table_.evidence().literals().numbers) {
            if (kMaxFoldModulus <= number && number < kMaxNamedModulus)
                made.emplace_back(number + 1);
        }
        for (const Variable& variable : table_.variables()) {
            if (variable.type == kInt && !variable.is_state())
                made.push_back(Term::name(variable.name) + 1);
        }
        return made;
    }

    // A pattern's text cannot be given other values, so params stay among its arguments.
    void add_remainders(const Term& modulus, const Term& source) {
        folds_.push_back(
            Term::pattern(fmt::format("xor({0} % $1 for {0} in $0)", table_.element_name()),
                          {source, modulus}, 3 + source.cost() + modulus.cost()));
    }

    void add_mapped() {
        const std::vector<Term> parts = slices();
        for (const Term& modulus : moduli()) {
            for (const Term& source : {whole_, parts[0], parts[1]}) add_remainders(modulus, source);
        }
        for (const Term& function : {element_ + 1, element_ - 1, element_ / 2, element_ % 2,
                                     less(element_, 2), Term::call("bit_length", {element_})}) {
            add_fold("xor", function, whole_);
            add_fold("sum", function, whole_);
        }
        const std::string& i = table_.index_name();
        for (const char* text : {"sum({0} * $0[{0}] for {0} in indices($0))",
                                 "xor({0} for {0} in indices($0) if $0[{0}] % 2 == 1)",
                                 "xor({0} + 1 for {0} in indices($0) if $0[{0}] % 2 == 1)"})
            folds_.push_back(Term::pattern(fmt::format(fmt::runtime(text), i), {ordered_}, 8));
        for (const char* text :
             {"len(set($0))", "count($0, min($0, default=0))", "count($0, max($0, default=0))"})
            folds_.push_back(Term::pattern(text, {ordered_}, 5));
    }

    // Between neighbours, paired off from the end. An odd one out is paired with a wall.
    void add_gaps() {
        for (const auto& [less, wall] : {std::pair("", 0), {" - 1", -1}, {" - 1", 0}}) {
            folds_.push_back(
                Term::pattern(fmt::format("xor($0[{0}] - ($0[{0} - 1] if {0} > 0 else {1}){2} "
                                          "for {0} in range(len($0) - 1, -1, -2))",
                                          table_.index_name(), wall, less),
                              {ordered_}, 10));
        }
    }

    // Xor adds each column of bits modulo 2. This counts the columns that another modulus leaves.
    void add_columns_of_bits() {
        for (const Term& modulus : moduli()) {
            folds_.push_back(
                Term::pattern(fmt::format("sum(sum({1} >> {0} & 1 for {1} in $0) % $1 "
                                          "for {0} in 0..bit_length(max($0, default=0)))",
                                          table_.index_name(), table_.element_name()),
                              {whole_, modulus}, 10 + modulus.cost()));
        }
    }

    const Table& table_;
    Type type_;
    Term whole_;
    Term ordered_;
    Term element_;
    std::vector<Term> folds_;
};

}  // namespace

std::vector<Term> folds_of(const Table& table, const Variable& collection, int tier) {
    return FoldMaker(table, collection).folds(tier);
}

}  // namespace whowins::laws
