#include "tools/certify/allowance.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "rules/eval/move_limit.hpp"
#include "tools/certify/certify.hpp"
#include "verify/document.hpp"

namespace whowins::tools::certify {
namespace {

constexpr u64 kBytesPerPosition = 200;
// A step is a unit of the Meter: a turn of a loop in the rules, or a character of a position.
constexpr u64 kStepsPerPosition = 500;

}  // namespace

TooLarge::TooLarge(const std::string& need)
    : LimitError("the proof needs more than " + need,
                 "try smaller inputs or a larger --certificate-size; 'whowins law' proves an "
                 "answer for all sizes at once") {}

Allowance::Allowance(u64 positions, std::span<const GameInPlay> games)
    : max_positions_(positions),
      scale_(std::max(positions, kUsualCertificateSize)),
      budget_(within(games[0].job->budget())) {
    for (const GameInPlay& game : games) {
        rewritten_.emplace_back(game.job->program(), *game.constants, meter_);
        written_.emplace_back(game.job->rules(), *game.constants, meter_);
    }
}

void Allowance::refuse_steps() const {
    throw TooLarge(
        fmt::format("{} steps of the plain interpreter", show_count(scale_ * kStepsPerPosition)));
}

// A guard may refuse 10^18 choices in a row, and only the Budget hears from the interpreter then.
Limits Allowance::within(const Budget& job) {
    Limits limits = job.limits();
    limits.began =
        Clock::now() - std::chrono::duration_cast<Clock::duration>(Seconds(job.seconds()));
    limits.bytes = job.room();
    limits.progress = [this, show = job.limits().progress](const Progress& progress) {
        if (meter_.checks() > scale_ * kStepsPerPosition / Meter::kFuel) refuse_steps();
        if (show) show(progress);
    };
    return limits;
}

void Allowance::count_position(const std::string& text) {
    meter_.count_positions();
    if (++positions_ > max_positions_) throw TooLarge(counted(max_positions_, "position"));
    bytes_ += text.size();
    const u64 most = std::min(scale_ * kBytesPerPosition, verify::kMaxCertificateBytes / 2);
    if (bytes_ > most) throw TooLarge(show_bytes(most) + " for its positions");
}

void Allowance::need_walkable(const verify::Piece& piece) {
    static_assert(kMaxCertificateSize * kStepsPerPosition <= kMaxChoicesWalked);
    Evaluator& evaluator = rewritten_[piece.game];
    evaluator.look_at(piece.position);
    Position position{{}, piece.position.turn};
    for (const Shown& shown : evaluator.program().shown)
        position.state.push_back(evaluator.value(*shown.value));
    try {
        need_walkable_moves(written_[piece.game], position);
    } catch (const LimitError& error) {
        if (!error.place()) throw;  // It is one of the Budget's.
        refuse_steps();
    }
}

}  // namespace whowins::tools::certify
