#include "solve/answers/valuation.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "rules/eval/move_limit.hpp"
#include "solve/answers/tabulate.hpp"
#include "solve/general/driver.hpp"
#include "solve/general/form_maker.hpp"
#include "solve/plan/planner.hpp"
#include "solve/plan/start.hpp"

namespace whowins::solve {
namespace {

template <class Work>
auto refusing_cycles(const Work& work) {
    try {
        return work();
    } catch (const CycleError& cycle) {
        InputError error(
            "the game is loopy: play can go round a cycle, so it has no canonical form",
            "'solve' tells who wins it, with endless play as a draw");
        for (const std::string& note : cycle.notes()) error.add_note(note);
        throw error;
    }
}

// One game of the sum.
class Term {
public:
    Term(const GivenGame& game, bool is_whole, Planner& planner, CanonicalForms& forms)
        : job_(*game.job), forms_(forms), start_(job_, *game.inputs, forms.meter()) {
        start_.settle_or_refuse();
        Meter& meter = forms.meter();
        if (job_.program().partizan) {
            by_forms_.emplace(job_, constants(), forms);
        } else {
            by_grundy_ = planner.solver_for(job_, constants(),
                                            {{start()},
                                             is_whole,
                                             meter.budget().threads(),
                                             false,
                                             std::make_shared<const Inputs>(*game.inputs)},
                                            meter);
        }
    }

    const Position& start() { return start_.setup().start(); }
    Interpreter interpreter() { return {job_.program(), constants(), forms_.meter()}; }

    Form form_of(Parts parts) {
        if (by_grundy_) return forms_.nimber(by_grundy_->value(parts).value());
        Form sum{};
        for (const Position& part : parts) sum = forms_.add(sum, by_forms_->form_of(part).value());
        return sum;
    }

    void each_option(int player, FunctionRef<void(std::string, Form)> visit) {
        Interpreter rules = interpreter();
        const Position position{start().state, job_.program().partizan ? player : 0};
        if (rules.ending(position) != Result::Continue) return;
        need_listable_moves(rules, position, sizeof(Appraisal::Option));
        rules.each_move(position, [&](const Step& step) {
            visit(rules.move_name(), form_of(step.parts));
            return true;
        });
    }

private:
    const Constants& constants() { return start_.setup().constants(); }

    Job& job_;
    CanonicalForms& forms_;
    Start start_;
    std::optional<FormMaker> by_forms_;
    std::unique_ptr<Solver> by_grundy_;
};

void mark_options(Appraisal& appraisal, CanonicalForms& forms) {
    std::array<std::set<Form>, 2> values;
    for (const Appraisal::Option& option : appraisal.options)
        values[option.player].insert(option.form);
    for (Appraisal::Option& option : appraisal.options) {
        const int player = option.player;
        option.is_dominated = std::ranges::any_of(values[player], [&](Form other) {
            return other != option.form && forms.is_as_good(player, other, option.form);
        });
        for (u32 i = 0; !option.is_reversible && i < forms.option_count(option.form, 1 - player);
             ++i)
            option.is_reversible =
                forms.is_as_good(player, appraisal.form, forms.option(option.form, 1 - player, i));
    }
}

Appraisal appraise_terms(std::span<const GivenGame> games, const Wishes& wishes,
                         CanonicalForms& forms) {
    Planner planner;
    std::deque<Term> terms;
    std::vector<Form> own;
    std::vector<std::string> starts;
    Appraisal appraisal;
    for (const GivenGame& game : games) {
        in_game(terms.size(), games.size(), [&] {
            Term& term = terms.emplace_back(game, wishes.moves, planner, forms);
            own.push_back(term.form_of({&term.start(), 1}));
        });
        appraisal.form = forms.add(appraisal.form, own.back());
        Interpreter interpreter = terms.back().interpreter();
        interpreter.show_boards_as_rows(!wishes.boards_as_lists);
        starts.push_back(interpreter.show(terms.back().start()));
    }
    appraisal.start = starts.size() == 1 ? starts[0] : "(" + join(starts, ") + (") + ")";
    if (!wishes.moves) return appraisal;
    for (const int player : {0, 1}) {
        for (size_t game = 0; game < terms.size(); ++game) {
            Form others{};
            for (size_t other = 0; other < terms.size(); ++other)
                others = other == game ? others : forms.add(others, own[other]);
            terms[game].each_option(player, [&](std::string name, Form form) {
                appraisal.options.push_back(
                    {std::move(name), game, player, forms.add(others, form)});
            });
        }
    }
    mark_options(appraisal, forms);
    return appraisal;
}

// Rows with the same constants share their work.
TableSummary tabulate_partizan(Job& job, const Inputs& inputs, CanonicalForms& forms,
                               const FormSink& sink) {
    TableSummary summary{count_rows(inputs), 0, {}};
    Start start(job, inputs, forms.meter());
    Constants constants;
    std::optional<FormMaker> maker;
    for (u64 row = 0; row < summary.rows; ++row) {
        forms.meter().spend();
        inputs.each_value(row, [&](size_t range, i64 value) {
            start.setup().set(inputs.ranges[range].input, Value(value));
        });
        if (const Setting* broken = start.settle()) {
            if (++summary.refused == summary.rows) start.setup().refuse(*broken);
            sink(row, {});
            continue;
        }
        if (!maker || constants != start.setup().constants()) {
            maker.reset();
            constants = start.setup().constants();
            maker.emplace(job, constants, forms);
        }
        sink(row, maker->form_of(start.setup().start()));
        summary.methods.insert({Technique::CanonicalForms, maker->is_native()});
    }
    return summary;
}

}  // namespace

JobOptions options_for_values(const std::vector<Summand>& games, JobOptions options) {
    for (size_t game = 0; game < games.size(); ++game) {
        const Program& rules = games[game].rules;
        in_game(game, games.size(), [&] {
            if (rules.scoring) {
                throw InputError("a scoring game has no canonical form",
                                 "'solve' gives its score, and 'solve --moves' that of each move");
            }
            if (options.misere || rules.stuck == Result::Win) {
                throw InputError(
                    "canonical forms are values in normal play, and this is misère play",
                    "'quotient' gives the values of a heap game in misère play");
            }
            if (rules.stuck == Result::Draw || uses_again(rules)) {
                throw InputError(fmt::format("a game that uses '{}' has no canonical form",
                                             uses_again(rules) ? "again" : "stuck draws"),
                                 "'solve' tells who wins it");
            }
            try {
                refuse_endings(rules, false);
            } catch (InputError& error) {
                error.add_note("a value says how a game plays in any sum");
                throw;
            }
            if (const auto obstacle = rules.why_no_grundy(); obstacle && !rules.partizan)
                throw InputError("this game has no value: " + *obstacle,
                                 "'solve' tells who wins it");
        });
    }
    options.is_summand = true;
    options.grundy = games.size() == 1 && !games[0].rules.partizan;
    return options;
}

Appraisal appraise(std::span<const GivenGame> games, const Wishes& wishes, CanonicalForms& forms) {
    return refusing_cycles([&] { return appraise_terms(games, wishes, forms); });
}

TableSummary tabulate_forms(Job& job, const Inputs& inputs, CanonicalForms& forms,
                            const FormSink& sink) {
    return refusing_cycles([&] {
        if (job.program().partizan) return tabulate_partizan(job, inputs, forms, sink);
        return tabulate(job, inputs, [&](u64 row, const std::optional<Verdict>& verdict) {
            sink(row, verdict ? std::optional(forms.nimber(verdict->number())) : std::nullopt);
        });
    });
}

}  // namespace whowins::solve
