#include "solve/plan/sum_search.hpp"

#include <algorithm>

#include "analysis/shapes/heap_model.hpp"
#include "analysis/unproved.hpp"
#include "solve/engine/interpreted_game.hpp"
#include "solve/engine/whole_sum.hpp"
#include "solve/plan/cycle_error.hpp"
#include "solve/plan/engine_choice.hpp"
#include "solve/search/game_space.hpp"
#include "solve/search/search_engine.hpp"

namespace whowins {
namespace {

// A WholeSum takes games with no cycle, as those of one heap are; in one that splits, a cycle is an
// error anyway.
bool can_be_sorted(const GameInPlay& game, Meter& meter) {
    const Job& job = *game.job;
    if (!job.options().uses(Shortcut::HeapLists) || job.program().partizan) return false;
    if (job.program().splits) return true;
    try {
        const HeapModel model =
            find_heap_model(job.program(), job.form(), *game.constants, Goal::Outcome, meter);
        return model.value_below.has_value();
    } catch (const Unproved&) {
        return false;
    }
}

}  // namespace

SumSearch::SumSearch(std::span<const GameInPlay> games, const std::vector<size_t>& played,
                     const CanonicalForms* forms, Terms terms, Meter& meter)
    : forms_(forms),
      terms_(terms),
      options_(games[0].job->options()),
      meter_(meter),
      technique_(first_technique(options_)) {
    for (const GameInPlay& game : games) partizan_ = partizan_ || game.job->program().partizan;
    std::map<const Job*, const GameMaker*> makers;
    for (const size_t index : played) {
        Job& job = *games[index].job;
        const auto alike = std::ranges::find_if(played_, [&](const Played& other) {
            return other.program == &job.program() && *other.constants == *games[index].constants;
        });
        if (alike != played_.end() && terms.stuck == Result::Win &&
            (alike->indices.size() > 1 || can_be_sorted(games[index], meter))) {
            alike->indices.push_back(index);
            job.note("its heaps are kept sorted");
            continue;
        }
        const GameMaker*& maker = makers[&job];
        if (maker == nullptr) maker = &makers_.emplace_back(job);
        played_.push_back({{index}, &job.program(), games[index].constants, maker});
    }
}

// The rest comes last, as moves in it are seldom the urgent ones.
std::unique_ptr<SumGame> SumSearch::make_game(Meter& meter) const {
    std::vector<SumGame::Term> terms;
    for (const Played& played : played_) {
        SumGame::Term& term = terms.emplace_back();
        term.partizan = played.program->partizan;
        term.game = played.maker->make(*played.constants, meter);
        if (!played.has_parts()) continue;
        term.inner = std::move(term.game);
        term.game = std::make_unique<WholeSum>(*term.inner, *played.program, meter);
    }
    if (forms_ != nullptr)
        terms.push_back(
            {nullptr, std::make_unique<FormGame>(*forms_, meter, partizan_), partizan_});
    return std::make_unique<SumGame>(std::move(terms), meter);
}

std::unique_ptr<Engine> SumSearch::make_engine() {
    if (technique_ == Technique::Search) {
        return make_search(
            [this](Meter& meter) { return make_game_space(make_game(meter), terms_, meter); },
            terms_, options_.tuning_for(meter_.budget().threads()), meter_);
    }
    return make_plain_engine(technique_, *game_, terms_, meter_);
}

std::string SumSearch::key_for(const Layout& layout, Form rest) {
    std::vector<std::string> keys;
    for (const Played& played : played_) {
        const SumGame::Term& term = game_->term(keys.size());
        std::vector<std::string> parts;
        for (const size_t index : played.indices) {
            for (const Position& part : layout.games[index])
                parts.push_back(encode(*played.program, part, meter_));
        }
        try {
            keys.push_back(played.has_parts() ? static_cast<WholeSum&>(*term.game).key_for(parts)
                                              : std::move(parts[0]));
        } catch (const CycleFound& cycle) {
            refuse_cycle(*played.program, *term.inner, cycle);
        }
    }
    if (forms_ != nullptr)
        keys.push_back(FormGame(*forms_, meter_, partizan_).key_for(rest, layout.turn));
    return game_->key_for(keys, layout.turn);
}

void SumSearch::forget() {
    engine_.reset();
    game_.reset();
}

void SumSearch::use_retrograde_analysis() {
    technique_ = Technique::Retrograde;
    forget();
}

void SumSearch::run_from(size_t maker, FunctionRef<void()> work) {
    if (maker == makers_.size()) {
        work();
        return;
    }
    makers_[maker].run(meter_, [&] { run_from(maker + 1, work); }, [&] { forget(); });
}

i64 SumSearch::value(const Layout& layout, Form rest) {
    i64 value = 0;
    run_from(0, [&] { value = ask_engine(layout, rest); });
    return value;
}

i64 SumSearch::ask_engine(const Layout& layout, Form rest) {
    try {
        if (!game_) game_ = make_game(meter_);
        if (!engine_) engine_ = make_engine();
        return engine_->value(key_for(layout, rest));
    } catch (const CycleFound& cycle) {
        engine_.reset();
        if (terms_.goal != Goal::Outcome) {
            // A game that splits has had its cycles refused, so some other game is to blame.
            const auto blamed = std::ranges::find_if(
                played_, [](const Played& played) { return !played.program->splits; });
            refuse_cycle(*blamed->program, *game_, cycle);
        }
    } catch (...) {
        forget();
        throw;
    }
    use_retrograde_analysis();
    return ask_engine(layout, rest);
}

void SumSearch::find_best(const Layout& layout, Form rest) {
    try {
        if (engine_) engine_->find_best(key_for(layout, rest));
    } catch (const CycleFound&) {
        return;  // value() will meet it too, if it matters.
    }
}

std::optional<i64> SumSearch::known(const Layout& layout, Form rest) {
    return engine_ ? engine_->known(key_for(layout, rest)) : std::nullopt;
}

i64 SumSearch::distance(const Layout& layout, Form rest) {
    return engine_ ? engine_->distance(key_for(layout, rest)) : 0;
}

MethodUsed SumSearch::method() const {
    return {options_.method == Method::Reference ? Technique::Reference : technique_,
            std::ranges::any_of(makers_, &GameMaker::is_native)};
}

}  // namespace whowins
