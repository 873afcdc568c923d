#include "verify/referee.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "verify/value_text.hpp"

namespace whowins::verify {
namespace {

// The ints that open the brackets of a move's name. With them, the interpreter need not walk a
// range that may hold 10^18 choices. They only narrow the search for the name.
std::vector<Value> leading_choices(const Move& move, std::string_view name) {
    std::vector<Value> choices;
    std::string_view rest = name.substr(move.name.size());
    for (const Choice& choice : move.choices) {
        const Expr& variable = *choice.variable;
        if (variable.type != kInt || std::ranges::count(move.unshown, variable.slot) > 0) break;
        rest.remove_prefix(std::min(rest.find_first_not_of("(, "), rest.size()));
        const std::string_view digits = rest.substr(0, rest.find_first_of(",)"));
        const std::optional<i64> number = read_number(digits);
        if (!number) break;
        choices.emplace_back(*number);
        rest.remove_prefix(digits.size());
    }
    return choices;
}

// Takes the mark and a number from 1 up off the end of the text, and gives that number less one.
size_t take_ordinal(std::string_view& text, std::string_view mark) {
    const size_t at = text.rfind(mark);
    if (at == std::string_view::npos) return 0;
    const i64 number = read_number(text.substr(at + mark.size())).value_or(0);
    if (number < 1) return 0;
    text = text.substr(0, at);
    return number - 1;
}

}  // namespace

Referee::Referee(std::span<const Table> tables, Meter& meter) : meter_(meter) {
    for (const auto& [program, constants, start] : tables) {
        walkers_.emplace_back(*program, *constants, meter);
        lookers_.emplace_back(*program, *constants, meter);
        partizan_ = partizan_ || program->partizan;
        start_.turn = std::max(start_.turn, start->turn);
    }
    for (const Table& table : tables)
        start_.pieces.push_back(piece_of(start_.pieces.size(), *table.start));
}

Piece Referee::piece_of(size_t game, const Position& position) {
    Piece piece{game, position, games() > 1 ? fmt::format("({})", game + 1) : ""};
    Evaluator& evaluator = lookers_[game].evaluator();
    evaluator.look_at(position);
    for (const auto& [name, value] : program(game).shown) {
        if (!piece.text.empty()) piece.text += ' ';
        piece.text.append(name) += '=';
        append_value(piece.text, evaluator.value(*value), value->type);
    }
    if (piece.text.empty()) piece.text = "()";
    meter_.spend(std::ssize(piece.text));
    return piece;
}

std::string Referee::text(const Situation& situation) const {
    std::string text = situation.pieces.empty() ? "nothing" : "";
    for (const Piece& piece : situation.pieces)
        text.append(text.empty() ? "" : " + ").append(piece.text);
    if (partizan_) text += situation.turn == 0 ? " turn=0" : " turn=1";
    return text;
}

bool Referee::is_ended(const Piece& piece) {
    return lookers_[piece.game].ending(piece.position) != Result::Continue;
}

Result Referee::ending(const Situation& situation) {
    if (games() > 1 || program(0).splits) return Result::Continue;
    return lookers_[0].ending(situation.pieces[0].position);
}

Result Referee::result(const Situation& situation) {
    if (const Result ended = ending(situation); ended != Result::Continue) return ended;
    const bool is_stuck = std::ranges::all_of(situation.pieces, [&](const Piece& piece) {
        return is_ended(piece) || lookers_[piece.game].is_stuck(piece.position);
    });
    return is_stuck ? program(0).stuck : Result::Continue;
}

// A part in which neither player can move stays so for ever, and has no bearing on the game.
bool Referee::is_dead(size_t game, const Position& position) {
    Interpreter& looker = lookers_[game];
    return program(game).splits && looker.is_stuck(position) &&
           (!program(game).partizan || looker.is_stuck({position.state, 1 - position.turn}));
}

Played Referee::play(const Situation& situation, size_t piece, const Step& step) {
    Played played{piece, step.result, step.again, step.score, {{}, situation.turn}};
    if (step.result != Result::Continue) return played;
    std::vector<Piece>& pieces = played.next.pieces;
    for (const Piece& other : situation.pieces) {
        if (&other == &situation.pieces[piece]) continue;
        meter_.spend(std::ssize(other.text));
        pieces.push_back(other);
    }
    const size_t game = situation.pieces[piece].game;
    for (const Position& part : step.parts) {
        if (!is_dead(game, part)) pieces.push_back(piece_of(game, part));
    }
    std::ranges::sort(pieces, {}, [](const Piece& one) { return std::tie(one.game, one.text); });
    if (partizan_ && !step.again) played.next.turn = 1 - situation.turn;
    for (Piece& one : pieces) one.position.turn = program(one.game).partizan ? played.next.turn : 0;
    return played;
}

bool Referee::each_step(const Piece& piece, Interpreter::Visit visit) {
    return is_ended(piece) || walkers_[piece.game].each_move(piece.position, visit);
}

bool Referee::each_move(const Situation& situation, Visit visit) {
    const std::vector<Piece>& pieces = situation.pieces;
    for (size_t piece = 0; piece < pieces.size(); ++piece) {
        if (piece > 0 && pieces[piece].text == pieces[piece - 1].text) continue;
        const auto visit_step = [&](const Step& step) {
            Played played = play(situation, piece, step);
            return visit(played);
        };
        if (!each_step(pieces[piece], visit_step)) return false;
    }
    return true;
}

bool Referee::each_named(const Situation& situation, size_t piece, std::string_view name,
                         Visit visit) {
    if (piece >= situation.pieces.size() || is_ended(situation.pieces[piece])) return true;
    const Piece& moved = situation.pieces[piece];
    const auto visit_step = [&](const Step& step) {
        if (move_name(moved) != name) return true;
        Played played = play(situation, piece, step);
        return visit(played);
    };
    const std::vector<Move>& moves = program(moved.game).moves;
    for (size_t move = 0; move < moves.size(); ++move) {
        if (moves[move].name == name.substr(0, name.find('(')) &&
            !walkers_[moved.game].one_move(moved.position, move, leading_choices(moves[move], name),
                                           visit_step))
            return false;
    }
    return true;
}

MoveText MoveText::read(std::string_view text) {
    const size_t namesake = take_ordinal(text, " #");
    const size_t piece = take_ordinal(text, " in ");
    return {std::string(text), piece, namesake};
}

std::string MoveText::text(const Situation& situation) const {
    return name + (situation.pieces.size() > 1 ? fmt::format(" in {}", piece + 1) : "") +
           (namesake > 0 ? fmt::format(" #{}", namesake + 1) : "");
}

}  // namespace whowins::verify
