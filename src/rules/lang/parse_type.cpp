#include <fmt/format.h>

#include "base/text.hpp"
#include "rules/lang/expression_checker.hpp"
#include "rules/lang/habits.hpp"
#include "rules/lang/parse_block.hpp"

namespace whowins::rules {
namespace {

Type parse_fields(TokenStream& tokens, std::string_view bracket) {
    const Span span = tokens.peek().span;
    std::vector<Type> types;
    do {
        if (tokens.sees(".."))
            tokens.unexpected("a type", "a tuple has a fixed length: write 'list[T]'");
        types.push_back(parse_type(tokens));
    } while (tokens.take(",") && !tokens.sees(bracket));
    tokens.expect(bracket, "after the types");
    return tuple_type(tokens.source(), types, span);
}

[[noreturn]] void not_a_type(const TokenStream& tokens) {
    const std::string& word = tokens.peek().text;
    const std::string_view hint = hint_for_type(word);
    tokens.unexpected(
        "a type",
        !hint.empty()
            ? std::string(hint)
            : did_you_mean(word, {"int", "bool", "str", "set", "bag", "list", "tuple"},
                           "the types are int, bool, str, set, bag, list[T] and tuple[A, B]"));
}

}  // namespace

Type parse_type(TokenStream& tokens) {
    const TokenStream::Nesting nesting(tokens);
    if (tokens.sees("<", 1) || (tokens.sees("int") && tokens.sees("[", 1))) {
        tokens.source().fail(tokens.peek().span, "this type is written as in C++",
                             "write 'list[int]', 'list[list[int]]' or 'set'");
    }
    if (tokens.take("int")) return kInt;
    if (tokens.take("bool")) return kBool;
    if (tokens.take("str")) return kStr;
    if (tokens.sees("set") || tokens.sees("bag")) {
        const std::string& word = tokens.next().text;
        if (tokens.take("[")) {
            if (!tokens.take("int"))
                tokens.unexpected("'int'", fmt::format("a {} holds ints only", word));
            tokens.expect("]", "after the type");
        }
        return word == "set" ? kSet : kBag;
    }
    if (tokens.take("(")) return parse_fields(tokens, ")");
    if (tokens.take("tuple")) {
        if (!tokens.take("["))
            tokens.unexpected("'[' and the types of its parts",
                              "write, for example, 'tuple[int, int]'");
        return parse_fields(tokens, "]");
    }
    if (!tokens.take("list")) not_a_type(tokens);
    if (!tokens.take("[")) return kIntList;
    const Type element = parse_type(tokens);
    tokens.expect("]", "after the type");
    return element.list_of();
}

}  // namespace whowins::rules
