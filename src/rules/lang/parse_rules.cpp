// Declarations.
#include <fmt/format.h>

#include "base/text.hpp"
#include "rules/lang/parse_block.hpp"
#include "rules/lang/parser.hpp"

namespace whowins::rules {
namespace {

using syntax::Declaration;
using syntax::Node;

class RulesParser {
public:
    RulesParser(const Source& source, std::vector<Token> tokens)
        : source_(source), tokens_(source, std::move(tokens)) {}

    std::vector<Declaration> run() {
        std::vector<Declaration> declarations;
        while (!tokens_.sees(Token::Kind::End)) declarations.push_back(declaration());
        return declarations;
    }

private:
    Declaration declaration() {
        using Kind = Declaration::Kind;
        refuse_indent(tokens_);
        Declaration made;
        made.span = tokens_.peek().span;
        if (tokens_.take("move")) return move();
        if (tokens_.take("def")) return def();
        if (tokens_.sees("symmetry")) return symmetry();
        if (tokens_.take(Token::Kind::Expectation)) {
            made.kind = Kind::Expect;
        } else if (tokens_.sees("param") || tokens_.sees("state")) {
            made = input(tokens_.next().text == "param" ? Kind::Param : Kind::State);
        } else if (tokens_.take("let")) {
            made = constant();
        } else if (tokens_.take("require")) {
            made.kind = Kind::Require;
            made.value = parse_expression(tokens_);
        } else if (tokens_.sees("payoff") && !tokens_.sees("=", 1) && !tokens_.sees(":", 1)) {
            tokens_.next();
            made.kind = Kind::Payoff;
            made.variables.push_back(parse_expressions(tokens_, &made.value));
            if (!made.value)
                tokens_.unexpected("'if' and the condition on which play ends",
                                   "write, for example, 'payoff xs[0] if len(xs) == 1'");
        } else if (tokens_.take("stuck")) {
            made.kind = Kind::Stuck;
            made.result = take_result(tokens_, "wins", "loses", "draws");
            if (made.result == Result::Continue) {
                tokens_.unexpected("'loses', 'wins' or 'draws'",
                                   did_you_mean(tokens_.peek().text, {"loses", "wins", "draws"}));
            }
        } else {
            made.kind = Kind::Ending;
            made.result = take_result(tokens_, "win", "lose", "draw");
            if (made.result == Result::Continue) not_a_declaration();
            tokens_.expect("if", "and a condition, since this line is outside a move");
            made.value = parse_expression(tokens_);
        }
        take_line_end(tokens_);
        return made;
    }

    [[noreturn]] void not_a_declaration() const {
        const std::string& word = tokens_.peek().text;
        const std::string general =
            "a line starts with param, state, let, def, require, win, lose, draw, payoff, stuck, "
            "move, "
            "symmetry or expect; a comment starts with '#'";
        if (tokens_.sees(Token::Kind::Name) && tokens_.sees(":", 1)) {
            tokens_.unexpected(
                "a declaration",
                fmt::format("write 'param {0}: ...' for an input that stays fixed, 'state {0}: "
                            "...' for part of the position, or 'move {0}:'",
                            word));
        }
        if (word == "if" || word == "for" || word == "score" || word == "again" ||
            word == "split" ||
            (tokens_.peek(1).kind == Token::Kind::Symbol && tokens_.peek(1).text.ends_with("="))) {
            tokens_.unexpected("a declaration",
                               "indent a statement under its move; declare a constant with 'let'");
        }
        tokens_.unexpected("a declaration",
                           did_you_mean(word,
                                        {"param", "state", "let", "def", "require", "win", "lose",
                                         "draw", "payoff", "stuck", "move", "symmetry", "expect"},
                                        general));
    }

    Declaration named(Declaration::Kind kind) {
        const Token& name = tokens_.expect_name("the name of a declaration");
        Declaration made;
        made.kind = kind;
        made.name = name.text;
        made.span = name.span;
        return made;
    }

