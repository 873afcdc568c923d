#include <cassert>
#include <unordered_set>

#include "solve/plan/planner.hpp"
#include "tools/certify/proofs.hpp"

namespace whowins::tools::certify {
namespace {

// In the order in which they are met.
std::deque<verify::Piece> reachable_pieces(verify::Referee& referee, const verify::Piece& start,
                                           Allowance& allowance) {
    std::deque<verify::Piece> pieces;
    std::unordered_set<std::string_view> seen;
    const auto reach = [&](verify::Piece piece) {
        if (seen.contains(piece.text)) return;
        allowance.count_position(piece.text);
        seen.insert(pieces.emplace_back(std::move(piece)).text);
    };
    reach(start);
    // The deque grows meanwhile, which ends its iterators but not its references.
    for (size_t done = 0; done < seen.size(); ++done) {
        allowance.need_walkable(pieces[done]);
        referee.each_step(pieces[done], [&](const Step& step) {
            for (const Position& part : step.parts) reach(referee.piece_of(start.game, part));
            return true;
        });
    }
    return pieces;
}

}  // namespace

std::string value_entries(verify::Referee& referee, std::span<const GameInPlay> games,
                          Allowance& allowance) {
    assert(std::ranges::all_of(
        games, [](const GameInPlay& game) { return game.job->goal() == Goal::Grundy; }));
    std::string entries;
    for (const verify::Piece& start : referee.start().pieces) {
        const std::deque<verify::Piece> pieces = reachable_pieces(referee, start, allowance);
        Job& job = *games[start.game].job;
        Meter meter(job.budget());
        Planner planner;
        const auto solver =
            planner.solver_for(job, *games[start.game].constants,
                               {{start.position}, true, job.budget().threads()}, meter);
        for (const verify::Piece& piece : pieces) {
            verify::append_entry(entries, piece.text,
                                 std::to_string(solver->value({&piece.position, 1}).value()));
        }
    }
    return entries;
}

}  // namespace whowins::tools::certify
