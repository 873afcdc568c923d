#include "solve/plan/sum_solver.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "solve/plan/cycle_error.hpp"

namespace whowins {
namespace {

// A game with no more positions than this is small. With --eager, hardly any is.
constexpr u64 kFirstAllowance = 20'000;
constexpr u64 kFirstAllowanceIfEager = 4;
// Search may meet each position of the large game beside each position of the rest, so the more of
// those there are, the longer a form is worth waiting for.
constexpr double kRestPositionsToDouble = 10;

bool uses_again(const Program& program) {
    bool found = false;
    for (const Move& move : program.moves) {
        each_statement(move.body, [&](const Statement& statement) {
            found = found || statement.kind == Statement::Kind::Again;
        });
    }
    return found;
}

}  // namespace

SumSolver::SumSolver(std::span<const GameInPlay> games, const JobOptions& options, Wishes wishes,
                     Meter& meter, std::vector<std::string>& facts)
    : games_(games),
      options_(options),
      meter_(meter),
      facts_(facts),
      goal_(options.grundy       ? Goal::Grundy
            : program(0).scoring ? Goal::Score
                                 : Goal::Outcome),
      own_(games.size()) {
    if (program(0).stuck != Result::Loss) {
        search_everything(program(0).scoring ? "the games' own scores do not decide their sum"
                                             : "the games' own values do not decide misère play");
        return;
    }
    if (options.without.contains(Shortcut::Parts)) {
        search_everything("'parts' is switched off");
        return;
    }
    const auto has_grundy = [](const GameInPlay& game) { return game.job->goal() == Goal::Grundy; };
    if (wants_forms(options) || std::ranges::all_of(games, has_grundy)) {
        for (size_t game = 0; game < games.size(); ++game) {
            if (has_grundy(games[game])) find_grundy_value(game, wishes);
        }
        if (searched_games().empty()) {
            goal_ = Goal::Grundy;
            return;
        }
    }
    if (!wants_forms(options)) {
        search_everything(options.method == Method::Auto ? "canonical forms are switched off"
                                                         : "the method was forced");
        return;
    }
    forms_.emplace(meter);
    if (!with_forms([&] { find_forms(); })) return;
    const std::vector<size_t> searched = searched_games();
    if (searched.size() == games.size()) {
        search_everything("no game has a value of its own");
    } else if (!searched.empty()) {
        facts_.emplace_back(
            "search sees one canonical form in place of the games that have values");
        search_.emplace(games_, searched, &*forms_, Terms{}, meter_);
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
    facts_.push_back(fmt::format("game {} is left to search: {}", game + 1, reason));
}

void SumSolver::search_everything(const std::string& reason) {
    facts_.push_back("the whole sum is searched: " + reason);
    search_.reset();
    for (Own& own : own_) own = {};
    forms_.reset();
    search_.emplace(games_, searched_games(), nullptr, Terms{goal_, program(0).stuck}, meter_);
}

void SumSolver::find_grundy_value(size_t game, Wishes wishes) {
    const auto [job, constants, start] = games_[game];
    std::unique_ptr<Solver>& solver = own_[game].by_grundy;
    solver = std::make_unique<Solver>(
        *job, *constants, Demand{{*start}, wishes.moves || wishes.line, job->budget().threads()},
        meter_);
    try {
        const i64 value = solver->value({start, 1});
        facts_.push_back(fmt::format("game {} has the Grundy value {}, by {}", game + 1, value,
                                     solver->method().description()));
    } catch (const CycleError&) {
        if (program(game).splits || options_.grundy) throw;
        leave_to_search(game, "play can go round a cycle");
    }
}

// ByteGames that differ only in where play starts share their work.
std::shared_ptr<FormSolver> SumSolver::form_solver_for(size_t game) {
    const auto [job, constants, start] = games_[game];
    for (size_t other = 0; other < game; ++other) {
        if (own_[other].by_form && games_[other].job == job &&
            *games_[other].constants == *constants)
            return own_[other].by_form;
    }
    return std::make_shared<FormSolver>(*job, *constants, *forms_, meter_);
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
            if (!program(game).splits || !try_form(game, FormSolver::kUnlimited))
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
        facts_.push_back(fmt::format("game {} has the value {}", game + 1, forms_->name(*form)));
    } catch (const CycleError&) {
        if (program(game).splits) throw;
        leave_to_search(game, "it can go round a cycle, if a player may move twice in a row");
    } catch (const FormLimitError&) {
        leave_to_search(game, "its canonical form passes a limit");
    }
    return true;
}

u64 SumSolver::allowance_for_last(size_t game) {
    if (!searched_games().empty()) return FormSolver::kUnlimited;
    std::vector<Form> rest;
    for (size_t other = 0; other < games_.size(); ++other) {
        if (other != game) add_forms_of(other, {*games_[other].start}, rest);
    }
    const u64 first = options_.eager ? kFirstAllowanceIfEager : kFirstAllowance;
    double positions = 1;  // At most; adding the forms up to find out could cost more.
    for (const Form form : rest) positions *= FormGame(*forms_, meter_).count_positions(form);
    positions = std::min(positions, 1e6) / kRestPositionsToDouble;
    return static_cast<u64>(static_cast<double>(first) * (1 + positions * positions));
}

// None for a game that is searched.
void SumSolver::add_forms_of(size_t game, const Parts& parts, std::vector<Form>& forms) {
    const Own& own = own_[game];
    if (own.by_grundy) forms.push_back(forms_->nimber(own.by_grundy->value(parts)));
    if (!own.by_form) return;
    for (const Position& part : parts) forms.push_back(own.by_form->form_of(part).value());
}

std::vector<Form> SumSolver::forms_of(const Layout& layout) {
    std::vector<Form> forms;
    for (size_t game = 0; game < games_.size(); ++game)
        add_forms_of(game, layout.games[game], forms);
    return forms;
}

// The game 0 if everything is searched, as it may be after this call.
Form SumSolver::rest_of(const Layout& layout) {
    Form rest{};
    const auto add_up = [&] {
        for (const Form form : forms_of(layout)) rest = forms_->add(rest, form);
    };
    return forms_ && with_forms(add_up) ? rest : Form{};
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

i64 SumSolver::value(const Layout& layout) {
    i64 value = 0;
    if (!search_ && !forms_) {
        for (size_t game = 0; game < games_.size(); ++game)
            value ^= own_[game].by_grundy->value(layout.games[game]);
        return value;
    }
    const auto compare = [&] { value = forms_->wins(layout.turn, forms_of(layout)) ? 1 : -1; };
    if (!search_ && with_forms(compare)) return value;
    const Form rest = rest_of(layout);
    return search_->value(layout, rest);
}

std::optional<size_t> SumSolver::find_best(const Layout& layout) {
    if (search_) {
        const Form rest = rest_of(layout);
        search_->find_best(layout, rest);
    }
    if (search_ || forms_) return {};
    // As in Nim, a game whose value the xor would lower has a move that makes the xor 0.
    const i64 all = value(layout);
    for (size_t game = 0; game < games_.size(); ++game) {
        Solver& solver = *own_[game].by_grundy;
        const i64 own = solver.value(layout.games[game]);
        if (all != 0 && (own ^ all) > own) continue;
        solver.find_best(layout.games[game]);
        if (all != 0) return game;
    }
    return {};
}

std::optional<i64> SumSolver::known(const Layout& layout) {
    if (search_) {
        const Form rest = rest_of(layout);
        return search_->known(layout, rest);
    }
    if (forms_) return {};
    i64 all = 0;
    for (size_t game = 0; game < games_.size(); ++game) {
        const std::optional<i64> own = own_[game].by_grundy->known(layout.games[game]);
        if (!own) return {};
        all ^= *own;
    }
    return all;
}

std::vector<Hint> SumSolver::hints(const Layout& layout, i64 leaving) {
    if (search_ || forms_) return {};
    const i64 change = value(layout) ^ leaving;
    for (size_t game = 0; game < games_.size(); ++game) {
        Solver& solver = *own_[game].by_grundy;
        const i64 own = solver.value(layout.games[game]);
        if ((own ^ change) > own) continue;
        std::vector<Hint> found = solver.hints(layout.games[game], own ^ change);
        for (Hint& hint : found) hint.game = game;
        if (change != 0 || !found.empty()) return found;
    }
    return {};
}

i64 SumSolver::distance(const Layout& layout) {
    const Form rest = rest_of(layout);
    return search_->distance(layout, rest);
}

void SumSolver::need_distances() {
    if (forms_ || !search_) search_everything("a line of play needs distances to the end");
    search_->use_retrograde_analysis();
}

Verdict SumSolver::verdict_of(i64 value) const {
    return make_verdict(value, goal_, options_.grundy);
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

}  // namespace whowins
