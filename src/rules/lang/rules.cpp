#include "rules/lang/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "rules/lang/block_checker.hpp"
#include "rules/lang/builtins.hpp"
#include "rules/lang/expectation.hpp"
#include "rules/lang/expression_checker.hpp"
#include "rules/lang/habits.hpp"
#include "rules/lang/limits.hpp"
#include "rules/lang/parser.hpp"
#include "rules/lang/pasted.hpp"
#include "rules/lang/payoffs.hpp"

namespace whowins::rules {
namespace {

using syntax::Declaration;

// An input is found by a walk over all of them.
constexpr int kMaxInputs = 10'000;

void need_readable_size(const std::string& name, size_t size) {
    if (size <= kMaxRulesBytes) return;
    throw LimitError(fmt::format("{} is larger than the limit of {} for rules and expressions",
                                 quote(name), show_bytes(kMaxRulesBytes)),
                     "keep long lists in files of plain numbers, and give them as name=@FILE");
}

const char* word_for(Result result) {
    return result == Result::Win ? "win" : result == Result::Loss ? "lose" : "draw";
}

// A keyword that is to be read as a name is told from it by a mark that cannot be typed.
std::string as_name(const std::string& word) { return is_keyword(word) ? word + " " : word; }

class RulesChecker {
public:
    // `source` begins with the text of `rules`.
    RulesChecker(const Source& rules, std::shared_ptr<const Source> source)
        : declarations_(parse_rules(rules, read_tokens(rules))),
          scope_(*source, declarations_),
          checker_(program_, scope_) {
        program_.description = read_description(source->text());
        program_.source = std::move(source);
    }

    Program rules() {
        check_all();
        return std::move(program_);
    }

    // Analysis may have made `rules` from this text, with state of other names.
    Formula formula(Program rules, const syntax::Node& node, const MoreNames& more) {
        check_all();
        for (const auto& [name, type] : more) {
            const int slot = static_cast<int>(rules.constants.size());
            rules.constants.push_back(type);
            if (scope_.find(name) == nullptr)
                scope_.declare(
                    {Symbol::Kind::Let, as_name(name), {}, make(Op::Constant, type, {}, {}, slot)});
        }
        ExprPtr expr = checker_.check(node);
        rules.source = program_.source;
        rules.locals = program_.locals;
        rules.functions = std::move(program_.functions);
        return {std::move(rules), std::move(expr)};
    }

private:
    void check_all() {
        // A part of a split has a value for every state variable, even one declared further down.
        for (const Declaration& declaration : declarations_) {
            if (declaration.kind == Declaration::Kind::State)
                program_.state.push_back(declaration.type);
        }
        for (const Declaration& declaration : declarations_) check(declaration);
        if (!payoffs_.empty()) end_by_payoffs();
        for (const auto& [name, symbol] : scope_.globals()) program_.names.insert(name);
        if (program_.moves.empty()) {
            const u32 end = declarations_.empty() ? 0 : declarations_.back().span.begin;
            checker_.fail({end, end}, "the rules have no move",
                          "add one, such as 'move take(k in 1..3) if k <= n: n -= k'");
        }
        settle_kind();
        program_.expectations =
            std::make_shared<const std::vector<Expectation>>(std::move(expectations_));
    }
    void check(const Declaration& declaration) {
        using Kind = Declaration::Kind;
        const Span span = declaration.span;
        switch (declaration.kind) {
            case Kind::Param:
            case Kind::State: input(declaration); break;
            case Kind::Let: constant(declaration); break;
            case Kind::Def:
                checker_.check_names(declaration);
                scope_.declare({Symbol::Kind::Def, declaration.name, span, nullptr, &declaration});
                break;
            case Kind::Require:
                program_.settings.push_back({Setting::Kind::Requirement,
                                             {},
                                             declaration.value.value().span,
                                             nullptr,
                                             checker_.condition(declaration.value.value())});
                break;
            case Kind::Ending:
                program_.endings.push_back(
                    {declaration.result, checker_.condition(declaration.value.value())});
                uses_.emplace(word_for(declaration.result), span);
                break;
            case Kind::Payoff:
                payoffs_.push_back({checker_.number(declaration.variables[0], "a payoff"),
                                    checker_.condition(declaration.value.value())});
                uses_.emplace("payoff", span);
                break;
            case Kind::Stuck:
                if (!uses_.emplace("stuck", span).second) {
                    checker_.fail(span, "the rules have two 'stuck' lines", "keep one");
                }
                program_.stuck = declaration.result;
                break;
            case Kind::Move:
                program_.moves.push_back(check_move(declaration, checker_, scope_, program_));
                break;
            case Kind::Symmetry: checker_.outside_play([&] { symmetry(declaration); }); break;
            case Kind::Expect:
                expectations_.push_back(read_expectation(*program_.source, span));
                break;
        }
    }

