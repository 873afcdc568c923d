// The negative of a game is its rules with the players exchanged. It is made in the text, so that
// a certificate holds the rules that were played.
#include "base/text.hpp"
#include "rules/lang/lexer.hpp"
#include "rules/lang/rules.hpp"

namespace whowins::rules {

Program negative_of(const Program& game) {
    if (game.scoring) {
        throw InputError(quote(game.source->name()) + " keeps a score, so it cannot be subtracted",
                         "add a copy of its rules in which the players are exchanged");
    }
    const std::u32string& text = game.source->text();
    std::u32string negated;
    size_t copied = 0;
    for (const Token& token : read_tokens(*game.source)) {
        const bool is_turn = token.kind == Token::Kind::Name && token.text == "turn";
        if (!is_turn && token.kind != Token::Kind::Expectation) continue;
        // The known answers are those of the game itself.
        const size_t begin =
            is_turn ? token.span.begin : text.rfind('\n', token.span.begin - 1) + 1;
        negated += text.substr(copied, begin - copied) + (is_turn ? U"(1 - turn)" : U"");
        copied = token.span.end;
    }
    return read_rules("-" + game.source->name(), to_utf8(negated + text.substr(copied)));
}

}  // namespace whowins::rules
