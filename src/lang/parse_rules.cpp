// Declarations and statements.
#include <fmt/core.h>

#include "base/text.hpp"
#include "lang/expression_checker.hpp"
#include "lang/limits.hpp"
#include "lang/parser.hpp"

namespace whowins {
namespace {

using syntax::Declaration;
using syntax::Node;
using ParsedStatement = syntax::Statement;

class RulesParser {
public:
    explicit RulesParser(const Source& source)
        : source_(source), tokens_(source, read_tokens(source)) {}

    std::vector<Declaration> run() {
        std::vector<Declaration> declarations;
        while (!tokens_.sees(Token::Kind::End)) declarations.push_back(declaration());
        return declarations;
    }

private:
    void end_line() {
        if (!tokens_.take(Token::Kind::Newline)) tokens_.unexpected("the end of the line");
    }

    void refuse_indent() const {
        if (!tokens_.sees(Token::Kind::Indent)) return;
        source_.fail(tokens_.peek().span, "this line is indented, but no block begins above it",
                     "line it up with the line before");
    }

    // Continue if the next word is none of the three.
    Result take_result(std::string_view win, std::string_view loss, std::string_view draw) {
        if (tokens_.take(win)) return Result::Win;
        if (tokens_.take(loss)) return Result::Loss;
        return tokens_.take(draw) ? Result::Draw : Result::Continue;
    }

    Declaration declaration() {
        using Kind = Declaration::Kind;
        refuse_indent();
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
        } else if (tokens_.take("stuck")) {
            made.kind = Kind::Stuck;
            made.result = take_result("wins", "loses", "draws");
            if (made.result == Result::Continue) {
                tokens_.unexpected("'loses', 'wins' or 'draws'",
                                   did_you_mean(tokens_.peek().text, {"loses", "wins", "draws"}));
            }
        } else {
            made.kind = Kind::Ending;
            made.result = take_result("win", "lose", "draw");
            if (made.result == Result::Continue) not_a_declaration();
            tokens_.expect("if", "and a condition, since this line is outside a move");
            made.value = parse_expression(tokens_);
        }
        end_line();
        return made;
    }