    Declaration input(Declaration::Kind kind) {
        Declaration made = named(kind);
        if (!tokens_.take(":")) {
            const bool type_first = tokens_.sees(Token::Kind::Name) && !tokens_.sees("int");
            source_.fail(tokens_.peek().span,
                         fmt::format("expected ':' and a type after '{}'", made.name),
                         fmt::format("write, for example, '{}: int'",
                                     type_first ? tokens_.peek().text : made.name));
        }
        made.type = parse_type(tokens_);
        if (tokens_.take("=")) made.value = parse_expressions(tokens_);
        return made;
    }

    Declaration constant() {
        Declaration made;
        made.kind = Declaration::Kind::Let;
        const Node& pattern =
            made.variables.emplace_back(parse_pattern(tokens_, "the name of a declaration"));
        made.span = pattern.span;
        made.name = source_.text(pattern.span);
        if (pattern.kind == Node::Kind::Name) made.name = pattern.text;
        if (!tokens_.take("="))
            tokens_.unexpected("'='", "write no type, as in 'let half = top // 2'");
        made.value = parse_expressions(tokens_);
        return made;
    }

    Declaration def() {
        Declaration made = named(Declaration::Kind::Def);
        tokens_.expect("(", "and the arguments");
        while (!tokens_.sees(")")) {
            const Token& name = tokens_.expect_name("the name of an argument");
            made.variables.push_back({Node::Kind::Name, name.span, name.text, 0, {}});
            if (tokens_.sees(":"))
                tokens_.unexpected("',' or ')'", "leave the types out: they come from each call");
            if (!tokens_.take(",")) break;
        }
        tokens_.expect(")", "after the arguments");
        if (tokens_.sees(":")) {
            made.body = parse_block(tokens_, BlockOf::Def);
            return made;
        }
        if (!tokens_.take("=")) {
            tokens_.unexpected("'=' or ':'",
                               "write 'def twice(x) = 2 * x', or a block that ends in 'return'");
        }
        made.value = parse_expressions(tokens_);
        take_line_end(tokens_);
        return made;
    }

    Declaration move() {
        if (!tokens_.sees(Token::Kind::Name) || (tokens_.sees("if") && !tokens_.sees("(", 1))) {
            tokens_.unexpected("the name of the move",
                               "write, for example, 'move take(k in 1..3):'");
        }
        Declaration made;
        made.kind = Declaration::Kind::Move;
        made.span = tokens_.peek().span;
        made.name = tokens_.next().text;
        choices_and_block(made);
        return made;
    }

    // The name may be left out, and so may the colon of a lone assignment.
    Declaration symmetry() {
        Declaration made;
        made.kind = Declaration::Kind::Symmetry;
        made.span = tokens_.peek().span;
        made.name = tokens_.next().text;
        if (tokens_.sees(Token::Kind::Name) && !tokens_.sees("if")) {
            if (tokens_.sees("=", 1) || tokens_.sees(",", 1) || tokens_.sees("[", 1)) {
                made.body.push_back(parse_statement(tokens_, BlockOf::Move));
                return made;
            }
            made.span = tokens_.peek().span;
            made.name = tokens_.next().text;
        }
        choices_and_block(made);
        return made;
    }

    void choices_and_block(Declaration& made) {
        if (tokens_.take("(")) {
            while (!tokens_.sees(")")) {
                made.variables.push_back(parse_for_clause(tokens_, false));
                if (!tokens_.take(",")) break;
            }
            if (!tokens_.take(")")) tokens_.unexpected("',' or ')'");
        }
        if (tokens_.take("if")) made.value = parse_expression(tokens_);
        made.body = parse_block(tokens_, BlockOf::Move);
    }

    const Source& source_;
    TokenStream tokens_;
};

}  // namespace

std::vector<Declaration> parse_rules(const Source& source, std::vector<Token> tokens) {
    return RulesParser(source, std::move(tokens)).run();
}

}  // namespace whowins::rules
