// Plays the strategy against every reply. Where its owner is to move, the certificate names one
// move; where the other player is, the rules give them all, so none can be left out.
//
// A win needs every line to end, and to end well. A draw needs only that no line is lost, since
// endless play is a draw. A score needs every line to end, and the worst of them to pay enough.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "verify/checks.hpp"
#include "verify/graph.hpp"

namespace whowins::verify {
namespace {

class StrategyCheck {
public:
    StrategyCheck(Referee& referee, const ClaimedValue& claim, const Entries& moves)
        : referee_(referee), claim_(claim), moves_(moves) {}

    u64 run() {
        const std::vector<bool> owners = owners_move_first(claim_);
        for (const bool owner_moves : owners) reach(referee_.start(), owner_moves, nullptr, 0);
        while (!waiting_.empty()) {
            const Visit visit = std::move(waiting_.back());
            waiting_.pop_back();
            expand(visit);
        }
        if (is_scoring()) {
            const std::vector<i128> worth = worst_scores();
            for (size_t root = 0; root < owners.size(); ++root)
                need_score(worth[root], owners[root]);
        } else if (claim_.value != 0) {
            walk_back([](size_t) {});
        }
        return graph_.size();
    }

private:
    struct Visit {
        size_t node;
        Situation situation;
        bool owner_moves;
        size_t parent;
        std::string move;  // The one that led here from the parent; empty at the start.
    };

    bool is_scoring() const { return claim_.goal == Goal::Score; }
    // The text of a node is that of its position, and then a mark of who is to move.
    std::string_view position(size_t node) const {
        const std::string_view text = graph_.text(node);
        return text.substr(0, text.size() - 1);
    }
    bool owner_moves(size_t node) const { return graph_.text(node).back() == '+'; }

    size_t reach(Situation situation, bool owner_moves, const Visit* from, size_t piece) {
        const auto [node, is_new] =
            graph_.add(referee_.text(situation) + (owner_moves ? '+' : '-'));
        if (!is_new) return node;
        waiting_.push_back(
            {node, std::move(situation), owner_moves, from != nullptr ? from->node : 0,
             from != nullptr ? referee_.move_name(from->situation.pieces[piece]) : ""});
        return node;
    }

    [[noreturn]] void reject(const Visit& visit, const std::string& cause) const {
        Rejected error(cause);
        error.add_note("at the position " + quote(position(visit.node)));
        if (!visit.move.empty()) {
            error.add_note(fmt::format("after {} {} at {}",
                                       owner_moves(visit.parent) ? "its move" : "the reply",
                                       quote(visit.move), quote(position(visit.parent))));
        }
        throw Rejected(error);
    }

    // The result is for the player to move.
    void finish(const Visit& visit, Result result, const std::string& how) const {
        const int outcome = value_of(result, Goal::Outcome) * (visit.owner_moves ? 1 : -1);
        if (is_scoring() || outcome >= std::abs(claim_.value)) return;
        reject(visit, fmt::format("the strategy does not prove a {}: it {}{}", claim_text(claim_),
                                  outcome < 0 ? "loses" : "only draws", how));
    }

    void follow(const Visit& visit, Played& played) {
        if (played.result != Result::Continue) {
            finish(
                visit, played.result,
                " by the move " + quote(referee_.move_name(visit.situation.pieces[played.piece])));
            return;
        }
        const bool owner_moves_next = visit.owner_moves == played.again;
        graph_.link(visit.node,
                    reach(std::move(played.next), owner_moves_next, &visit, played.piece));
        if (is_scoring()) points_.push_back(played.score);
    }

    void expand(const Visit& visit) {
        if (const Result ending = referee_.ending(visit.situation); ending != Result::Continue) {
            finish(visit, ending, "");
        } else if (visit.owner_moves) {
            make_move(visit);
        } else {
            try_replies(visit);
        }
    }

    void make_move(const Visit& visit) {
        const auto entry = moves_.find(position(visit.node));
        if (entry == moves_.end()) {
            const Result result = referee_.result(visit.situation);
            if (result == Result::Continue) {
                reject(visit, visit.move.empty() ? "the strategy has no first move"
                                                 : "the strategy is missing a reply");
            }
            finish(visit, result, ", with no legal move");
            return;
        }
        MoveText move = MoveText::read(entry->second);
        const auto take = [&](Played& played) {
            if (move.namesake-- > 0) return true;
            follow(visit, played);
            return false;
        };
        if (referee_.each_named(visit.situation, move.piece, move.name, take))
            reject(visit, fmt::format("the strategy's move {} is illegal", quote(entry->second)));
    }

    void try_replies(const Visit& visit) {
        bool is_stuck = true;
        referee_.each_move(visit.situation, [&](Played& played) {
            is_stuck = false;
            follow(visit, played);
            return true;
        });
        if (is_stuck) finish(visit, referee_.program(0).stuck, ", as the other player cannot move");
    }

    void walk_back(FunctionRef<void(size_t)> visit) const {
        const std::optional<size_t> node = graph_.from_the_end(referee_.meter(), visit);
        if (!node) return;
        throw GoesRound(
            fmt::format("the strategy goes round in a cycle, through the position {}",
                        quote(position(*node))),
            is_scoring() ? "endless play has no score" : "endless play is a draw, not a win");
    }

    // For the owner, from each node on. A line has under 2^64 moves, so 128 bits hold its points.
    std::vector<i128> worst_scores() const {
        std::vector<i128> worth(graph_.size());
        walk_back([&](size_t node) {
            std::optional<i128> worst;
            size_t edge = graph_.first_edge(node);
            for (const size_t next : graph_.targets(node)) {
                const i128 points = points_[edge++];
                const i128 total = worth[next] + (owner_moves(node) ? points : -points);
                worst = std::min(worst.value_or(total), total);
            }
            worth[node] = worst.value_or(0);
        });
        return worth;
    }

    void need_score(i128 worth, bool owner_moves) const {
        const i128 for_mover = owner_moves ? worth : -worth;
        if (owner_moves ? for_mover >= claim_.value : for_mover <= claim_.value) return;
        throw Rejected(fmt::format(
            "the strategy does not prove the {}: it only shows that the score is at {} {}",
            claim_text(claim_), owner_moves ? "least" : "most", for_mover));
    }

    Referee& referee_;
    const ClaimedValue& claim_;
    const Entries& moves_;
    Graph graph_;
    Buffer<i64> points_;  // Of each edge, for the mover.
    std::vector<Visit> waiting_;
};

}  // namespace

std::vector<bool> owners_move_first(const ClaimedValue& claim) {
    if (claim.goal == Goal::Score || claim.value == 0) return {true, false};
    return {claim.value > 0};
}

u64 check_strategy(Referee& referee, const ClaimedValue& claim, const Entries& moves) {
    if (claim.goal == Goal::Grundy) throw Rejected("a strategy does not prove a Grundy value");
    return StrategyCheck(referee, claim, moves).run();
}

}  // namespace whowins::verify
