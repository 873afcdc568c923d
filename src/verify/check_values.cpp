// Checks a table of Grundy values. Each position that play can reach has to be in it, with the
// least value that no move leaves, where a split leaves the xor of its parts. If play cannot
// cycle, only the true values do that, by induction from the end. By the Sprague-Grundy theorem,
// the value of a sum is then the xor of its games', and it is lost exactly when that is 0.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "verify/checks.hpp"
#include "verify/graph.hpp"
#include "verify/value_text.hpp"

namespace whowins::verify {
namespace {

class ValueCheck {
public:
    ValueCheck(Referee& referee, const Entries& values) : referee_(referee), values_(values) {}

    // Of the start.
    i64 value() {
        i64 total = 0;
        for (const Piece& piece : referee_.start().pieces) total ^= stated_[reach(piece)].value;
        while (!waiting_.empty()) {
            const auto [node, piece] = std::move(waiting_.back());
            waiting_.pop_back();
            expand(node, piece);
        }
        if (const std::optional<size_t> node =
                graph_.from_the_end(referee_.meter(), [](size_t) {})) {
            throw GoesRound(fmt::format("play can go round in a cycle, through the position {}",
                                        quote(graph_.text(*node))),
                            "such a game has no Grundy values");
        }
        if (graph_.size() < values_.size())
            throw Rejected("the certificate gives a value to a position that play cannot reach");
        return total;
    }

private:
    struct Stated {
        i64 value;
        size_t linked_from;  // The latest node with an edge to this one, which needs no second.
    };

    size_t reach(Piece piece) {
        const auto [node, is_new] = graph_.add(piece.text);
        if (!is_new) return node;
        const auto entry = values_.find(piece.text);
        const std::optional<i64> value =
            entry != values_.end() ? read_number(entry->second) : std::nullopt;
        if (!value)
            throw Rejected("the certificate is missing the value of the position " +
                           quote(piece.text));
        stated_.push_back({*value, SIZE_MAX});
        waiting_.emplace_back(node, std::move(piece));
        return node;
    }

    void expand(size_t node, const Piece& piece) {
        std::vector<i64> left;
        referee_.each_step(piece, [&](const Step& step) {
            i64 total = 0;
            for (const Position& part : step.parts) {
                const size_t next = reach(referee_.piece_of(piece.game, part));
                if (std::exchange(stated_[next].linked_from, node) != node) graph_.link(node, next);
                total ^= stated_[next].value;
            }
            left.push_back(total);
            return true;
        });
        std::ranges::sort(left);
        i64 least = 0;
        for (const i64 value : left) least += value == least ? 1 : 0;
        if (least == stated_[node].value) return;
        throw Rejected(fmt::format(
            "the position {} is given the value {}, but the least that no move leaves is {}",
            quote(piece.text), stated_[node].value, least));
    }

    Referee& referee_;
    const Entries& values_;
    Graph graph_;
    std::vector<Stated> stated_;
    std::vector<std::pair<size_t, Piece>> waiting_;
};

}  // namespace

u64 check_values(Referee& referee, const ClaimedValue& claim, const Entries& values) {
    for (size_t game = 0; game < referee.games(); ++game) {
        if (const std::optional<std::string> obstacle = referee.program(game).why_no_grundy())
            throw Rejected("the certificate gives Grundy values to a game that has none: " +
                           *obstacle);
    }
    const i64 value = ValueCheck(referee, values).value();
    const ClaimedValue truth{claim.goal, claim.goal == Goal::Grundy ? value : value != 0 ? 1 : -1};
    if (truth.value != claim.value) {
        throw Rejected(fmt::format("the values do not prove the claim {}: they prove {}",
                                   quote(claim_text(claim)), quote(claim_text(truth))));
    }
    return values.size();
}

}  // namespace whowins::verify
