#include "solve/general/sum_search.hpp"

#include <algorithm>

#include "analysis/shapes/heap_model.hpp"
#include "analysis/unproved.hpp"
#include "solve/engine/interpreted_game.hpp"
#include "solve/engine/whole_sum.hpp"
#include "solve/general/driver.hpp"

namespace whowins::solve {
namespace {

// A WholeSum takes games with no cycle, as those of one heap are; in one that splits, a cycle is an
// error anyway.
bool can_be_sorted(const GameInPlay& game, Meter& meter) {
    const Job& job = *game.job;
    if (!job.options().uses(Shortcut::HeapLists) || job.program().partizan) return false;
    if (job.program().splits) return true;
    try {
        const HeapModel model =
            find_heap_model(job.program(), job.form().get(), *game.constants, Goal::Outcome, meter);
        return model.value_below.has_value();
    } catch (const Unproved&) {
        return false;
    }
}

}  // namespace

SumSearch::SumSearch(std::span<const GameInPlay> games, const std::vector<size_t>& played,
                     Convention convention, Meter& meter, const CanonicalForms* forms,
                     std::function<Form(Parts)> rest)
    : forms_(forms),
      rest_(std::move(rest)),
      convention_(convention),
      options_(games[0].job->options()),
      meter_(meter),
      driver_(first_technique(options_), convention.goal == Goal::Outcome,
              [this](Technique technique) {
                  game_ = make_game(meter_);
                  return make_engine(
                      technique, [this](Meter& own) { return make_game(own); }, convention_,
                      options_.tuning_for(meter_.budget().threads()), meter_);
              }) {
    for (const GameInPlay& game : games) partizan_ = partizan_ || game.job->program().partizan;
    std::map<const Job*, const GameMaker*> makers;
    for (const size_t index : played) {
        Job& job = *games[index].job;
        const auto alike = std::ranges::find_if(played_, [&](const Played& other) {
            return other.program == &job.program() && *other.constants == *games[index].constants;
        });
        if (alike != played_.end() && convention.stuck == Result::Win &&
            (alike->indices.size() > 1 || can_be_sorted(games[index], meter))) {
            alike->indices.push_back(index);
            job.note("sorted-heaps", "its heaps are kept sorted");
            continue;
        }
        const GameMaker*& maker = makers[&job];
        if (maker == nullptr) maker = &makers_.emplace_back(job);
        played_.push_back({{index}, &job.program(), games[index].constants, maker});
    }
}

// The rest comes last, as moves in it are seldom the urgent ones.
std::unique_ptr<SumGame> SumSearch::make_game(Meter& meter) const {
    std::vector<SumGame::Member> members;
    for (const Played& played : played_) {
        SumGame::Member& member = members.emplace_back();
        member.partizan = played.program->partizan;
        member.game = played.maker->make(*played.constants, meter);
        if (!played.has_parts()) continue;
        member.inner = std::move(member.game);
        member.game = std::make_unique<WholeSum>(*member.inner, *played.program, meter);
    }
    if (forms_ != nullptr)
        members.push_back(
            {nullptr, std::make_unique<FormGame>(*forms_, meter, partizan_), partizan_});
    return std::make_unique<SumGame>(std::move(members), meter);
}

// Where no partizan part is left, it does not matter whose turn it is.
std::string SumSearch::key_for(Parts layout) {
    const int turn = layout.empty() ? 0 : std::ranges::max(layout, {}, &Position::turn).turn;
    std::vector<std::string> keys;
    for (const Played& played : played_) {
        const SumGame::Member& member = game_->member(keys.size());
        std::vector<std::string> parts;
        for (const size_t index : played.indices) {
            for (const Position& part : parts_in(layout, index))
                parts.push_back(encode(*played.program, part, meter_));
        }
        try {
            keys.push_back(played.has_parts() ? static_cast<WholeSum&>(*member.game).key_for(parts)
                                              : std::move(parts[0]));
        } catch (const CycleFound& cycle) {
            refuse_cycle(*played.program, *member.inner, cycle);
        }
    }
    if (forms_ != nullptr)
        keys.push_back(FormGame(*forms_, meter_, partizan_).key_for(rest_(layout), turn));
    return game_->key_for(keys, turn);
}

void SumSearch::run_from(size_t maker, FunctionRef<void()> work) {
    if (maker == makers_.size()) {
        work();
        return;
    }
    makers_[maker].run(meter_, [&] { run_from(maker + 1, work); }, [&] { driver_.forget(); });
}

std::optional<i64> SumSearch::value(Parts parts) {
    i64 value = 0;
    try {
        run_from(
            0, [&] { driver_.run([&](Engine& engine) { value = engine.value(key_for(parts)); }); });
    } catch (const CycleFound& cycle) {
        // A game that splits has had its cycles refused, so some other game is to blame.
        const auto blamed = std::ranges::find_if(
            played_, [](const Played& played) { return !played.program->splits; });
        refuse_cycle(*blamed->program, *game_, cycle);
    }
    return value;
}

std::optional<size_t> SumSearch::find_best(Parts parts) {
    try {
        if (Engine* engine = driver_.engine()) engine->find_best(key_for(parts));
    } catch (const CycleFound&) {
        return {};  // value() will meet it too, if it matters.
    }
    return {};
}

std::optional<i64> SumSearch::known(Parts parts) {
    return driver_.engine() != nullptr ? driver_.engine()->known(key_for(parts)) : std::nullopt;
}

std::optional<i64> SumSearch::distance(Parts parts) {
    if (driver_.engine() == nullptr || !driver_.has_distances()) return {};
    return driver_.engine()->distance(key_for(parts));
}

MethodUsed SumSearch::method() const {
    return {options_.method == Method::Reference ? Technique::Reference : driver_.technique(),
            std::ranges::any_of(makers_, &GameMaker::is_native)};
}

}  // namespace whowins::solve
