// A formula that is being guessed. Its text is an expression of the rules language.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/integers.hpp"
#include "rules/lang/program.hpp"

namespace whowins::laws {

// clang-format off
enum class Form : u8 {
    Choose,  // condition, then, else
    Or, And, Not,
    Equal, NotEqual, Less, GreaterEqual, LessEqual, Greater, In, NotIn,  // Each beside its opposite.
    BitXor, BitAnd, Add, Subtract, Multiply, Divide, Modulo,
    Number, Truth, Name, Call, Pattern,
};
// clang-format on

// The makers fold what is constant, so a term stays tidy when numbers are put in it.
class Term {
public:
    Term(i64 number);
    static Term truth(bool holds);
    static Term name(std::string text);
    static Term call(std::string function, std::vector<Term> args);
    // Any other expression that needs no brackets around it; "$0" to "$9" stand for the arguments.
    static Term pattern(std::string text, std::vector<Term> args, int cost);
    // Such as "{1, 4}" or "[0, 1, 0]".
    static Term set(const std::vector<i64>& members);
    static Term list(const std::vector<i64>& elements);
    static Term element(const Term& list, const Term& index);
    static Term binary(Form form, const Term& a, const Term& b);
    static Term choose(const Term& condition, const Term& then, const Term& otherwise);
    Term negated() const;
    Term priced(int cost) const;

    Form form() const { return node_->form; }
    // How far it is from simple: about one for each name, operator and small number.
    int cost() const { return node_->cost; }
    std::string text() const;
    // The two operands, if it has this form.
    std::optional<std::pair<Term, Term>> sides_of(Form wanted) const;
    // Needs: it calls only built-in functions. It still does where the rules hide those.
    Term in_scope_of(const Program& rules) const;
    Term with(const std::map<std::string, Term>& values) const;

private:
    struct Node {
        Form form;
        int cost;
        i64 number = 0;
        std::string text = {};
        std::vector<Term> args = {};
    };

    explicit Term(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}
    static std::optional<Term> shortened(Form form, const Term& a, const Term& b);
    bool is(i64 number) const { return form() == Form::Number && node_->number == number; }
    bool is_constant() const { return form() == Form::Number || form() == Form::Truth; }
    int level() const;
    std::string text_within(int least_level) const;
    std::string filled_pattern() const;

    std::shared_ptr<const Node> node_;
};

// An operator on numbers, as the language defines it. Nothing for an error or an overflow.
std::optional<i64> apply(Form form, i64 a, i64 b);

inline Term operator+(const Term& a, const Term& b) { return Term::binary(Form::Add, a, b); }
inline Term operator-(const Term& a, const Term& b) { return Term::binary(Form::Subtract, a, b); }
inline Term operator*(const Term& a, const Term& b) { return Term::binary(Form::Multiply, a, b); }
inline Term operator/(const Term& a, const Term& b) { return Term::binary(Form::Divide, a, b); }
inline Term operator%(const Term& a, const Term& b) { return Term::binary(Form::Modulo, a, b); }
inline Term both(const Term& a, const Term& b) { return Term::binary(Form::And, a, b); }
inline Term either(const Term& a, const Term& b) { return Term::binary(Form::Or, a, b); }
inline Term equal(const Term& a, const Term& b) { return Term::binary(Form::Equal, a, b); }
inline Term less(const Term& a, const Term& b) { return Term::binary(Form::Less, a, b); }
inline Term at_most(const Term& a, const Term& b) { return Term::binary(Form::LessEqual, a, b); }
// Needs: the members ascend.
Term among(const Term& x, const std::vector<i64>& members);

// The text of an expression without its comments and line ends, so that it can stand in another.
std::string on_one_line(const std::string& text);

// The text of an expression, with each variable for which `replacement` gives a text replaced.
std::string replace_names(
    const std::string& text,
    const std::function<std::optional<std::string>(const std::string&)>& replacement);

}  // namespace whowins::laws
