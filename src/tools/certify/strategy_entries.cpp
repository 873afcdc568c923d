#include <algorithm>
#include <unordered_set>

#include "tools/certify/proofs.hpp"

namespace whowins::tools::certify {
namespace {

using verify::MoveText;
using verify::Played;
using verify::Situation;

// A look for a handy move stops after this many moves, or if their guards take this long.
constexpr size_t kMovesAtAGlance = 200;
constexpr std::chrono::seconds kLongestGlance{1};

// Depth first, since the solver's table then still holds what it has found nearby.
class StrategyWriter {
public:
    StrategyWriter(verify::Referee& referee, Analyst& analyst, bool reuse, Allowance& allowance)
        : referee_(referee), analyst_(analyst), allowance_(allowance), reuse_(reuse) {}

    std::string write(const verify::ClaimedValue& claim) {
        glances_ = claim.goal == Goal::Outcome;
        for (const bool owner_moves : owners_move_first(claim))
            reach(referee_.start(), owner_moves);
        while (!waiting_.empty()) {
            const auto [situation, owner_moves] = std::move(waiting_.back());
            waiting_.pop_back();
            if (situation.pieces.empty() || referee_.ending(situation) != Result::Continue)
                continue;
            if (owner_moves) {
                make_move(situation);
                continue;
            }
            for (const verify::Piece& piece : situation.pieces) allowance_.need_walkable(piece);
            referee_.each_move(situation, [&](Played& reply) {
                if (reply.result == Result::Continue) reach(std::move(reply.next), !reply.again);
                return true;
            });
        }
        return std::move(entries_);
    }

private:
    struct Choice {
        std::string name;
        Played played;
    };

    std::string key_of(const Situation& situation, bool owner_moves) const {
        return referee_.text(situation) + (owner_moves ? '+' : '-');
    }

    void reach(Situation situation, bool owner_moves) {
        const auto [key, is_new] = seen_.insert(key_of(situation, owner_moves));
        if (!is_new) return;
        allowance_.count_position(*key);
        waiting_.emplace_back(std::move(situation), owner_moves);
    }

    void make_move(const Situation& situation) {
        std::optional<Choice> choice = handy_move(situation);
        if (!choice) choice = best_move(situation);
        if (!choice) return;
        Played& played = choice->played;
        verify::append_entry(entries_, referee_.text(situation), spell(situation, *choice));
        if (played.result == Result::Continue) reach(std::move(played.next), played.again);
    }

    // It adds nothing to the strategy, or only a position in which the game is won.
    bool is_handy(const Played& played) {
        if (played.result != Result::Continue) return played.result == Result::Win;
        return (reuse_ && seen_.contains(key_of(played.next, played.again))) ||
               referee_.result(played.next) == (played.again ? Result::Win : Result::Loss);
    }

    std::optional<Choice> handy_move(const Situation& situation) {
        std::optional<Choice> found;
        if (!glances_) return found;
        size_t looked = 0;
        try {
            const Meter::Trial trial(referee_.meter(), Clock::now() + kLongestGlance);
            referee_.each_move(situation, [&](Played& played) {
                if (!is_handy(played)) return ++looked < kMovesAtAGlance;
                found = {referee_.move_name(situation.pieces[played.piece]), std::move(played)};
                return false;
            });
        } catch (const TrialOver&) {
            glances_ = false;
        } catch (const PlayError&) {
            return {};  // It lies on a move that the answer may not need.
        }
        return found;
    }

    std::optional<Choice> best_move(const Situation& situation) {
        Layout layout{{}, situation.turn};
        for (const verify::Piece& piece : situation.pieces)
            layout.parts.push_back(
                {piece.position.state, piece.position.turn, static_cast<int>(piece.game)});
        std::optional<LegalMove> best = analyst_.best_option(layout);
        if (!best) return {};
        // The Analyst's name ends in the part, and its layout holds the parts that the move leaves.
        if (parts_in(layout.parts, best->game).size() > 1) {
            const std::string part =
                " in " + analyst_.interpreter(best->game).show(layout.parts[best->part]);
            best->name.resize(best->name.size() - part.size());
        }
        const Parts after = best->next.parts;
        const Step step{best->result, best->again, best->score,
                        after.subspan(best->part, after.size() + 1 - layout.parts.size())};
        return Choice{best->name, referee_.play(situation, best->part, step)};
    }

    // Which of the moves of its name it is.
    std::string spell(const Situation& situation, const Choice& choice) {
        const auto effect = [&](const Played& played) {
            return std::tuple(played.result, played.again, played.score,
                              referee_.text(played.next));
        };
        MoveText move{choice.name, choice.played.piece, 0};
        referee_.each_named(situation, move.piece, move.name, [&](const Played& played) {
            if (effect(played) == effect(choice.played)) return false;
            ++move.namesake;
            return true;
        });
        return move.text(situation);
    }

    verify::Referee& referee_;
    Analyst& analyst_;
    Allowance& allowance_;
    bool reuse_;
    bool glances_ = false;
    std::unordered_set<std::string> seen_;
    std::vector<std::pair<Situation, bool>> waiting_;  // With whether the owner is to move.
    std::string entries_;
};

}  // namespace

std::string strategy_entries(verify::Referee& referee, Analyst& analyst,
                             const verify::ClaimedValue& claim, bool reuse, Allowance& allowance) {
    return StrategyWriter(referee, analyst, reuse, allowance).write(claim);
}

}  // namespace whowins::tools::certify
