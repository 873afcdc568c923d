#include "solve/search.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "native/native_game.hpp"
#include "solve/cycle_error.hpp"

namespace whowins {
namespace {

constexpr size_t kShownOfCycle = 12;

Technique technique_for(Method method) {
    if (method == Method::Backtrack) return Technique::Backtrack;
    return method == Method::Table ? Technique::BottomUp : Technique::Memo;
}

}  // namespace

Search::Search(Job& job, const Constants& constants, Meter& meter)
    : job_(job),
      constants_(constants),
      meter_(meter),
      technique_(technique_for(job.options().method)) {}

MethodUsed Search::method() const {
    return {job_.options().method == Method::Reference ? Technique::Reference : technique_,
            native_};
}

void Search::forget() {
    engine_.reset();
    sum_.reset();
    cycle_finder_.reset();
}

void Search::use_retrograde_analysis() {
    technique_ = Technique::Retrograde;
    forget();
}

i64 Search::value(std::span<const Position> parts, Job::Outlook outlook) {
    if (native_) return run(parts);
    const bool prefix_sums = job_.options().uses(Shortcut::PrefixSums);
    i64 value = 0;
    auto module = job_.interpret_or_load({}, outlook, meter_, [&] {
        if (!game_)
            game_ =
                std::make_unique<InterpretedGame>(job_.program(), constants_, meter_, prefix_sums);
        value = run(parts);
    });
    if (!module) return value;
    forget();
    game_ = std::make_unique<NativeGame>(std::move(module), job_.program(), constants_, meter_,
                                         prefix_sums);
    native_ = true;
    return run(parts);
}

i64 Search::run(std::span<const Position> parts) {
    try {
        return ask_engine(parts);
    } catch (const CycleFound& cycle) {
        use_retrograde_analysis();
        if (job_.goal() != Goal::Outcome || job_.program().splits) refuse_cycle(cycle);
    } catch (...) {
        forget();
        throw;
    }
    return run(parts);
}

i64 Search::ask_engine(std::span<const Position> parts) {
    if (job_.is_misere_sum()) {
        // A part that comes back can make sums grow for ever, so cycles are sought part by part.
        if (!cycle_finder_)
            cycle_finder_ = make_memo_search(*game_, {Goal::Grundy, Result::Loss}, meter_);
        if (!sum_) sum_ = std::make_unique<WholeSum>(*game_, job_.program(), meter_);
        for (const std::string& key : keys_of(parts)) cycle_finder_->value(key);
    }
    if (!engine_) {
        const auto make = technique_ == Technique::Backtrack ? make_backtracker
                          : technique_ == Technique::Memo    ? make_memo_search
                                                             : make_bottom_up;
        engine_ = make(sum_ ? *sum_ : *game_, {job_.goal(), job_.program().stuck}, meter_);
    }
    return engine_->value(key_for(parts));
}

std::vector<std::string> Search::keys_of(std::span<const Position> parts) const {
    std::vector<std::string> keys;
    for (const Position& part : parts) keys.push_back(encode(job_.program(), part, meter_));
    return keys;
}

std::string Search::key_for(std::span<const Position> parts) {
    return sum_ ? sum_->key_for(keys_of(parts)) : encode(job_.program(), parts.front(), meter_);
}

void Search::find_best(std::span<const Position> parts) {
    if (engine_) engine_->find_best(key_for(parts));
}

std::optional<i64> Search::known(std::span<const Position> parts) {
    return engine_ ? engine_->known(key_for(parts)) : std::nullopt;
}

i64 Search::distance(std::span<const Position> parts) {
    return engine_ ? engine_->distance(key_for(parts)) : 0;
}

void Search::refuse_cycle(const CycleFound& cycle) {
    const Program& program = job_.program();
    PlayError error(program.scoring ? "play can go round a cycle, which a scoring game may not do"
                    : program.splits
                        ? "a part can come back in a cycle, which a game that splits may not allow"
                        : "play can go round a cycle, so the game has no Grundy values",
                    program.scoring || program.splits
                        ? "change the rules so that every move brings the end nearer"
                        : "leave --grundy out: endless play is then a draw");
    const size_t length = cycle.keys.size();
    error.add_note(fmt::format("the cycle, of {}:", counted(length, "move")));
    for (size_t i = 0; i <= length; ++i) {
        if (i < kShownOfCycle || i == length) {
            error.add_note(
                fmt::format("{} {}", i == 0 ? "  " : "->", game_->show(cycle.keys[i % length])));
        } else if (i == kShownOfCycle) {
            error.add_note("   ...");
        }
    }
    throw CycleError(error);
}

}  // namespace whowins
