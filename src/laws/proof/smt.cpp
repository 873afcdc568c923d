// A user's name is written with a `$` before it, which no symbol of SMT-LIB or of ours has, and
// only if it is plain ASCII. All else that users wrote stays in comments.
#include "laws/proof/smt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <sstream>
#include <unordered_map>

#include "analysis/unproved.hpp"
#include "base/text.hpp"
#include "laws/proof/facts.hpp"
#include "laws/proof/list_facts.hpp"

namespace whowins::laws {
namespace {

// A term that is used twice gets a name if it is larger than this.
constexpr i64 kMaxRepeatedSize = 7;
constexpr size_t kLongestSymbol = 24;

std::string comment(const std::string& words) {
    std::string text = "; ";
    for (const char c : words) {
        if (c == '\n') {
            text += "\n; ";
        } else {
            // SMT-LIB allows no control character here, DEL included.
            text += static_cast<u8>(c) < ' ' || c == '\x7F' ? ' ' : c;
        }
    }
    return text + "\n";
}

const char* sort_of(const Term& term) { return term->type == kBool ? "Bool" : "Int"; }

const char* symbol_of(Op op) {
    switch (op) {
        case Op::Negate:
        case Op::Subtract: return "-";
        case Op::Abs: return "abs";
        case Op::Add: return "+";
        case Op::Multiply: return "*";
        case Op::Divide: return "div";
        case Op::Modulo: return "mod";
        case Op::Not: return "not";
        case Op::And: return "and";
        case Op::Or: return "or";
        case Op::Choose: return "ite";
        case Op::Equal: return "=";
        case Op::NotEqual: return "distinct";
        case Op::Less: return "<";
        case Op::LessEqual: return "<=";
        case Op::MinOfTwo: return "lesser";
        case Op::MaxOfTwo: return "greater";
        default: throw Unproved{"the prover has no words for a part of the rules"};
    }
}

std::string literal_text(const Term& term) {
    if (term->type == kBool) return is_false(term) ? "false" : "true";
    const std::string digits = std::to_string(term->number());
    return term->number() < 0 ? "(- " + digits.substr(1) + ")" : digits;
}

class ScriptWriter {
public:
    explicit ScriptWriter(TermStore& terms) : terms_(terms) {}

    SmtScript write(const std::string& title, const std::vector<Assertion>& assertions,
                    TermList roots, const std::set<std::string>& left_out) {
        std::vector<GivenFact> facts =
            reads_lists(roots) ? sum_lists_up(terms_, roots) : std::vector<GivenFact>();
        const auto all_roots = [&] {
            TermList all = roots;
            for (const GivenFact& fact : facts) all.push_back(fact.condition);
            return all;
        };
        const bool has_functions = reads_lists(all_roots());
        std::ranges::move(facts_about(terms_, all_roots()), std::back_inserter(facts));
        std::erase_if(facts, [&](const GivenFact& fact) { return left_out.contains(fact.reason); });

        std::string& text = script_.text;
        text =
            comment(title) + fmt::format("(set-info :smt-lib-version 2.6)\n(set-logic QF_{}NIA)\n",
                                         has_functions ? "UF" : "");
        declare(subterms(all_roots()));
        for (size_t i = 0; i < roots.size(); ++i) {
            if (is_true(roots[i])) continue;
            text += "\n" + comment(assertions[i].meaning + ":\n    " +
                                   terms_.brief(assertions[i].condition));
            text += "(assert " + spell(roots[i]) + ")\n";
        }
        for (const GivenFact& fact : facts) {
            if (std::ranges::count(script_.reasons, fact.reason) == 0)
                script_.reasons.push_back(fact.reason);
        }
        for (const std::string& reason : script_.reasons) {
            text += "\n" + comment(fmt::format("It always holds that {}.", reason));
            for (const GivenFact& fact : facts) {
                if (fact.reason == reason)
                    text += (has_functions ? "" : comment("    " + terms_.brief(fact.condition))) +
                            "(assert " + spell(fact.condition) + ")\n";
            }
        }
        text += "\n(check-sat)\n";
        return std::move(script_);
    }

private:
    void declare(const TermList& all) {
        std::string& text = script_.text;
        std::unordered_map<const Expr*, int> uses;
        for (const Term& term : all) {
            for (const Term& arg : term->args) ++uses[arg.get()];
        }
        for (const auto& [op, test] :
             {std::pair{Op::MinOfTwo, "<"}, std::pair{Op::MaxOfTwo, ">"}}) {
            const auto is_it = [wanted = op](const Term& term) { return term->op == wanted; };
            if (std::none_of(all.begin(), all.end(), is_it)) continue;
            text += fmt::format("(define-fun {} ((x Int) (y Int)) Int (ite ({} x y) x y))\n",
                                symbol_of(op), test);
        }
        for (const Term& term : all) {
            if (term->op == Op::Local) declare(term, variable_symbol(term->slot));
        }
        for (const Term& term : all) {
            if (is_opaque(*term)) {
                declare(term, fmt::format("{}{}",
                                          term->op == Op::Divide   ? "q"
                                          : term->op == Op::Modulo ? "r"
                                                                   : "v",
                                          ++helpers_));
            } else if (uses[term.get()] > 1 && term->size > kMaxRepeatedSize) {
                const std::string symbol = fmt::format("t{}", ++helpers_);
                text +=
                    fmt::format("(define-fun {} () {} {})\n", symbol, sort_of(term), spell(term));
                symbols_[term.get()] = symbol;
            }
        }
    }

