// A heap game gets a table up to the bound, and no clock has a say in its row. Any other game, and
// a rules file whose table proves nothing, gets the hunt for a formula that `law` makes; and if
// that proves nothing either, a table by whatever method there is.
#include "survey/examine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "analysis/substitution.hpp"
#include "api/workings.hpp"
#include "base/machine.hpp"
#include "base/text.hpp"
#include "catalog/families.hpp"
#include "law/periodic_law.hpp"
#include "survey/long_table.hpp"

namespace whowins::survey {
namespace {

constexpr i64 kGlanceBound = 4096;
constexpr double kGlanceSeconds = 0.5;

// The first `require` line that the given inputs break, whatever the free ones are.
const Setting* broken_requirement(Question& question) {
    const Program& rules = question.workings().job().rules();
    const laws::Given given = laws::given_by(question.workings().inputs());
    Meter meter(question.workings().budget());
    Constants constants(rules.constants.size());
    Position start{std::vector<Value>(rules.state.size())};
    if (given.contains("turn")) start.turn = static_cast<int>(given.at("turn").number());
    Evaluator evaluator(rules, constants, meter);
    evaluator.look_at(start);
    Reads unknown;
    const auto is_known = [&](const ExprPtr& expr) {
        if (!expr) return false;
        Reads reads;
        reads.add(rules, *expr);
        return std::ranges::find_first_of(reads.state, unknown.state) == reads.state.end() &&
               std::ranges::find_first_of(reads.constants, unknown.constants) ==
                   reads.constants.end();
    };
    for (const Setting& setting : rules.settings) {
        if (!setting.target) {
            std::vector<ExprPtr> conjuncts;
            add_conjuncts(setting.value, true, conjuncts);
            // A later one may fail where an earlier one, which is unknown, guards it.
            try {
                for (const ExprPtr& conjunct : conjuncts) {
                    if (is_known(conjunct) && !evaluator.holds(*conjunct)) return &setting;
                }
            } catch (const PlayError&) {
                continue;
            }
            continue;
        }
        const bool is_state = setting.target->op == Op::State;
        Value& place = (is_state ? start.state : constants)[setting.target->slot];
        if (setting.kind == Setting::Kind::Input && given.contains(setting.name)) {
            place = given.at(setting.name);
        } else if (is_known(setting.value)) {
            place = evaluator.value(*setting.value);
        } else {
            (is_state ? unknown.state : unknown.constants).insert(setting.target->slot);
        }
        evaluator.forget();
    }
    return nullptr;
}

std::string problem_of(const Error& error) {
    const std::optional<Place>& place = error.place();
    std::string text = place ? fmt::format("line {}: {}", place->line, error.what()) : error.what();
    for (const std::string& note : error.notes()) text += "; " + note;
    return text;
}

void record(Row& row, const Finding& finding) {
    row.status = finding.status == LawStatus::Proved       ? Status::Proved
                 : finding.status == LawStatus::Conjecture ? Status::Conjecture
                                                           : Status::None;
    row.law = finding.law;
    row.period = finding.period;
    row.preperiod = finding.preperiod;
    row.basis = finding.basis.empty() ? finding.statement : finding.basis;
}

// One look at one game.
class Examination {
public:
    Examination(const Plan& plan, const std::string& game, Limits limits)
        : plan_(plan), limits_(std::move(limits)), row_{game, Status::Limit} {
        if (!plan.subject.has_rules()) return;
        words_ = plan.subject.others;
        std::istringstream numbers(game);
        for (std::string word; numbers >> word;) words_.push_back(word);
    }

    // A glance goes no further than the table of heaps.
    Row run(const std::optional<Rules>& rules, i64 bound, bool is_glance) {
        try {
            Budget(limits_).guard([&] {
                look(rules ? *rules : Rules::from_text(rules_of_family(row_.game).value()), bound,
                     is_glance);
            });
        } catch (const InputError& error) {
            row_ = {.game = row_.game, .status = Status::Error, .problem = problem_of(error)};
        } catch (const LimitError& error) {
            row_.problem = problem_of(error);
            if (dynamic_cast<const MemoryError*>(&error) != nullptr) {
                row_.stopped_at.bytes = limits_.bytes;
            } else if (limits_.seconds &&
                       Seconds(Clock::now() - *limits_.began).count() > *limits_.seconds) {
                row_.stopped_at.seconds = limits_.seconds;
            }
        } catch (const Cancelled&) {
            throw;
        } catch (const std::exception& error) {
            row_ = {.game = row_.game,
                    .status = Status::Error,
                    .problem = std::string("internal error: ") + error.what()};
        }
        return row_;
    }

