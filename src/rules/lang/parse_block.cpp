// Blocks and their statements.
#include "rules/lang/parse_block.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "rules/lang/depth.hpp"
#include "rules/lang/limits.hpp"
#include "rules/lang/parser.hpp"

namespace whowins::rules {
namespace {

using syntax::Node;
using ParsedStatement = syntax::Statement;

class BlockParser {
public:
    BlockParser(TokenStream& tokens, BlockOf owner)
        : source_(tokens.source()), tokens_(tokens), in_def_(owner == BlockOf::Def) {}

    std::vector<ParsedStatement> block() {
        need_depth(source_, tokens_.peek().span, "blocks", ++blocks_, kMaxNesting);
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

    ParsedStatement statement() {
        refuse_indent(tokens_);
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
        take_line_end(tokens_);
        return made;
    }

private:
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

    ParsedStatement branch(Span span) {
        const TokenStream::Nesting nesting(tokens_);
        ParsedStatement made = with_value(ParsedStatement::Kind::If, span);
        made.body = block();
        if (tokens_.sees("elif")) {
            made.otherwise.push_back(branch(tokens_.next().span));
        } else if (tokens_.take("else")) {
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
            if (!tokens_.take("="))
                tokens_.unexpected("'=' and a value", "write no type, as in 'let x = 0'");
            made.values.push_back(parse_expressions(tokens_));
            return made;
        }
        ParsedStatement finish = begin(Kind::Finish, span);
        finish.result = take_result(tokens_, "win", "lose", "draw");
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

    void refuse_declaration() const {
        const Token& word = tokens_.peek();
        if (word.kind != Token::Kind::Name || !is_keyword(word.text) || word.text == "turn") return;
        tokens_.unexpected("a statement", word.text.starts_with("el")
                                              ? "line it up with its 'if'"
                                              : "a declaration starts in the first column");
    }

    ParsedStatement assignment(Span span) {
        refuse_declaration();
        if ((tokens_.sees("+") && tokens_.sees("+", 1)) ||
            (tokens_.sees("-") && tokens_.sees("-", 1))) {
            tokens_.unexpected("a statement",
                               fmt::format("write '{}= 1' after the name", tokens_.peek().text));
        }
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
        if (tokens_.sees("="))
            source_.fail(tokens_.peek().span, "an assignment has one '='",
                         "write 'a, b = 0, 0' to assign twice, or '==' to compare");
        return made;
    }

    const Source& source_;
    TokenStream& tokens_;
    bool in_def_;
    int blocks_ = 0;
};

}  // namespace

std::vector<syntax::Statement> parse_block(TokenStream& tokens, BlockOf owner) {
    return BlockParser(tokens, owner).block();
}

syntax::Statement parse_statement(TokenStream& tokens, BlockOf owner) {
    return BlockParser(tokens, owner).statement();
}

Result take_result(TokenStream& tokens, std::string_view win, std::string_view loss,
                   std::string_view draw) {
    if (tokens.take(win)) return Result::Win;
    if (tokens.take(loss)) return Result::Loss;
    return tokens.take(draw) ? Result::Draw : Result::Continue;
}

void take_line_end(TokenStream& tokens) {
    if (!tokens.take(Token::Kind::Newline)) tokens.unexpected("the end of the line");
}

void refuse_indent(const TokenStream& tokens) {
    if (!tokens.sees(Token::Kind::Indent)) return;
    tokens.source().fail(tokens.peek().span, "this line is indented, but no block begins above it",
                         "line it up with the line before");
}

}  // namespace whowins::rules
