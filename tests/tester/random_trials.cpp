#include "tester/random_trials.hpp"

#include <rapidcheck/Gen.h>
#include <rapidcheck/gen/Exec.h>

#include <algorithm>
#include <array>

#include "analysis/unproved.hpp"
#include "solve/board/board.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"
#include "tester/comparison.hpp"
#include "tester/shapes.hpp"

namespace whowins::testing::tester {
namespace {

// The code that is generated depends on these.
constexpr std::array kRewrites = {Shortcut::Divisors,    Shortcut::Ranges,     Shortcut::ListEnds,
                                  Shortcut::FixedValues, Shortcut::FixedState, Shortcut::Hoisting};
constexpr int kDearBoardPeriod = 100;
constexpr u64 kRareCpp = 100;
constexpr std::array kMethods = {Method::Reference, Method::Backtrack, Method::Memo,
                                 Method::Table,     Method::Auto,      Method::Auto};

// Whether it takes long to make the game's board, or to find that it has none.
bool has_dear_board(const Program& rules, const Words& inputs) {
    constexpr i64 kLittleWork = 500'000;
    Budget budget;
    Meter meter(budget);
    try {
        Setup setup(rules, meter);
        for (const auto& [input, value] : read_inputs(rules, inputs, false, budget).fixed)
            setup.set(input, value);
        if (setup.settle([](const ExprPtr&) { return false; }) != nullptr) return false;
        board::make_board(rules, setup.constants(), setup.start(),
                          {rules.scoring ? Goal::Score : Goal::Outcome, rules.stuck},
                          {false, false, false, false, kLittleWork}, meter);
    } catch (const board::TooMuchWork&) {
        return true;
    } catch (const Unproved&) {
        return false;
    } catch (const Error&) {
        return false;
    }
    return false;
}

class TrialMaker {
public:
    TrialMaker(Deal dealt, u64 boost) : dealt_(dealt), boost_(boost) {}

    std::vector<Trial> make() {
        add_first();
        for (const Method method : kMethods) trials_.push_back(varied(method));
        if (is_sum()) {
            if (is_due(dealt_.shape->periods.native)) add_native();
            return trials_;
        }
        add_one_switch();
        if (!plain_.game().range.empty() && one_in(3)) add_table(varied(any_method()));
        if (one_in(dealt_.shape->periods.other_starts)) add_other_starts(varied(Method::Auto));
        if (is_due(dealt_.shape->periods.native)) add_native();
        if (is_due(dealt_.shape->periods.python)) add_program(Language::Python);
        if (is_due(dealt_.shape->periods.cpp)) add_program(Language::Cpp);
        if (is_due(dealt_.shape->periods.law)) add_laws();
        return trials_;
    }

private:
    bool is_sum() const { return plain_.games.size() > 1; }
    bool is_due(u64 period) const {
        return period > 0 && boost_ > 0 && dealt_.ordinal % std::max<u64>(period / boost_, 1) == 0;
    }
    static Method any_method() { return one_in(2) ? Method::Auto : kMethods.at(pick(0, 5)); }

    void add_first() {
        plain_.games = dealt_.shape->make();
        plain_.options = interpreted();
        RandomGame& game = plain_.games.front();
        plain_.options.grundy = game.grundy;
        if (game.triggers.empty() && game.misses.empty()) vary_question();
        trials_.push_back(plain_);
        triggers_ = std::exchange(game.triggers, {});
    }

    void vary_question() {
        std::vector<Program> programs;
        try {
            for (const RandomGame& game : plain_.games) programs.push_back(program_of(game.rules));
        } catch (const Error&) {
            return;  // The comparison reports it.
        }
        const auto any = [&](auto holds) { return std::ranges::any_of(programs, holds); };
        JobOptions& options = plain_.options;
        if (!is_sum() && !one_in(kDearBoardPeriod) &&
            has_dear_board(programs[0], plain_.game().inputs))
            options.without.insert(Shortcut::Boards);
        options.misere = !programs[0].scoring && one_in(8);
        options.grundy = !options.misere &&
                         !any([](const Program& p) { return p.why_no_grundy().has_value(); }) &&
                         one_in(3);
        if (!any([](const Program& p) { return p.partizan; }) || one_in(2)) return;
        RandomGame& game = plain_.games[pick(0, std::ssize(plain_.games) - 1)];
        game.inputs.insert(game.inputs.begin(), "turn=1");
        for (Words& start : game.more) start.insert(start.begin(), "turn=1");
    }

    Trial varied(Method method) const {
        Trial trial = plain_;
        JobOptions& options = trial.options;
        options.method = method;
        options.eager = !one_in(5);
        for (size_t i = 0; i < kShortcutNames.size(); ++i) {
            if (one_in(6)) options.without.insert(static_cast<Shortcut>(i));
        }
        if (options.misere && one_in(2)) options.without.insert(Shortcut::Quotients);
        options.max_vector_words = 1 << pick(0, 3);
        options.always_tries_period = one_in(2);
        options.tuning.positions_alone = one_in(2) ? 8 : 1000;
        if (one_in(2)) options.tuning.table_bytes = 32 << 2 * pick(0, 3);
        if (one_in(2)) options.tuning.positions_in_full = 0;
        if (one_in(2)) options.tuning.small_cells = pick(1, 4);
        trial.threads = pick(1, 3);
        trial.wishes = {.moves = one_in(2), .line = one_in(2), .distance = !is_sum() && one_in(4)};
        return trial;
    }

