// Expressions, by precedence climbing. The precedence is Python's, with `..` below `|`.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "rules/lang/builtins.hpp"
#include "rules/lang/carets.hpp"
#include "rules/lang/depth.hpp"
#include "rules/lang/habits.hpp"
#include "rules/lang/limits.hpp"
#include "rules/lang/parser.hpp"

namespace whowins::rules {
namespace {

using syntax::Node;
using NodeKind = Node::Kind;

enum Level : u8 {
    Or = 1,
    And,
    Not,
    Compare,
    Range,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power
};

struct Infix {
    std::string_view symbol;
    Level level;
};

constexpr std::array<Infix, 21> kOperators = {{
    {"or", Or},      {"and", And},   {"==", Compare}, {"!=", Compare}, {"<", Compare},
    {"<=", Compare}, {">", Compare}, {">=", Compare}, {"in", Compare}, {"..", Range},
    {"|", BitOr},    {"^", BitXor},  {"&", BitAnd},   {"<<", Shift},   {">>", Shift},
    {"+", Sum},      {"-", Sum},     {"*", Product},  {"//", Product}, {"%", Product},
    {"**", Power},
}};

class ExpressionParser {
public:
    explicit ExpressionParser(TokenStream& tokens) : tokens_(tokens) {}

    Node expression(std::optional<Node>* condition = nullptr) {
        Node value = binary(Or);
        if (!tokens_.take("if")) return value;
        const TokenStream::Nesting nesting(tokens_);
        Node test = binary(Or);
        if (condition != nullptr && tokens_.sees(Token::Kind::Newline)) {
            *condition = std::move(test);
            return value;
        }
        Node choose = begin(NodeKind::Choose, value.span);
        add(choose, std::move(test));
        if (!tokens_.take("else")) {
            tokens_.unexpected(
                "'else'", "write 'a if condition else b', or put the statement in an 'if' block");
        }
        add(choose, std::move(value));
        add(choose, expression(condition));
        return choose;
    }

    Node expressions(std::optional<Node>* condition) {
        Node first = expression(condition);
        if (!tokens_.sees(",")) return first;
        Node tuple = begin(NodeKind::Tuple, first.span);
        add(tuple, std::move(first));
        while (tokens_.take(",") && !tokens_.sees(Token::Kind::Newline) && !tokens_.sees("="))
            add(tuple, expression(condition));
        return tuple;
    }

    Node pattern(std::string_view wanted) {
        Node first = place(wanted);
        if (!tokens_.sees(",")) return first;
        Node tuple = begin(NodeKind::Tuple, first.span);
        add(tuple, std::move(first));
        while (tokens_.take(",") && !tokens_.sees("in") && !tokens_.sees("=") &&
               !tokens_.sees(")") && !tokens_.sees("]"))
            add(tuple, place(wanted));
        return tuple;
    }

    Node for_clause(bool ends_at_if) {
        Node names = pattern("the name of a variable");
        if (!tokens_.take("in")) {
            tokens_.unexpected("'in'",
                               fmt::format("write, for example, '{} in 1..3'",
                                           names.kind == NodeKind::Name ? names.text : "k"));
        }
        Node clause = begin(NodeKind::For, names.span);
        add(clause, ends_at_if ? binary(Or) : expression());
        add(clause, std::move(names));
        return clause;
    }

private:
    static Node begin(NodeKind kind, Span span, std::string text = {}) {
        Node node;
        node.kind = kind;
        node.span = span;
        node.text = std::move(text);
        return node;
    }

    Node place(std::string_view wanted) {
        if (tokens_.sees("*"))
            tokens_.unexpected(wanted, "take the rest with a slice, as in 'xs[1:]'");
        const bool round = tokens_.take("(");
        if (!round && !tokens_.take("[")) {
            const Token& name = tokens_.expect_name(wanted);
            return begin(NodeKind::Name, name.span, name.text);
        }
        const TokenStream::Nesting nesting(tokens_);
        Node inner = pattern(wanted);
        tokens_.expect(round ? ")" : "]", "after the names");
        if (round || inner.kind != NodeKind::Name) return inner;
        Node tuple = begin(NodeKind::Tuple, inner.span);
        add(tuple, std::move(inner));
        return tuple;
    }

    // Each clause of a comprehension, and each link of a chain, lies inside the one before.
    void add(Node& parent, Node child) {
        const bool stacks = parent.kind == NodeKind::Generator || parent.kind == NodeKind::Chain;
        parent.depth = std::max(parent.depth + (stacks ? 1 : 0), child.depth + 1);
        need_depth(tokens_.source(), child.span, "operations", parent.depth, kMaxDepth);
        parent.children.push_back(std::move(child));
        parent.span = tokens_.since(parent.span);
    }