    [[noreturn]] void not_a_declaration() const {
        const std::string& word = tokens_.peek().text;
        const std::string general =
            "a line starts with param, state, let, def, require, win, lose, draw, stuck, move, "
            "symmetry or expect; a comment starts with '#'";
        if (word == "if" || word == "for" || word == "score" || word == "again" ||
            word == "split" ||
            (tokens_.peek(1).kind == Token::Kind::Symbol && tokens_.peek(1).text.ends_with("="))) {
            tokens_.unexpected("a declaration",
                               "indent a statement under its move; declare a constant with 'let'");
        }
        tokens_.unexpected("a declaration",
                           did_you_mean(word,
                                        {"param", "state", "let", "def", "require", "win", "lose",
                                         "draw", "stuck", "move", "symmetry", "expect"},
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
            source_.fail(tokens_.peek().span,
                         fmt::format("expected ':' and a type after '{}'", made.name),
                         fmt::format("write, for example, '{}: int'", made.name));
        }
        made.type = type();
        if (tokens_.take("=")) made.value = parse_expressions(tokens_);
        return made;
    }

    Type type() {
        if (tokens_.take("int")) return kInt;
        if (tokens_.take("bool")) return kBool;
        if (tokens_.take("str")) return kStr;
        if (tokens_.sees("set") || tokens_.sees("bag")) {
            const std::string& word = tokens_.next().text;
            if (tokens_.take("[")) {
                if (!tokens_.take("int"))
                    tokens_.unexpected("'int'", fmt::format("a {} holds ints only", word));
                tokens_.expect("]", "after the type");
            }
            return word == "set" ? kSet : kBag;
        }
        if (tokens_.take("(")) return fields(")");
        if (tokens_.take("tuple")) {
            if (!tokens_.take("["))
                tokens_.unexpected("'[' and the types of its parts",
                                   "write, for example, 'tuple[int, int]'");
            return fields("]");
        }
        if (!tokens_.take("list")) {
            tokens_.unexpected(
                "a type",
                did_you_mean(tokens_.peek().text,
                             {"int", "bool", "str", "set", "bag", "list", "tuple"},
                             "the types are int, bool, str, set, bag, list[T] and tuple[A, B]"));
        }
        if (!tokens_.take("[")) return kIntList;
        const Type element = type();
        tokens_.expect("]", "after the type");
        return element.list_of();
    }

    Type fields(std::string_view bracket) {
        const Span span = tokens_.peek().span;
        std::vector<Type> types;
        do {
            if (tokens_.sees(".."))
                tokens_.unexpected("a type", "a tuple has a fixed length: write 'list[T]'");
            types.push_back(type());
        } while (tokens_.take(",") && !tokens_.sees(bracket));
        tokens_.expect(bracket, "after the types");
        return tuple_type(source_, types, span);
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
            tokens_.unexpected("'='", "write, for example, 'let half = top // 2'");
        made.value = parse_expressions(tokens_);
        return made;
    }

    Declaration def() {
        constexpr const char* kNoTypes = "leave the types out: they come from each call";
        Declaration made = named(Declaration::Kind::Def);
        tokens_.expect("(", "and the arguments");
        while (!tokens_.sees(")")) {
            const Token& name = tokens_.expect_name("the name of an argument");
            made.variables.push_back({Node::Kind::Name, name.span, name.text, 0, {}});
            if (tokens_.sees(":")) tokens_.unexpected("',' or ')'", kNoTypes);
            if (!tokens_.take(",")) break;
        }
        tokens_.expect(")", "after the arguments");
        if (tokens_.sees(":")) {
            in_def_ = true;
            made.body = block();
            in_def_ = false;
            return made;
        }
        if (!tokens_.take("=")) {
            tokens_.unexpected(
                "'=' or ':'",
                tokens_.sees("-")
                    ? kNoTypes
                    : "write 'def twice(x) = 2 * x', or a block that ends in 'return'");
        }
        made.value = parse_expressions(tokens_);
        end_line();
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
                made.body.push_back(statement());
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
        made.body = block();
    }

    std::vector<ParsedStatement> block() {
        if (++blocks_ > kMaxNesting) {
            source_.fail<LimitError>(
                tokens_.peek().span,
                fmt::format("blocks nest deeper than the limit of {}", kMaxNesting),
                "join conditions with 'and', or divide the move into several");
        }
        tokens_.expect(":", "before the block");
        std::vector<ParsedStatement> body;
        if (!tokens_.take(Token::Kind::Newline)) {
            body.push_back(statement());
        } else if (!tokens_.take(Token::Kind::Indent)) {
            source_.fail(tokens_.peek().span, "expected an indented block after the ':'",
                         "indent its statements, by four spaces for example");
        } else {
            while (!tokens_.take(Token::Kind::Dedent)) body.push_back(statement());
        }
        --blocks_;
        return body;
    }

    static ParsedStatement begin(ParsedStatement::Kind kind, Span span) {
        ParsedStatement made;
        made.kind = kind;
        made.span = span;
        return made;
    }

    ParsedStatement with_value(ParsedStatement::Kind kind, Span span) {
        ParsedStatement made = begin(kind, span);
        made.values.push_back(parse_expression(tokens_));
        return made;
    }

    ParsedStatement statement() {
        refuse_indent();
        const Span span = tokens_.peek().span;
        if (tokens_.take("if")) return branch(span);
        if (tokens_.take("for")) {
            Node clause = parse_for_clause(tokens_, false);
            if (tokens_.sees(","))
                tokens_.unexpected("':'", "put the values in brackets, as in 'for x in [1, 2]:'");
            ParsedStatement made = begin(ParsedStatement::Kind::For, clause.span);
            made.values.push_back(std::move(clause));
            made.body = block();
            return made;
        }
        ParsedStatement made = simple_statement(span);
        end_line();
        return made;
    }

    ParsedStatement branch(Span span) {
        const TokenStream::Nesting nesting(tokens_);
        ParsedStatement made = with_value(ParsedStatement::Kind::If, span);
        made.body = block();
        if (tokens_.sees("elif")) {
            made.otherwise.push_back(branch(tokens_.next().span));
        } else if (tokens_.take("else")) {
            if (tokens_.sees("if")) tokens_.unexpected("':'", "write 'elif'");
            made.otherwise = block();
        }
        return made;
    }

    ParsedStatement simple_statement(Span span) {
        using Kind = ParsedStatement::Kind;
        if (in_def_) {
            if (!tokens_.sees("=", 1) && tokens_.take("return")) {
                if (tokens_.sees(Token::Kind::Newline))
                    tokens_.unexpected("a value", "a def always gives one, as in 'return 0'");
                return with_value_perhaps_if(Kind::Return, span);
            }
            for (const char* word : {"require", "score", "again", "split", "win", "lose", "draw"}) {
                if (!tokens_.sees(word)) continue;
                source_.fail(span, fmt::format("a def has no '{}' statement", word),
                             "return a value, and act on it in the move");
            }
        }
        if (tokens_.take("require")) return with_value(Kind::Require, span);
        if (tokens_.take("score")) return with_value_perhaps_if(Kind::Score, span);
        if (tokens_.take("again")) return perhaps_conditional(begin(Kind::Again, span));
        if (tokens_.take("split")) return split(span);
        if (tokens_.take("let")) {
            ParsedStatement made = begin(Kind::Let, span);
            made.targets.push_back(parse_pattern(tokens_, "the name of a local"));
            tokens_.expect("=", "and a value");
            made.values.push_back(parse_expressions(tokens_));
            return made;
        }
        ParsedStatement finish = begin(Kind::Finish, span);
        finish.result = take_result("win", "lose", "draw");
        return finish.result == Result::Continue ? assignment(span)
                                                 : perhaps_conditional(std::move(finish));
    }

    ParsedStatement with_value_perhaps_if(ParsedStatement::Kind kind, Span span) {
        std::optional<Node> condition;
        ParsedStatement inner = begin(kind, span);
        inner.values.push_back(parse_expressions(tokens_, &condition));
        if (!condition) return inner;
        ParsedStatement made = begin(ParsedStatement::Kind::If, span);
        made.values.push_back(std::move(*condition));
        made.body.push_back(std::move(inner));
        return made;
    }

    ParsedStatement perhaps_conditional(ParsedStatement inner) {
        if (!tokens_.take("if")) return inner;
        ParsedStatement made = with_value(ParsedStatement::Kind::If, inner.span);
        made.body.push_back(std::move(inner));
        return made;
    }

    ParsedStatement split(Span span) {
        ParsedStatement made = begin(ParsedStatement::Kind::Split, span);
        do {
            const Span first = tokens_.peek().span;
            const bool spread = tokens_.take("*");
            Node part = parse_expression(tokens_);
            if (spread) part = {Node::Kind::Spread, tokens_.since(first), {}, 0, {std::move(part)}};
            made.values.push_back(std::move(part));
        } while (tokens_.take(","));
        return made;
    }

    void refuse_foreign_statement() const {
        const Token& word = tokens_.peek();
        const auto refuse = [&](const char* hint) {
            source_.fail(
                word.span,
                fmt::format("a {} has no '{}' statement", in_def_ ? "def" : "move", word.text),
                hint);
        };
        if (tokens_.sees("+", 1) && tokens_.sees("+", 2))
            tokens_.unexpected("a statement", "write '+= 1'");
        if (tokens_.sees("-", 1) && tokens_.sees("-", 2))
            tokens_.unexpected("a statement", "write '-= 1'");
        if (word.kind == Token::Kind::Name && is_keyword(word.text) && word.text != "turn") {
            tokens_.unexpected("a statement", word.text.starts_with("el")
                                                  ? "line it up with its 'if'"
                                                  : "a declaration starts in the first column");
        }
        if (tokens_.peek(1).kind == Token::Kind::Symbol && !tokens_.sees("(", 1)) return;
        if (tokens_.sees("while"))
            refuse("write a 'for' over a range that is long enough, with an 'if' inside");
        if (tokens_.sees("return")) refuse("end the game with 'win', 'lose' or 'draw'");
        if (tokens_.sees("break") || tokens_.sees("continue"))
            refuse("put the rest of the block in an 'if'");
        if (tokens_.sees("pass"))
            refuse(in_def_ ? "leave the branch out"
                           : "write 'require true' for a move that changes nothing");
    }

    ParsedStatement assignment(Span span) {
        refuse_foreign_statement();
        ParsedStatement made = begin(ParsedStatement::Kind::Assign, span);
        made.targets.push_back(parse_expressions(tokens_));
        const Token& sign = tokens_.peek();
        if (sign.kind == Token::Kind::Symbol && sign.text.ends_with("=")) {
            made.name = sign.text.substr(0, sign.text.size() - 1);
        }
        if (!tokens_.take("=")) {
            if (!is_arithmetic_operator(made.name)) {
                const std::string& word = made.targets[0].text;
                if (in_def_)
                    tokens_.unexpected("'=' or another assignment",
                                       "give the def's value with 'return'");
                tokens_.unexpected(
                    "'=' or another assignment",
                    did_you_mean(
                        word, {"let", "require", "win", "lose", "draw", "score", "again", "split"},
                        "declare a local with 'let'; change the state as in 'n -= k'"));
            }
            tokens_.next();
        }
        made.span = sign.span;
        made.values.push_back(parse_expressions(tokens_));
        return made;
    }

    const Source& source_;
    TokenStream tokens_;
    int blocks_ = 0;
    bool in_def_ = false;
};

}  // namespace

std::vector<Declaration> parse_rules(const Source& source) { return RulesParser(source).run(); }

}  // namespace whowins
