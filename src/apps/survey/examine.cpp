// A heap game gets a table up to the bound, and no clock has a say in its row. Any other game, and
// a rules file whose table proves nothing, gets the hunt for a formula that `law` makes; and if
// that proves nothing either, a table by whatever method there is.
#include "apps/survey/examine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/budget.hpp"
#include "base/machine.hpp"
#include "whowins/catalog.hpp"

namespace whowins::apps::survey {
namespace {

constexpr i64 kGlanceBound = 4096;
constexpr double kGlanceSeconds = 0.5;

std::string problem_of(const Error& error) {
    const std::optional<Place>& place = error.place();
    const auto* limit = dynamic_cast<const LimitError*>(&error);
    std::string text(limit != nullptr ? limit->limit() : error.what());
    if (place) text = fmt::format("line {}: {}", place->line, text);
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
    Row run(const std::optional<Rules>& shared, i64 bound, bool is_glance) {
        try {
            Budget(limits_).guard([&] {
                const Rules rules = shared ? *shared : Rules::from_text(built_in_rules(row_.game));
                look_at_heaps(rules, bound);
                if (wants_hunt_ && !is_glance) look_further(rules, bound);
            });
        } catch (const LimitError& error) {
            stop(error);
        } catch (const Error& error) {
            // A table that came before the error is right as far as it goes.
            if (!row_.looked) row_ = {row_.game, Status::Error};
            row_.problem = problem_of(error);
            row_.stopped_at = {};
        } catch (const Cancelled&) {
            throw;
        } catch (const std::exception& error) {
            row_ = {row_.game, Status::Error};
            row_.problem = fmt::format("internal error: {}", error.what());
        }
        return row_;
    }

    bool wants_hunt() const { return wants_hunt_; }

private:
    double seconds() const { return Seconds(Clock::now() - *limits_.began).count(); }

    void stop(const LimitError& error) {
        row_.problem = problem_of(error);
        if (dynamic_cast<const MemoryError*>(&error) != nullptr) {
            row_.stopped_at.bytes = limits_.bytes;
        } else if (limits_.seconds && seconds() > *limits_.seconds) {
            row_.stopped_at.seconds = limits_.seconds;
        }
    }

    void look_at_heaps(const Rules& rules, i64 bound) {
        const BoundedFinding table =
            Question(rules, words_, plan_.options, limits_).find_period_within(bound);
        if (table.broken_line) {
            row_.status = Status::Refused;
            row_.basis =
                fmt::format("The inputs break the 'require' of line {}.", *table.broken_line);
            return;
        }
        take(table, bound);
        // The values of a game that splits, if they do not soon repeat, follow no short formula.
        wants_hunt_ = !table.has_table || (row_.status != Status::Proved &&
                                           plan_.subject.has_rules() && !rules.splits());
    }

    void look_further(const Rules& rules, i64 bound) {
        if (!limits_.seconds) {
            limits_.began = Clock::now();
            limits_.seconds = kDefaultGameSeconds;
        }
        const auto wants_table = [&](const Finding& hunted) {
            const bool is_proved = hunted.status == LawStatus::Proved;
            if (is_proved) row_ = {row_.game};
            if (!is_proved) row_.stopped_at.seconds = limits_.seconds;
            // A table of heaps that came before may have said it all.
            if (row_.looked)
                return row_.status != Status::Conjecture && hunted.status != LawStatus::None;
            record(row_, hunted);
            return !is_proved;
        };
        take(Question(rules, words_, plan_.options, limits_).find_law_within(bound, wants_table),
             bound);
    }

    void take(const BoundedFinding& table, i64 bound) {
        if (!table.has_table) return;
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
    const i64 usable = static_cast<i64>(this_machine().memory.usable_bytes());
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

}  // namespace whowins::apps::survey
