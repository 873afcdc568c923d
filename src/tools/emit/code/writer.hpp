// Writes trees and statements as code. What C++ and Python have in common is here.
#pragma once

#include <memory>

#include "analysis/moves/script.hpp"
#include "tools/emit/code/library.hpp"
#include "tools/emit/code/names.hpp"
#include "tools/emit/code/page.hpp"

namespace whowins::tools::emit {

// How tightly the outermost operator of an expression binds.
enum class Level : u8 { Choice, Or, And, Not, Compare, Bits, Sum, Product, Unary, Power, Atom };

struct Piece {
    std::string text;
    Level level = Level::Atom;
    bool is_narrow = false;  // In C++, a number of fewer bits than arithmetic needs.

    // In brackets unless it binds at least this tightly.
    std::string within(Level least) const { return level < least ? "(" + text + ")" : text; }
};

using Fill = FunctionRef<void()>;

class Writer {
public:
    Writer(Language language, Script& script)
        : language_(language), script_(script), page_(language), names_(language) {}
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    virtual ~Writer() = default;

    Language language() const { return language_; }
    bool is_cpp() const { return language_ == Language::Cpp; }
    std::string either(std::string cpp, std::string python) const {
        return is_cpp() ? std::move(cpp) : std::move(python);
    }
    Script& script() { return script_; }
    Page& page() { return page_; }
    Names& names() { return names_; }
    Variant& variant() { return variant_; }

    // Names the variable, to the end of the open block.
    std::string bind(const ExprPtr& variable, bool may_hide = false);
    void bind_to(const ExprPtr& variable, Piece piece) {
        bound_[key_of(*variable)] = std::move(piece);
    }
    // A tree that is written as this code.
    ExprPtr verbatim(const std::string& code, const Type& type, bool is_narrow = false);

    // These may add lines that the expression needs, so its own line has to come next.
    Piece piece(const ExprPtr& expr);
    // As a value to keep, of a type that its own fits.
    virtual std::string text(const ExprPtr& expr, const Type& wanted) = 0;
    std::string text(const ExprPtr& expr) { return text(expr, expr->type); }
    virtual std::string quoted(std::string_view utf8) const = 0;
    // Adds the lines that end the program, with a message, unless the condition holds.
    void insist_on(const ExprPtr& condition, const std::string& message);
    // The name of a variable of this C++ type that has been set to that code.
    std::string let(const std::string& wanted, const std::string& type, const std::string& code);
    // In a program that whowins runs itself, the loops that follow let it stop them.
    virtual void watch_loops(bool /*watches*/) {}
    // Empty in Python.
    virtual std::string type_name(const Type& type) const = 0;

    void line(std::string code) { page_.add(Page::Kind::Statement, std::move(code)); }
    void comment(std::string words) { page_.add(Page::Kind::Comment, std::move(words)); }
    void set(const std::string& name, const std::string& code) { line(name + " = " + code); }
    void blank() { page_.add(Page::Kind::Blank); }
    void block(Page::Kind kind, FunctionRef<std::string()> head, Fill fill);
    void when(const ExprPtr& condition, Fill then);
    void otherwise(Fill fill) {
        block(Page::Kind::Else, [] { return "else"; }, fill);
    }
    virtual void each(const ExprPtr& variable, const ExprPtr& source, Fill body) = 0;
    virtual void declare(const ExprPtr& variable, const ExprPtr& value) = 0;
    virtual void assign(const Statement& assignment) = 0;
    void assign(const ExprPtr& variable, const ExprPtr& value) {
        assign(statement_of(Statement::Kind::Assign, value, variable));
    }
    // `leading` is code for parameters before the others. `returned` is a C++ type.
    virtual void function(const std::string& name, const std::string& leading,
                          const std::vector<ExprPtr>& parameters, const std::string& returned,
                          Fill body) = 0;

    // One that cannot end a move: Let, Assign, If, For, or the Return of a def.
    void statement(const Statement& statement);
    void statements(const Block& block);
    // Writes the defs that the expression calls, unless they have been written.
    void define_defs_of(const Expr& expr);

protected:
    // Without the tests of the value itself.
    virtual Piece unchecked_piece(const ExprPtr& expr) = 0;
    bool is_changing(const Expr& variable) const {
        return variable.op == Op::Local && changing_.contains(variable.slot);
    }
    const Piece& bound(const Expr& variable) const { return bound_.at(key_of(variable)); }
    // A comparison, or the Not of one, the way round that the rules have it.
    struct Comparison {
        ExprPtr left;
        std::string symbol;
        ExprPtr right;
    };
    Comparison comparison_of(const Expr& expr, bool is_negated) const;
    // The symbol and the level of an infix operator, as in the rules.
    static std::string symbol_of(Op op) { return std::string(operator_of(op).spelling); }
    static Level level_of(Op op);
    // Whether both languages have it, as in `x += 1`, and with the meaning that the rules give it.
    static bool has_compound_form(Op op) {
        return op == Op::Add || op == Op::Subtract || op == Op::Multiply || op == Op::BitAnd ||
               op == Op::BitOr || op == Op::BitXor;
    }
    static Piece infix(const Piece& left, const std::string& symbol, const Piece& right,
                       Level level);
    // A walk that is not known to need only divisors, as its whole range.
    ExprPtr as_range_if_walk(const ExprPtr& source) const;
    // How to test whether one cell leads to another, as a Link.
    ExprPtr as_link(const ExprPtr& links);
    // The list of the cells that a Link leads to from its first local, if it is known as one; or
    // null.
    ExprPtr neighbours_by(const Expr& link) const;
    // Writes the clauses of a comprehension as loops and tests, and visits its element inside them.
    void run_loop(const ExprPtr& clause, FunctionRef<void(const ExprPtr&)> visit);

private:
    Language language_;
    Script& script_;
    Page page_;
    Names names_;
    Variant variant_;
    std::set<int> changing_ = script_.changing();
    std::map<VariableKey, Piece> bound_;
    std::vector<int> defined_;  // The defs that can be called here.
    Type returned_;             // Of the def that is being written.
};

struct CppStyle {
    bool is_wide = false;     // It calculates in 128 bits.
    bool is_unicode = false;  // Strs are of code points, even if no literal needs that.
    bool is_hosted = false;   // whowins runs the program itself.
};
std::unique_ptr<Writer> cpp_writer(Script& script, CppStyle style);
std::unique_ptr<Writer> python_writer(Script& script);

}  // namespace whowins::tools::emit
