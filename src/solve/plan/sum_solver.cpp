#include "solve/plan/sum_solver.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "solve/general/driver.hpp"
#include "solve/values/notation.hpp"

namespace whowins::solve {
namespace {

// A game with no more positions than this is small. With --eager, hardly any is.
constexpr u64 kFirstAllowance = 20'000;
constexpr u64 kFirstAllowanceIfEager = 4;
// Search may meet each position of the large game beside each position of the rest, so the more of
// those there are, the longer a form is worth waiting for.
constexpr double kRestPositionsToDouble = 10;

}  // namespace

SumSolver::SumSolver(std::span<const GameInPlay> games, std::span<const Demand> demands,
                     Planner& planner, Meter& meter)
    : games_(games),
      options_(games[0].job->options()),
      meter_(meter),
      goal_(options_.grundy      ? Goal::Grundy
            : program(0).scoring ? Goal::Score
                                 : Goal::Outcome),
      own_(games.size()) {
    if (program(0).stuck != Result::Loss) {
        search_everything(program(0).scoring ? "the games' own scores do not decide their sum"
                                             : "the games' own values do not decide misère play");
        return;
    }
    if (options_.without.contains(Shortcut::Parts)) {
        search_everything("'parts' is switched off");
        return;
    }
    const auto has_grundy = [](const GameInPlay& game) { return game.job->goal() == Goal::Grundy; };
    if (wants_forms(options_) || std::ranges::all_of(games, has_grundy)) {
        for (size_t game = 0; game < games.size(); ++game) {
            const auto [job, constants, start] = games[game];
            if (has_grundy(games[game]))
                find_grundy_value(game, planner.solver_for(*job, *constants, demands[game], meter));
        }
        if (searched_games().empty()) {
            goal_ = Goal::Grundy;
            return;
        }
    }
    if (!wants_forms(options_)) {
        search_everything(options_.method == Method::Auto ? "canonical forms are switched off"
                                                          : "the method was forced");
        return;
    }
    forms_.emplace(meter);
    if (!with_forms([&] { find_forms(); })) return;
    const std::vector<size_t> searched = searched_games();
    if (searched.size() == games.size()) {
        search_everything("no game has a value of its own");
    } else if (!searched.empty()) {
        note("sum-with-form",
             "search sees one canonical form in place of the games that have values");
        search_.emplace(games_, searched, Convention{}, meter_, &*forms_,
                        [this](Parts) { return rest_; });
    }
}

std::vector<size_t> SumSolver::searched_games() const {
    std::vector<size_t> searched;
    for (size_t game = 0; game < own_.size(); ++game) {
        if (!own_[game].by_grundy && !own_[game].by_form) searched.push_back(game);
    }
    return searched;
}

void SumSolver::leave_to_search(size_t game, const std::string& reason) {
    own_[game] = {};
    note("sum-left-to-search", fmt::format("game {} is left to search: {}", game + 1, reason));
}

void SumSolver::search_everything(const std::string& reason) {
    note("sum-searched", "the whole sum is searched: " + reason);
    search_.reset();
    for (Own& own : own_) own = {};
    forms_.reset();
    search_.emplace(games_, searched_games(), Convention{goal_, program(0).stuck}, meter_);
}

void SumSolver::find_grundy_value(size_t game, std::unique_ptr<Solver> solver) {
    try {
        const i64 value = solver->value({games_[game].start, 1}).value();
        note("sum-grundy-value", fmt::format("game {} has the Grundy value {}, by {}", game + 1,
                                             value, solver->method().description()));
        own_[game].by_grundy = std::move(solver);
    } catch (const CycleError&) {
        if (program(game).splits || options_.grundy) throw;
        leave_to_search(game, "play can go round a cycle");
    }
}

// ByteGames that differ only in where play starts share their work.
std::shared_ptr<FormMaker> SumSolver::form_solver_for(size_t game) {
    const auto [job, constants, start] = games_[game];
    for (size_t other = 0; other < game; ++other) {
        if (own_[other].by_form && games_[other].job == job &&
            *games_[other].constants == *constants)
            return own_[other].by_form;
    }
    return std::make_shared<FormMaker>(*job, *constants, *forms_);
}

// The allowance doubles until at most one form is missing.
void SumSolver::find_forms() {
    std::vector<size_t> missing;
    for (size_t game = 0; game < games_.size(); ++game) {
        if (uses_again(program(game))) {
            leave_to_search(game, "it uses 'again'");
        } else if (program(game).partizan) {
            own_[game].by_form = form_solver_for(game);
            // Search would have to keep all the parts of a game that splits.
            if (!program(game).splits || !try_form(game, FormMaker::kUnlimited))
                missing.push_back(game);
        }
    }
    for (u64 allowance = options_.eager ? kFirstAllowanceIfEager : kFirstAllowance;
         missing.size() > 1; allowance *= 2)
        std::erase_if(missing, [&](size_t game) { return try_form(game, allowance); });
    if (missing.empty()) return;
    const u64 allowance = allowance_for_last(missing[0]);
    if (!try_form(missing[0], allowance)) {
        leave_to_search(
            missing[0],
            fmt::format("its canonical form needs over {} positions, and the rest is simple",
                        show_count(allowance)));
    }
}

// False if the allowance was too small to tell whether the game has a form.
bool SumSolver::try_form(size_t game, u64 allowance) {
    try {
        const std::optional<Form> form =
            own_[game].by_form->form_of(*games_[game].start, allowance);
        if (!form) return false;
        const std::string name = name_of(*forms_, *form);
        note(name.find_first_of("{+") == 0         ? "sum-switch"
             : name.find('/') != std::string::npos ? "sum-fraction"
                                                   : "sum-form",
             fmt::format("game {} has the value {}", game + 1, name));
    } catch (const CycleError&) {
        if (program(game).splits) throw;
        leave_to_search(game, "it can go round a cycle, if a player may move twice in a row");
    } catch (const FormLimitError&) {
        leave_to_search(game, "its canonical form passes a limit");
    }
    return true;
}

u64 SumSolver::allowance_for_last(size_t game) {
    if (!searched_games().empty()) return FormMaker::kUnlimited;
    std::vector<Form> rest;
    for (size_t other = 0; other < games_.size(); ++other) {
        if (other != game) add_forms_of(other, {games_[other].start, 1}, rest);
    }
    const u64 first = options_.eager ? kFirstAllowanceIfEager : kFirstAllowance;
    double positions = 1;  // At most; adding the forms up to find out could cost more.
    for (const Form form : rest) positions *= FormGame(*forms_, meter_).count_positions(form);
    positions = std::min(positions, 1e6) / kRestPositionsToDouble;
    return static_cast<u64>(static_cast<double>(first) * (1 + positions * positions));
}

// None for a game that is searched.
void SumSolver::add_forms_of(size_t game, Parts parts, std::vector<Form>& forms) {
    const Own& own = own_[game];
    if (own.by_grundy) forms.push_back(forms_->nimber(*own.by_grundy->value(parts)));
    if (!own.by_form) return;
    for (const Position& part : parts) forms.push_back(own.by_form->form_of(part).value());
}

std::vector<Form> SumSolver::forms_of(Parts parts) {
    std::vector<Form> forms;
    for (size_t game = 0; game < games_.size(); ++game)
        add_forms_of(game, parts_in(parts, game), forms);
    return forms;
}

// After this call, everything may be left to search.
void SumSolver::find_rest(Parts parts) {
    rest_ = {};
    if (!forms_) return;
    with_forms([&] {
        for (const Form form : forms_of(parts)) rest_ = forms_->add(rest_, form);
    });
}

bool SumSolver::with_forms(FunctionRef<void()> work) {
    try {
        work();
        return true;
    } catch (const FormLimitError&) {
        search_everything("a canonical form passes a limit");
    } catch (const MemoryError&) {
        search_everything("the canonical forms do not fit in memory");
    }
    return false;
}

std::optional<i64> SumSolver::value(Parts parts) {
    if (adds_grundy_values()) return NimSum::value(parts);
    const int turn = parts.empty() ? 0 : std::ranges::max(parts, {}, &Position::turn).turn;
    i64 value = 0;
    if (!search_ && with_forms([&] { value = forms_->wins(turn, forms_of(parts)) ? 1 : -1; }))
        return value;
    find_rest(parts);
    return search_->value(parts);
}

std::optional<size_t> SumSolver::find_best(Parts parts) {
    if (!search_) return forms_ ? std::nullopt : NimSum::find_best(parts);
    find_rest(parts);
    return search_->find_best(parts);
}

std::optional<i64> SumSolver::known(Parts parts) {
    if (!search_) return forms_ ? std::nullopt : NimSum::known(parts);
    find_rest(parts);
    return search_->known(parts);
}

std::vector<Hint> SumSolver::hints(Parts parts, i64 leaving) {
    return adds_grundy_values() ? NimSum::hints(parts, leaving) : std::vector<Hint>();
}

std::optional<i64> SumSolver::distance(Parts parts) {
    if (!search_) return {};
    find_rest(parts);
    return search_->distance(parts);
}

MethodUsed SumSolver::method() const {
    MethodUsed method = search_ ? search_->method()
                                : MethodUsed{forms_ ? Technique::CanonicalForms : Technique::Sum};
    method.native = method.native || std::ranges::any_of(own_, [](const Own& own) {
                        return own.by_grundy ? own.by_grundy->method().native
                                             : own.by_form && own.by_form->is_native();
                    });
    return method;
}

}  // namespace whowins::solve