    // 0 if the next token is no binary operator.
    int next_level() const {
        if (tokens_.sees("not") && tokens_.sees("in", 1)) return Compare;
        for (const Infix& op : kOperators) {
            if (tokens_.sees(op.symbol)) return op.level;
        }
        return 0;
    }

    // A Binary's `number` is where its operator stands.
    Node take_operator(Span from) {
        const Token& token = tokens_.next();
        Node node = begin(NodeKind::Binary, from, token.text);
        node.number = token.span.begin;
        if (node.text == "not") node.text += " " + tokens_.next().text;
        return node;
    }

    Node binary(int least) {
        const TokenStream::Nesting nesting(tokens_);
        Node left = prefixed(least);
        for (int level = next_level(); level >= least; level = next_level()) {
            if (level == Compare) {
                left = chain(std::move(left));
                continue;
            }
            if (level == BitXor) refuse_caret_as_power(tokens_);
            Node node = take_operator(left.span);
            add(node, std::move(left));
            add(node, binary(level == Power ? Sign : level + 1));
            left = std::move(node);
        }
        return left;
    }

    Node chain(Node first) {
        Node links = begin(NodeKind::Chain, first.span);
        Node link = take_operator(first.span);
        add(link, std::move(first));
        for (;; link = take_operator(tokens_.peek().span)) {
            add(link, binary(Range));
            add(links, std::move(link));
            if (next_level() != Compare) return links;
        }
    }

    Node prefixed(int least) {
        const bool is_not = least <= Not && tokens_.sees("not");
        if (!is_not && !tokens_.sees("-") && !tokens_.sees("+") && !tokens_.sees("~")) {
            return postfixed(atom());
        }
        const Token& sign = tokens_.next();
        if (sign.text == "-" && tokens_.sees(Token::Kind::Number) && !tokens_.sees("**", 1)) {
            const u64 magnitude = tokens_.next().number;
            Node number = begin(NodeKind::Number, tokens_.since(sign.span));
            number.number = static_cast<i64>(-magnitude);
            return number;
        }
        Node node = begin(NodeKind::Unary, sign.span, sign.text);
        add(node, binary(is_not ? Not : Sign));
        return node;
    }

    Node postfixed(Node value) {
        while (tokens_.take("[")) value = subscript(std::move(value));
        if (tokens_.sees(".") && tokens_.peek(1).kind == Token::Kind::Name) {
            const Token& method = tokens_.peek(1);
            tokens_.source().fail(method.span,
                                  fmt::format("there are no methods such as '.{}'", method.text),
                                  hint_for_method(method.text, tokens_.source().text(value.span)));
        }
        return value;
    }

    Node subscript(Node collection) {
        Node node = begin(NodeKind::Index, collection.span);
        add(node, std::move(collection));
        const auto bound = [&] {
            const bool omitted = tokens_.sees(":") || tokens_.sees("]");
            add(node, omitted ? begin(NodeKind::Omitted, node.span) : expression());
        };
        if (tokens_.sees("]")) tokens_.unexpected("an index");
        bound();
        if (tokens_.sees(":")) {
            node.kind = NodeKind::Slice;
            while (node.children.size() < 4) {
                if (!tokens_.take(":") && !tokens_.sees("]")) tokens_.unexpected("':' or ']'");
                bound();
            }
        }
        if (tokens_.sees(",")) tokens_.unexpected("']'", "index a grid as in 'grid[r][c]'");
        close(node, "]");
        return node;
    }

    void close(Node& node, std::string_view bracket) {
        if (!tokens_.take(bracket)) tokens_.unexpected(fmt::format("'{}'", bracket));
        node.span = tokens_.since(node.span);
    }

    Node atom() {
        const Token& token = tokens_.peek();
        if (tokens_.take(Token::Kind::Number)) {
            if (token.number > static_cast<u64>(kMaxInt)) {
                tokens_.source().fail(token.span, "this number does not fit in 64 bits",
                                      fmt::format("the largest int is {}", kMaxInt));
            }
            Node number = begin(NodeKind::Number, token.span);
            number.number = static_cast<i64>(token.number);
            return number;
        }
        if (tokens_.take(Token::Kind::String))
            return begin(NodeKind::String, token.span, token.text);
        if (tokens_.take("[")) return bracketed(begin(NodeKind::List, token.span, "["), "]");
        if (tokens_.take("{")) return bracketed(begin(NodeKind::Set, token.span, "{"), "}");
        if (tokens_.take("(")) return bracketed(begin(NodeKind::Tuple, token.span, "("), ")");
        const bool truth = tokens_.take("true") || tokens_.take("True");
        if (truth || tokens_.take("false") || tokens_.take("False")) {
            Node boolean = begin(NodeKind::Bool, token.span);
            boolean.number = truth ? 1 : 0;
            return boolean;
        }
        if (token.kind != Token::Kind::Name || token.text == "lambda" ||
            (is_keyword(token.text) && token.text != "turn")) {
            tokens_.unexpected("a value");
        }
        tokens_.next();
        if (token.text == kBuiltinModule && tokens_.take(".")) return builtin_call(token.span);
        if (!tokens_.take("(")) return begin(NodeKind::Name, token.span, token.text);
        return bracketed(begin(NodeKind::Call, token.span, token.text), ")");
    }