    void end_by_payoffs() {
        Declaration paid{Declaration::Kind::State, uses_.at("payoff"), "paid", kBool};
        if (const Symbol* taken = scope_.find(paid.name))
            checker_.fail(taken->span, "'paid' is the state variable that 'payoff' adds",
                          "choose another name");
        paid.value = syntax::Node{syntax::Node::Kind::Bool, paid.span, {}, 0, {}};
        program_.state.push_back(kBool);
        input(paid);
        add_payoffs(program_, payoffs_, program_.shown.back().value);
        uses_.emplace("turn", paid.span);
    }

    void symmetry(const Declaration& declaration) {
        Move change = check_move(declaration, checker_, scope_, program_);
        const Statement* guard = declaration.value ? change.body.data() : nullptr;
        bool changes_state = false;
        each_statement(change.body, [&](const Statement& statement) {
            if (statement.kind > Statement::Kind::For && &statement != guard) {
                checker_.fail(statement.span,
                              "a symmetry may use only 'let', assignments, 'if' and 'for'",
                              "it only changes the position; a condition goes before its colon, as "
                              "in 'symmetry flip if n > 0:'");
            }
            changes_state =
                changes_state || (statement.target && statement.target->op == Op::State);
        });
        if (!changes_state) {
            checker_.fail(declaration.span, "this symmetry changes no state variable",
                          "write, for example, 'symmetry: board = reversed(board)'");
        }
        program_.symmetries.push_back(std::move(change));
    }

    ExprPtr new_constant(Type type, Span span) {
        program_.constants.push_back(type);
        return make(Op::Constant, type, span, {}, static_cast<int>(program_.constants.size()) - 1);
    }

    void need_fixed(const Declaration& declaration, const Expr& value) const {
        if (!value.reads_state) return;
        checker_.fail(
            declaration.value.value().span,
            fmt::format("'{}' stays fixed during play, so it cannot read the state or 'turn'",
                        declaration.name),
            fmt::format("write 'def {}() = ...' for a value that follows the state",
                        declaration.name));
    }

    void input(const Declaration& declaration) {
        if (++inputs_ > kMaxInputs) {
            program_.source->fail<LimitError>(
                declaration.span,
                fmt::format("the rules have more inputs than the limit of {}",
                            show_count(kMaxInputs)),
                "keep them in a list");
        }
        const bool is_state = declaration.kind == Declaration::Kind::State;
        ExprPtr value;
        if (declaration.value) {
            value = checker_.converted(checker_.check(*declaration.value), declaration.type);
            if (!is_state) need_fixed(declaration, *value);
            if (!fits(value->type, declaration.type)) {
                checker_.fail(
                    declaration.value->span,
                    fmt::format("'{}' is {}, but this is {}", declaration.name,
                                declaration.type.with_article(), value->type.with_article()),
                    declaration.type == kSet ? "write a set in braces, as in '{1..n}'"
                                             : fmt::format("declare it as '{}: {}'",
                                                           declaration.name, value->type.name()));
            }
        }
        const Type type = value ? checker_.common(declaration.type, *value) : declaration.type;
        const ExprPtr target = is_state ? make(Op::State, type, declaration.span, {},
                                               static_cast<int>(program_.shown.size()))
                                        : new_constant(type, declaration.span);
        if (is_state) program_.shown.push_back({declaration.name, target});
        program_.settings.push_back(
            {Setting::Kind::Input, declaration.name, declaration.span, target, value});
        scope_.declare({is_state ? Symbol::Kind::State : Symbol::Kind::Param, declaration.name,
                        declaration.span, target});
    }

    void constant(const Declaration& declaration) {
        const ExprPtr value = checker_.check(declaration.value.value());
        need_fixed(declaration, *value);
        const auto keep = [&](const std::string& name, const ExprPtr& part) {
            ExprPtr target = new_constant(part->type, declaration.span);
            program_.settings.push_back(
                {Setting::Kind::Computed, name, declaration.span, target, part});
            return target;
        };
        const syntax::Node& pattern = declaration.variables[0];
        checker_.unpack(
            pattern, value, [&](const ExprPtr& whole) { return keep({}, whole); },
            [&](const syntax::Node& name, const ExprPtr& part) {
                const auto named = [&](const ExprPtr& piece) { return keep(name.text, piece); };
                // Of a range only the ends are kept, so that it need not be built.
                const ExprPtr kept =
                    part->op == Op::Range ? transform_args(part, named) : named(part);
                if (&name == &pattern || name.text != "_")
                    scope_.declare({Symbol::Kind::Let, name.text, name.span, kept});
            });
    }