    bool wants_hunt() const { return wants_hunt_; }

private:
    void look(const Rules& rules, i64 bound, bool is_glance) {
        Question question(rules, words_, plan_.options, limits_);
        if (const Setting* broken = broken_requirement(question)) {
            row_.status = Status::Refused;
            row_.basis = fmt::format("The inputs break the 'require' of line {}.",
                                     rules.program().source->place(broken->span).line);
            return;
        }
        const std::optional<TableFinding> table =
            find_period_within(question.workings().job(), question.workings().inputs(), bound);
        if (table) take(*table, bound);
        // The values of a game that splits, if they do not soon repeat, follow no short formula.
        wants_hunt_ = !table || (row_.status != Status::Proved && plan_.subject.has_rules() &&
                                 !rules.program().splits);
        if (!wants_hunt_ || is_glance) return;

        if (!limits_.seconds) {
            limits_.began = Clock::now();
            limits_.seconds = kDefaultGameSeconds;
        }
        const Finding hunted = hunt(rules);
        if (hunted.status == LawStatus::Proved) {
            row_ = {row_.game};
            return record(row_, hunted);
        }
        row_.stopped_at.seconds = limits_.seconds;
        if (table && row_.status == Status::Conjecture) return;
        if (!table) record(row_, hunted);
        if (const auto longer =
                check_by_table(rules, words_, plan_.options, limits_, hunted, bound))
            take(*longer, bound);
    }

    // In half of the time that is left.
    Finding hunt(const Rules& rules) const {
        Options options = plan_.options;
        options.without.insert(Shortcut::Periods);  // That table would not stop at the bound.
        Limits limits = limits_;
        limits.seconds = (*limits.seconds + Seconds(Clock::now() - *limits.began).count()) / 2;
        return Question(rules, words_, options, limits).find_law();
    }

    void take(const TableFinding& table, i64 bound) {
        if (table.last) {
            record(row_, table.finding);
            row_.looked = table.last;
        }
        row_.stopped_at.bound.reset();
        if (row_.status == Status::Proved) return;
        if (table.stop) std::rethrow_exception(table.stop);
        row_.stopped_at.bound = bound;
    }

    const Plan& plan_;
    Limits limits_;
    std::vector<std::string> words_;
    Row row_;
    bool wants_hunt_ = false;
};

}  // namespace

i64 bytes_for_workers(const Effort& effort) {
    const i64 usable = static_cast<i64>(usable_bytes());
    return std::min(effort.bytes.value_or(usable / 4 * 3), usable);
}

Examiner::Examiner(Plan plan, const std::atomic<bool>& cancel)
    : plan_(std::move(plan)), cancel_(cancel) {
    plan_.options.grundy = plan_.subject.grundy;
    plan_.options.misere = plan_.subject.misere;
    if (plan_.subject.has_rules())
        rules_ = Rules::from_text(plan_.subject.rules, plan_.subject.name);
}

std::optional<Row> Examiner::examine(const std::string& game, Look look, int sharers) const {
    const bool is_glance = look == Look::Glance;
    const i64 bound = *plan_.effort.bound;
    Limits limits{plan_.effort.seconds, bytes_for_workers(plan_.effort) / sharers, 1, &cancel_};
    limits.began = Clock::now();
    if (is_glance)
        limits.seconds = std::min(kGlanceSeconds, limits.seconds.value_or(kGlanceSeconds));

    Examination examination(plan_, game, limits);
    Row row = examination.run(rules_, is_glance ? std::min(bound, kGlanceBound) : bound, is_glance);
    if (row.stopped_at.bytes && sharers > 1) return {};
    const bool is_cut_short = examination.wants_hunt() || row.stopped_at.seconds ||
                              row.stopped_at.bound.value_or(bound) < bound;
    if (is_glance && is_cut_short) return {};
    return row;
}

}  // namespace whowins::survey