    void declare(const Term& term, const std::string& symbol) {
        const std::string meaning = terms_.brief(term);
        script_.text +=
            (term->type.is_number() ? fmt::format("(declare-const {} {})", symbol, sort_of(term))
                                    : fmt::format("(declare-fun {} (Int) Int)", symbol)) +
            (symbol == "$" + meaning ? "\n" : " " + comment(meaning));
        symbols_[term.get()] = symbol;
    }

    std::string variable_symbol(int slot) {
        std::string symbol = "$";
        for (const char c : terms_.name(slot)) {
            if (static_cast<u8>(c) < 0x80 && (is_digit(c) || is_letter(c) || c == '_')) symbol += c;
        }
        if (symbol.size() > kLongestSymbol) symbol.resize(kLongestSymbol);
        if (symbol == "$" || script_.slots.contains(symbol)) symbol += fmt::format(".{}", slot);
        script_.slots[symbol] = slot;
        return symbol;
    }

    std::string spell(const Term& term) const {
        if (const auto named = symbols_.find(term.get()); named != symbols_.end())
            return named->second;
        if (is_literal(term)) return literal_text(term);
        if (term->op == Op::Index) return fmt::format("({})", operands(term).substr(1));
        return fmt::format("({}{})", symbol_of(term->op), operands(term));
    }

    std::string operands(const Term& term) const {
        terms_.meter().spend();
        const bool joins = term->op == Op::And || term->op == Op::Or || term->op == Op::Add;
        std::string text;
        for (const Term& arg : term->args) {
            const bool flat = joins && arg->op == term->op && !symbols_.contains(arg.get());
            text += flat ? operands(arg) : " " + spell(arg);
        }
        return text;
    }

    TermStore& terms_;
    SmtScript script_;
    std::unordered_map<const Expr*, std::string> symbols_;
    int helpers_ = 0;
};

i64 read_value(std::istream& words) {
    std::string word;
    words >> word;
    if (word == "true" || word == "false") return word == "true" ? 1 : 0;
    const bool negative = word == "-";
    if (negative) words >> word;
    i64 size = 0;
    if (std::from_chars(word.data(), word.data() + word.size(), size).ec != std::errc() || size < 0)
        return kUnknown;
    return negative ? -size : size;
}

}  // namespace

SmtScript script_of(TermStore& terms, const std::string& title,
                    const std::vector<Assertion>& assertions,
                    const std::set<std::string>& left_out) {
    TermList roots;
    roots.reserve(assertions.size());
    for (const Assertion& assertion : assertions) roots.push_back(assertion.condition);
    if (!reads_lists(roots)) return ScriptWriter(terms).write(title, assertions, roots, left_out);
    // The many variables that stand for folds are of no use to later scripts.
    TermStore own = terms;
    return ScriptWriter(own).write(title, assertions, roots, left_out);
}

Valuation read_model(const SmtScript& script, std::string_view model, size_t variables) {
    std::string bare(model);
    std::replace_if(
        bare.begin(), bare.end(), [](char c) { return c == '(' || c == ')' || c == '|'; }, ' ');
    std::istringstream words(bare);
    Valuation point(variables);
    for (std::string word, symbol, sort; words >> word;) {
        if (word == "define-fun" && words >> symbol >> sort && script.slots.contains(symbol) &&
            std::cmp_less(script.slots.at(symbol), variables))
            point[script.slots.at(symbol)] = read_value(words);
    }
    return point;
}

}  // namespace whowins::laws
