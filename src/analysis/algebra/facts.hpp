// What is known at one point of the rules, whatever the free inputs are, and what follows from it.
//
// Facts are linear inequalities over atoms: variables, and operations that are not linear, of
// which a few properties are known. A claim is proved when Fourier-Motzkin elimination refutes its
// opposite. That is sound and far from complete; all that a missed proof costs is a plainer
// program.
#pragma once

#include <set>
#include <utility>
#include <vector>

#include "analysis/algebra/trees.hpp"

namespace whowins::analysis {

class Facts {
public:
    // Nothing is assumed about the `changing` locals. `effort` counts down, and at 0 proofs fail.
    Facts(std::set<int> changing, i64& effort) : changing_(std::move(changing)), effort_(&effort) {}

    // Forgets what is assumed during its life.
    class Scope {
    public:
        explicit Scope(Facts& facts);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        Facts& facts_;
        size_t rows_, values_, universals_;
    };

    // The effort that one question about the rules is usually given.
    static constexpr i64 kUsualEffort = 1'000'000;

    // What the `let` and `require` lines say of the constants or, `at_start`, of the state too.
    void assume_settings(const Program& rules, bool at_start);
    void assume(const ExprPtr& condition, bool holds = true);
    void assume_value(const ExprPtr& variable, const ExprPtr& value);
    void assume_element(const ExprPtr& element, const ExprPtr& collection);

    bool proves(const ExprPtr& condition, bool holds = true);
    bool at_most(const ExprPtr& a, const ExprPtr& b) { return proves(apply(Op::LessEqual, a, b)); }
    bool at_least(const ExprPtr& number, i64 least) { return at_most(make_int(least), number); }

    // Whether what has been assumed is proved to be impossible.
    bool is_absurd();

    // Whether the operation cannot overflow, given that its operands have not.
    bool fits(const ExprPtr& operation);
    // The least b up to 62 for which the number's size is at most 2^b.
    std::optional<int> bits_of(const ExprPtr& number);

    // The least number from 0 on that the number is proved not to exceed.
    std::optional<i64> most(const ExprPtr& number);

    bool is_steady(const Expr& expr) const;
    // What has been assumed: each is at least 0.
    const std::vector<Linear>& rows() const { return rows_; }

private:
    using Rows = std::vector<Linear>;
    // At least one of the two holds.
    using Fork = std::pair<Rows, Rows>;

    void add(const ExprPtr& low, const ExprPtr& high, i64 gap = 0);
    void assume_comparison(const Expr& comparison, bool holds);
    void assume_by_form(const ExprPtr& element, const ExprPtr& collection);
    void assume_listed(const ExprPtr& element, const Expr& collection);
    void describe_length(const ExprPtr& atom);
    bool proves_comparison(const Expr& comparison, bool holds);
    bool proves_gap(const ExprPtr& low, const ExprPtr& high, i64 gap);
    void describe(const ExprPtr& atom, std::vector<Fork>& forks);
    void describe_product(const ExprPtr& atom);
    void describe_with_signs(const ExprPtr& atom);
    Rows rows_if(const ExprPtr& condition, bool holds, const ExprPtr& atom, const ExprPtr& value);

    std::set<int> changing_;
    i64* effort_;
    int depth_ = 0;
    int nesting_ = 0;
    bool bounds_lengths_ = false;    // By what memory can hold.
    const Expr* fitting_ = nullptr;  // The operation that fits() is asking about.
    Rows rows_;
    std::vector<std::pair<ExprPtr, ExprPtr>> values_;  // Of variables that hold collections.
    std::vector<ExprPtr> universals_;                  // Each(collection, condition).
};

}  // namespace whowins::analysis
