// An int is a `long long`, a list and a bag are vectors, and a set is a std::set. An element of a
// str is a char for as long as it is only compared or stored. A comprehension becomes a standard
// algorithm if one fits. Otherwise it is a lambda with loops, defined on the lines before its use.
#pragma once

#include "tools/emit/code/writer.hpp"

namespace whowins::tools::emit {

class CppWriter final : public Writer {
public:
    CppWriter(Script& script, CppStyle style);

    using Writer::assign;
    using Writer::text;

    std::string text(const ExprPtr& expr, const Type& wanted) override {
        return fitted(expr, wanted).text;
    }
    std::string quoted(std::string_view utf8) const override;
    std::string type_name(const Type& type) const override;

    void each(const ExprPtr& variable, const ExprPtr& source, Fill body) override;
    void declare(const ExprPtr& variable, const ExprPtr& value) override;
    void assign(const Statement& assignment) override;
    void function(const std::string& name, const std::string& leading,
                  const std::vector<ExprPtr>& parameters, const std::string& returned,
                  Fill body) override;
    void watch_loops(bool watches) override {
        is_watched_ = watches && variant().tags.contains("hosted");
    }

private:
    // In cpp_writer.cpp: types, literals and statements.
    std::string integer() const { return is_wide_ ? "__int128" : "long long"; }
    Piece literal(const Value& value, const Type& type, bool names_type) const;
    void count_through(const ExprPtr& variable, const ExprPtr& first, const ExprPtr& end,
                       const ExprPtr& step, const Expr& source, Fill body);
    bool is_lasting(const Expr& source) const;
    bool updates_in_place(const std::string& place, const Expr& value);

    // In cpp_folds.cpp.
    Piece fold(const Expr& expr, const Type& type);
    bool may_use_algorithm(const Expr& fold) const;
    Piece by_algorithm(const Expr& fold);
    // Declares the variable, and gathers the elements of a Sum, a Xor or a Collect in it.
    void gather_into(const std::string& name, const Expr& fold, const Type& type);
    Piece on_graph(const Expr& expr);

    // In cpp_expressions.cpp.
    Piece unchecked_piece(const ExprPtr& expr) override;
    bool may_overflow(const Expr& expr) const { return !is_wide_ && (expr.checks & kFits) != 0; }
    Piece fitted(const ExprPtr& expr, const Type& wanted);
    Piece full_width(const ExprPtr& number);
    bool is_character(const Expr& expr) const;
    Piece character(const ExprPtr& expr);
    Piece call(const std::string& name, const std::vector<ExprPtr>& args);
    Piece call_on(const std::string& name, const Expr& expr, const Type& type);
    Piece arithmetic(const Expr& expr, const std::string& symbol);
    Piece comparison(const Expr& expr, bool is_negated);
    Piece negation(const ExprPtr& inner);
    Piece calculation(const ExprPtr& expr);
    Piece element(const ExprPtr& expr);
    Piece search(const Expr& expr, bool is_negated);
    Piece slice(const Expr& expr);
    Piece display(const Expr& expr);
    Piece subsets(const Expr& expr);
    Piece on_collections(const ExprPtr& expr);

    bool is_wide_;
    bool is_unicode_;
    bool is_watched_;
    std::set<int> characters_;  // The locals that walk a str.
};

}  // namespace whowins::tools::emit