    void settle_kind() {
        bool loses_in_move = false;
        for (const Move& move : program_.moves) {
            each_statement(move.body, [&](const Statement& statement) {
                using Kind = Statement::Kind;
                if (statement.kind == Kind::Finish)
                    uses_.emplace(word_for(statement.result), statement.span);
                if (statement.kind == Kind::Score) uses_.emplace("score", statement.span);
                if (statement.kind == Kind::Again) uses_.emplace("again", statement.span);
                if (statement.kind == Kind::Split) uses_.emplace("split", statement.span);
                loses_in_move = loses_in_move || statement.result == Result::Loss;
            });
        }
        if (const auto turn = checker_.turn_read()) uses_.emplace("turn", *turn);
        program_.partizan = uses_.contains("turn");
        program_.scoring = uses_.contains("score");
        program_.splits = uses_.contains("split");
        forbid("payoff", {"win", "lose", "draw", "stuck", "split"},
               "give that ending a payoff too, such as 1 where the first player wins");
        forbid("score", {"win", "lose", "draw", "stuck", "split"},
               "play ends when the player to move is stuck, and the score says who wins");
        forbid("split", {"win", "lose", "draw", "again"},
               "keep the parts in a list, or let the player who cannot move lose");
        if (program_.splits && program_.stuck == Result::Draw) {
            checker_.fail(uses_.at("stuck"), "a game that uses 'split' cannot end in a draw",
                          "write 'stuck loses' or 'stuck wins'");
        }
        if (program_.scoring) program_.stuck = Result::Draw;
        if (loses_in_move) program_.bars_grundy = "'lose' inside a move";
        for (const char* word : {"again", "draw", "win", "turn", "score"}) {
            if (uses_.contains(word)) program_.bars_grundy = quote(word);
        }
    }

    void forbid(const char* feature, std::initializer_list<const char*> words,
                const char* hint) const {
        if (!uses_.contains(feature)) return;
        for (const char* word : words) {
            if (!uses_.contains(word)) continue;
            checker_.fail(uses_.at(word),
                          fmt::format("a game that uses '{}' (line {}) cannot use '{}'", feature,
                                      program_.source->place(uses_.at(feature)).line, word),
                          hint);
        }
    }

    std::vector<Declaration> declarations_;
    Program program_;
    Scope scope_;
    ExpressionChecker checker_;
    std::vector<Expectation> expectations_;
    std::vector<Payoff> payoffs_;
    int inputs_ = 0;
    std::map<std::string, Span> uses_;  // Where each word that decides the kind first stands.
};

}  // namespace

Program read_rules(std::string name, std::string_view bytes, Slips slips) {
    need_readable_size(name, bytes.size());
    const auto source = std::make_shared<const Source>(std::move(name), decode_rules(bytes), slips);

    try {
        return RulesChecker(*source, source).rules();
    } catch (InputError& error) {
        need_plain_text(*source);
        note_slash_comment(error);
        throw;
    }
}

Formula read_formula(const Program& rules, std::string name, std::string_view text,
                     const MoreNames& more) {
    need_readable_size(name, text.size());
    const Source& whole = *rules.source;
    const Source own(whole.name(), whole.text().substr(0, whole.appendix_begin() - 1));
    const auto formula = std::make_shared<const Source>(std::move(name), decode_pasted(text));
    const auto both = std::make_shared<const Source>(own, formula);
    std::vector<Token> shifted = read_expression_tokens(*formula);
    const u32 shift = both->appendix_begin();
    for (Token& token : shifted) {
        token.span = {token.span.begin + shift, token.span.end + shift};
        if (token.kind == Token::Kind::Name &&
            std::ranges::count(more, token.text, &MoreNames::value_type::first) > 0)
            token.text = as_name(token.text);
    }
    TokenStream tokens(*both, std::move(shifted));
    const syntax::Node node = parse_expression(tokens);
    if (!tokens.sees(Token::Kind::End)) tokens.unexpected("the end of the expression");
    return RulesChecker(own, both).formula(rules, node, more);
}

Formula formula_over(Program rules, ExprPtr expr) {
    contains(*expr, [&](const Expr& node) {
        if (node.op == Op::Each) rules.locals = std::max(rules.locals, node.slot + 1);
        return false;
    });
    return {std::move(rules), std::move(expr)};
}

Program read_constant(std::string name, std::u32string text) {
    need_readable_size(name, text.size());
    Program program;
    program.source =
        std::make_shared<const Source>(std::move(name), without_invisibles(std::move(text)));
    TokenStream tokens(*program.source, read_expression_tokens(*program.source));
    const syntax::Node node = parse_expression(tokens);
    if (!tokens.sees(Token::Kind::End)) tokens.unexpected("the end of the value");
    const std::vector<Declaration> none;
    Scope scope(*program.source, none);
    ExpressionChecker checker(program, scope);
    const ExprPtr value = checker.check(node);
    if (value->reads_state) checker.fail(node.span, "a value cannot read 'turn'", "write 0 or 1");
    program.settings.push_back({Setting::Kind::Computed, {}, node.span, nullptr, value});
    return program;
}

std::string read_description(std::u32string_view text) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        const size_t end = std::min(text.find('\n'), text.size());
        const std::u32string_view line = trimmed(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
        if (!line.empty() && plain_form(line[0]) == '#') {
            lines.push_back(to_utf8(trimmed(line.substr(1))));
        } else if (!line.empty() || !lines.empty()) {
            break;
        }
    }
    return std::string(trim(join(lines, "\n")));
}

}  // namespace whowins::rules
