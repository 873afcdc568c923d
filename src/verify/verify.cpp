#include "verify/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "rules/eval/setup.hpp"
#include "rules/lang/limits.hpp"
#include "rules/lang/rules.hpp"
#include "verify/checks.hpp"
#include "verify/value_text.hpp"

namespace whowins::verify {
namespace {

Program rules_of(const StatedGame& game, bool misere) {
    if (game.rules.size() > kMaxRulesBytes) throw Rejected("the certificate's rules are too long");
    // Format 1 gives slips a meaning. Rules without them mean the same either way.
    Program program = read_rules("<the certificate's rules>", game.rules, Slips::TakenAsWritten);
    if (misere && program.scoring) throw Rejected("a scoring game has no misère play");
    if (misere) program.stuck = Result::Win;
    return program;
}

void set_inputs(Setup& setup, const Program& program, const StatedGame& game, int turn) {
    std::set<const Setting*> given;
    for (const auto& [name, text] : game.inputs) {
        const Setting* input = program.find_input(name);
        if (input == nullptr || !given.insert(input).second) {
            throw Rejected(fmt::format("the certificate gives the input {}{}", quote(name),
                                       input == nullptr ? ", which its rules lack" : " twice"));
        }
        const std::optional<Value> value = read_value(text, input->target->type);
        if (!value) {
            throw Rejected(fmt::format("the certificate's input {} is not {}: {}", quote(name),
                                       input->target->type.with_article(), quote(text)));
        }
        setup.set(input, *value);
    }
    if (program.partizan) setup.set(nullptr, Value(turn));
    if (const Setting* broken = setup.settle([](const ExprPtr&) { return false; }))
        setup.refuse(*broken);
}

// A sum ends only when a player is stuck in all its games, and they agree on what that means.
bool suits_a_sum(const Program& program, const Program& first) {
    bool suits = program.scoring == first.scoring && program.stuck == first.stuck &&
                 (program.scoring || program.stuck != Result::Draw);
    for (const Ending& ending : program.endings)
        suits = suits && ending.result == Result::Loss && program.stuck == Result::Loss;
    for (const Move& move : program.moves) {
        each_statement(move.body, [&](const Statement& statement) {
            suits = suits && statement.kind != Statement::Kind::Finish;
        });
    }
    return suits;
}

Verified check(const Document& document, Meter& meter) {
    const Heading& heading = document.heading();
    std::deque<Program> programs;
    std::deque<Setup> setups;
    std::vector<Table> tables;
    for (const StatedGame& game : heading.games) {
        meter.check();
        const Program& program = programs.emplace_back(rules_of(game, heading.misere));
        if (heading.games.size() > 1 && !suits_a_sum(program, programs.front()))
            throw Rejected("the certificate adds games whose sum has no meaning");
        Setup& setup = setups.emplace_back(program, meter);
        set_inputs(setup, program, game, heading.turn);
        tables.push_back({&program, &setup.constants(), &setup.start()});
    }
    if (programs.front().scoring != (heading.claim.goal == Goal::Score)) {
        throw Rejected(programs.front().scoring ? "the game keeps a score, but none is claimed"
                                                : "a score is claimed, but the game keeps none");
    }
    Referee referee(tables, meter);
    Verified verified{heading, referee.text(referee.start()), referee.is_partizan(), {}, 0};
    if (heading.by_values) {
        verified.positions = check_values(referee, heading.claim, document.entries());
        return verified;
    }
    verified.positions = check_strategy(referee, heading.claim, document.entries());
    const auto first = document.entries().find(verified.start);
    if (first != document.entries().end() && owners_move_first(heading.claim).front() &&
        referee.ending(referee.start()) == Result::Continue)
        verified.first_move = first->second;
    return verified;
}

}  // namespace

Verified verify_certificate(std::string_view bytes, Meter& meter) {
    const Document document(bytes, meter);
    try {
        return check(document, meter);
    } catch (const InputError& fault) {
        Rejected error(fmt::format("the certificate's game fails: {}", fault.what()), {},
                       fault.place());
        for (const std::string& note : fault.notes()) error.add_note(note);
        throw Rejected(error);
    }
}

}  // namespace whowins::verify
