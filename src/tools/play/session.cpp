#include "tools/play/session.hpp"

#include <algorithm>

namespace whowins::tools::play {

Session::Session(Analyst& analyst, int person) : analyst_(analyst), person_(person) {
    enter({.layout = analyst.start()});
}

// Whether the machine's own `again` moves led back here, and it holds the draw by repeating them.
bool Session::circles_alone(const Moment& moment) {
    if (moment.player == person_) return false;
    for (auto past = history_.rbegin(); past != history_.rend() && past->player != person_;
         ++past) {
        if (past->layout == moment.layout) return analyst_.verdict(moment.layout).outcome == 0;
    }
    return false;
}

void Session::enter(Moment moment) {
    if (!moment.ended_by_move) {
        moment.repeats = !passed_.emplace(moment.layout, moment.player).second;
        moment.result =
            moment.repeats && circles_alone(moment) ? Result::Draw : analyst_.result(moment.layout);
    }
    history_.push_back(std::move(moment));
}

bool Session::take_back() {
    if (history_.size() == 1) return false;
    if (!now().ended_by_move && !now().repeats) passed_.erase({now().layout, now().player});
    history_.pop_back();
    return true;
}

i128 Session::margin_for(int player) {
    const i128 ahead = is_over() ? 0 : analyst_.verdict(now().layout).score.value_or(0);
    return now().points[player] - now().points[1 - player] +
           (player == now().player ? ahead : -ahead);
}

int Session::outcome_for(int player) {
    if (analyst_.is_scoring()) return static_cast<int>(std::clamp<i128>(margin_for(player), -1, 1));
    const int outcome =
        is_over() ? value_of(now().result, Goal::Outcome) : analyst_.verdict(now().layout).outcome;
    return player == now().player ? outcome : -outcome;
}

// A winner who never makes progress must come back to a position, so that is the time to pay for
// distances.
LegalMove Session::best_option() {
    if (now().repeats && analyst_.verdict(now().layout).outcome > 0) analyst_.need_progress();
    return analyst_.natural_option(now().layout).value();
}

void Session::play(const LegalMove& option) {
    Moment next = now();
    next.points[next.player] += option.score;
    next.result = option.result;
    next.ended_by_move = option.result != Result::Continue;
    next.repeats = false;
    if (!next.ended_by_move) {
        next.layout = analyst_.after(option);
        if (!option.again) next.player = 1 - next.player;
    }
    enter(std::move(next));
}

bool Session::undo() {
    const auto is_persons = [&](const Moment& moment) { return moment.player == person_; };
    if (std::none_of(history_.begin(), history_.end() - 1, is_persons)) return false;
    do {
        take_back();
    } while (!is_persons(now()));
    return true;
}

void Session::restart() {
    while (history_.size() > 1) take_back();
}

}  // namespace whowins::tools::play