    Node builtin_call(Span from) {
        const Token& name = tokens_.next();
        if (!is_builtin(name.text)) {
            tokens_.source().fail(name.span, "this is no built-in function",
                                  "those are " + join(builtin_names(), ", "));
        }
        tokens_.expect("(", "after the name of a function");
        Node call = begin(NodeKind::Call, from, name.text);
        call.names_builtin = true;
        return bracketed(std::move(call), ")");
    }

    Node item(bool is_argument) {
        if (is_argument && tokens_.sees("*")) {
            Node spread = begin(NodeKind::Spread, tokens_.next().span);
            add(spread, expression());
            return spread;
        }
        if (!is_argument || !tokens_.sees(Token::Kind::Name) || !tokens_.sees("=", 1)) {
            return expression();
        }
        Node keyword = begin(NodeKind::Keyword, tokens_.peek().span, tokens_.peek().text);
        tokens_.next();
        tokens_.next();
        if (keyword.text == "key") return key(std::move(keyword));
        add(keyword, expression());
        return keyword;
    }

    // A lambda, or the name of a function, which stands for a lambda that calls it.
    Node key(Node made) {
        made.kind = NodeKind::Key;
        if (tokens_.take("lambda")) {
            add(made, parse_pattern(tokens_, "the name of an argument"));
            tokens_.expect(":", "after the argument of a lambda");
            add(made, expression());
            return made;
        }
        const Token& name = tokens_.expect_name("a lambda, or the name of a function");
        const Node element = begin(NodeKind::Name, name.span, "an element");
        Node call = begin(NodeKind::Call, name.span, name.text);
        add(call, element);
        add(made, element);
        add(made, std::move(call));
        return made;
    }

    // What stands between brackets: items with commas between them, or a comprehension.
    Node bracketed(Node node, std::string_view bracket) {
        const bool is_call = node.kind == NodeKind::Call;
        bool has_comma = false;
        while (!tokens_.sees(bracket)) {
            Node value = item(is_call);
            if (node.children.empty() && tokens_.sees("for")) {
                value = generator(std::move(value), is_call ? "(" : node.text);
                if (!is_call) {
                    value.span = node.span;
                    close(value, bracket);
                    return value;
                }
            }
            add(node, std::move(value));
            if (!tokens_.take(",")) break;
            has_comma = true;
        }
        if (!tokens_.sees(bracket)) {
            const bool is_dict = node.kind == NodeKind::Set && tokens_.sees(":");
            tokens_.unexpected(fmt::format("',' or '{}'", bracket),
                               std::string(is_dict ? hint_for_type("dict") : ""));
        }
        close(node, bracket);
        if (node.kind != NodeKind::Tuple || has_comma || node.children.size() != 1) return node;
        Node inner = std::move(node.children[0]);
        if (inner.kind != NodeKind::Name) inner.span = node.span;
        return inner;
    }

    Node generator(Node element, std::string bracket) {
        Node node = begin(NodeKind::Generator, element.span, std::move(bracket));
        while (tokens_.sees("for") || tokens_.sees("if")) {
            const Token& word = tokens_.next();
            if (word.text == "for") {
                add(node, for_clause(true));
            } else {
                Node filter = begin(NodeKind::If, word.span);
                add(filter, binary(Or));
                add(node, std::move(filter));
            }
        }
        add(node, std::move(element));
        return node;
    }

    TokenStream& tokens_;
};

}  // namespace

syntax::Node parse_expression(TokenStream& tokens) { return ExpressionParser(tokens).expression(); }

syntax::Node parse_expressions(TokenStream& tokens, std::optional<syntax::Node>* condition) {
    return ExpressionParser(tokens).expressions(condition);
}

syntax::Node parse_pattern(TokenStream& tokens, std::string_view wanted) {
    return ExpressionParser(tokens).pattern(wanted);
}

syntax::Node parse_for_clause(TokenStream& tokens, bool ends_at_if) {
    return ExpressionParser(tokens).for_clause(ends_at_if);
}

bool is_arithmetic_operator(std::string_view symbol) {
    return std::any_of(kOperators.begin(), kOperators.end(),
                       [&](const Infix& op) { return op.symbol == symbol && op.level > Range; });
}

}  // namespace whowins::rules