    void add_one_switch() {
        Trial trial = plain_;
        trial.options.without.insert(kSearchTunings.at(pick(0, kSearchTunings.size() - 1)));
        trials_.push_back(trial);
    }

    void add_table(Trial trial) {
        trial.command = Command::Table;
        trial.options.tuning = {};
        trial.wishes = {};
        trials_.push_back(trial);
    }

    void add_other_starts(Trial trial) {
        trial.options.without.insert(Shortcut::Boards);
        for (const Words& start : plain_.game().more) {
            trial.games.front().inputs = start;
            trials_.push_back(trial);
        }
    }

    // The rewrites are the same in all, so that the rules are seldom compiled again.
    void add_native() {
        JobOptions native = compiled();
        native.without.insert(Shortcut::Laws);
        if (!one_in(4))
            native.without.insert({Shortcut::Push, Shortcut::Subsets, Shortcut::Intervals});
        for (const Shortcut rewrite : kRewrites) {
            if (one_in(8)) native.without.insert(rewrite);
        }
        const auto made = [&](Method method) {
            Trial trial = varied(method);
            JobOptions& options = trial.options;
            options.without.erase(Shortcut::Native);
            for (const Shortcut rewrite : kRewrites) options.without.erase(rewrite);
            options.without.insert(native.without.begin(), native.without.end());
            options.eager = true;
            options.toolchain = native.toolchain;
            options.notify = native.notify;
            return trial;
        };
        for (const Method method : kMethods) {
            if (method != Method::Reference) trials_.push_back(made(method));
        }
        if (is_sum()) return;
        add_other_starts(made(Method::Auto));
        if (!plain_.game().range.empty()) add_table(made(Method::Auto));
    }

    Trial plain(Command command) const {
        Trial trial = plain_;
        trial.command = command;
        trial.options.eager = false;
        return trial;
    }

    void add_program(Language language) {
        Trial trial = plain(Command::Emit);
        trial.language = language;
        trial.options.without.insert(Shortcut::Laws);
        // Only C++ has rows.
        if (trial.game().is_of_program && (triggers_ != "rows" || language == Language::Cpp))
            trials_.emplace_back(trial).games.front().triggers = triggers_;
        // A shape that often gets a C++ program has that for the sake of its own form.
        const bool keeps_form = language == Language::Cpp && !trial.game().is_of_program &&
                                dealt_.shape->periods.cpp < kRareCpp;
        trial.options.method = one_in(2) || keeps_form ? Method::Auto : kMethods.at(pick(1, 3));
        for (const Shortcut shortcut :
             {Shortcut::Rolling, Shortcut::PrefixSums, Shortcut::FixedState, Shortcut::ListEnds,
              Shortcut::Divisors, Shortcut::Ranges, Shortcut::Windows, Shortcut::Rows,
              Shortcut::Parts, Shortcut::Counts}) {
            if (one_in(6) && !keeps_form) trial.options.without.insert(shortcut);
        }
        // The last input is read, so that one program has many starts.
        for (size_t input = 0; input + 1 < trial.game().inputs.size(); ++input)
            trial.given |= one_in(3) ? 1U << input : 0;
        trials_.push_back(trial);
    }

    void add_laws() {
        // Other games often use all their time up.
        plain_.law_seconds = dealt_.shape->family == "Laws" ? 20 : 3;
        trials_.push_back(plain(Command::Law));
        Trial forced = plain(Command::Emit);
        forced.options.method = Method::Law;
        forced.law_seconds = 60;
        for (const Language language : {Language::Python, Language::Cpp}) {
            forced.language = language;
            trials_.push_back(forced);
        }
        forced.command = Command::Solve;
        if (!forced.game().more.empty()) forced.games.front().inputs = plain_.game().more.back();
        trials_.push_back(forced);
    }

    Deal dealt_;
    u64 boost_;
    Trial plain_;
    std::string triggers_;
    std::vector<Trial> trials_;
};

// Runs `make` as RapidCheck does a property, so that it may pick.
template <class Make>
auto from_seed(u64 seed, const Make& make) {
    std::optional<decltype(make())> made;
    rc::gen::exec([&] {
        made = make();
        return true;
    })(rc::Random(seed))
        .value();
    return std::move(made).value();
}

}  // namespace

std::vector<RandomGame> random_games(u64 seed) { return from_seed(seed, deal(seed).shape->make); }

std::vector<Trial> random_trials(u64 seed, u64 boost) {
    return from_seed(seed, [&] { return TrialMaker(deal(seed), boost).make(); });
}

}  // namespace whowins::testing::tester
