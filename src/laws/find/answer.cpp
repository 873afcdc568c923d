#include "laws/find/answer.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "laws/find/heap_law.hpp"
#include "laws/find/law_valuer.hpp"
#include "laws/find/race.hpp"
#include "solve/answers/analyst.hpp"
#include "solve/plan/start.hpp"

namespace whowins {
namespace {

using laws::Distance;

// Each race starts a thread. A search that has been quick this often will stay so.
constexpr int kMaxRaces = 64;

laws::Question question_at(Job& job, const Inputs& inputs, const Constants& constants,
                           const Demand& demand, Meter& meter) {
    laws::Question question = laws::question_for(job, inputs);
    question.adds_heaps = laws::adds_heaps_at(job, constants, demand, meter);
    return question;
}

class LawfulValuer final : public Valuer {
public:
    LawfulValuer(Job& job, const Inputs& inputs, Distance distance, Constants constants,
                 Demand demand, Meter& meter)
        : job_(job),
          constants_(std::move(constants)),
          demand_(std::move(demand)),
          meter_(meter),
          race_(job, question_at(job, inputs, constants_, demand_, meter), distance),
          search_meter_(race_.searcher().budget()) {}

    // Needs: a law has answered.
    const std::string& law() const { return race_.caught().finding.statement; }

    Goal goal() const override { return job_.goal(); }
    Verdict verdict_of(i64 value) const override { return job_.verdict_of(value); }
    MethodUsed method() const override {
        if (is_by_law_) return {Technique::Law};
        return valuer_ ? valuer_->method() : MethodUsed();
    }

    i64 value(const Layout& layout) override {
        const Meter::Trial trial(search_meter_, meter_.deadline());
        if (valuer_ && (is_by_law_ || races_ == kMaxRaces || valuer_->known(layout)))
            return valuer_->value(layout);
        races_ = std::min(races_ + 1, kMaxRaces);
        i64 found = 0;
        if (race_.run([&] { found = search(layout); })) return found;
        valuer_ = laws::make_law_valuer(job_, *race_.caught().theorem, constants_, meter_);
        is_by_law_ = true;
        return valuer_->value(layout);
    }
    std::optional<size_t> find_best(const Layout& layout) override {
        const Meter::Trial trial(search_meter_, meter_.deadline());
        return valuer_ ? valuer_->find_best(layout) : 0;
    }
    std::optional<i64> known(const Layout& layout) override {
        return valuer_ ? valuer_->known(layout) : std::nullopt;
    }
    std::vector<Hint> hints(const Layout& layout, i64 leaving) override {
        const Meter::Trial trial(search_meter_, meter_.deadline());
        return valuer_ ? valuer_->hints(layout, leaving) : std::vector<Hint>();
    }

    i64 distance(const Layout& layout) override { return valuer_ ? valuer_->distance(layout) : 0; }
    bool has_distances() const override {
        return valuer_ ? valuer_->has_distances() : needs_distances_;
    }
    void need_distances() override {
        needs_distances_ = true;
        if (valuer_) valuer_->need_distances();
    }

private:
    // A search that is stopped gives its memory back.
    i64 search(const Layout& layout) {
        try {
            if (!valuer_) {
                valuer_ = make_valuer(race_.searcher(), constants_, demand_, search_meter_);
                if (needs_distances_) valuer_->need_distances();
            }
            const i64 value = valuer_->value(layout);
            search_meter_.flush();
            return value;
        } catch (...) {
            valuer_.reset();
            throw;
        }
    }

    Job& job_;
    Constants constants_;
    Demand demand_;
    Meter& meter_;
    laws::Race race_;
    Meter search_meter_;
    std::unique_ptr<Valuer> valuer_;
    int races_ = 0;
    bool is_by_law_ = false;
    bool needs_distances_ = false;
};

// The same inputs, for a twin of the Job.
Inputs inputs_of(const Job& twin, Inputs inputs) {
    const auto move_over = [&](const Setting*& input) {
        if (input != nullptr) input = twin.program().find_input(input->name);
    };
    for (FixedInput& fixed : inputs.fixed) move_over(fixed.input);
    for (InputRange& range : inputs.ranges) move_over(range.input);
    return inputs;
}

u64 rows_of(const Inputs& inputs) {
    u64 rows = 1;
    for (const InputRange& range : inputs.ranges) {
        if (range.size() > kMaxTableRows / rows) {
            throw LimitError(fmt::format("the table has more rows than the limit of {}",
                                         show_count(kMaxTableRows)),
                             "give shorter ranges");
        }
        rows *= range.size();
    }
    return rows;
}

// From the first row that `summary` does not count yet.
void tabulate_by_law(Job& job, const laws::Theorem& theorem, const Inputs& inputs, u64 rows,
                     const RowSink& sink, TableSummary& summary) {
    Meter meter(job.budget());
    Start start(job, inputs, meter);
    Setup& setup = start.setup();
    std::optional<laws::LawAtStarts> law;
    if (!theorem.is_of_one_heap) law.emplace(job, theorem, meter);
    const auto value = [&] {
        if (law) return law->value(setup.constants(), setup.start());
        return laws::make_law_valuer(job, theorem, setup.constants(), meter)
            ->value({{{setup.start()}}});
    };
    const auto settle = [&](u64 row) {
        meter.spend();
        inputs.each_value(row, [&](size_t range, i64 value) {
            setup.set(inputs.ranges[range].input, Value(value));
        });
        return start.settle();
    };
    for (; summary.rows < rows; ++summary.rows) {
        std::optional<Verdict> verdict;
        try {
            if (settle(summary.rows) == nullptr) verdict = job.verdict_of(value());
        } catch (PlayError& error) {
            error.add_note("in the row " + inputs.show_row(summary.rows));
            throw;
        }
        summary.refused += verdict ? 0 : 1;
        sink(summary.rows, verdict);
    }
    if (summary.refused == rows) setup.refuse(*settle(0));
    summary.methods.insert({Technique::Law});
}

}  // namespace

std::unique_ptr<Valuer> make_lawful_valuer(Job& job, const Inputs& inputs,
                                           const Constants& constants, Demand demand,
                                           Meter& meter) {
    const Distance distance = laws::distance_of(job, inputs);
    if (distance == Distance::Near) return make_valuer(job, constants, std::move(demand), meter);
    return std::make_unique<LawfulValuer>(job, inputs, distance, constants, std::move(demand),
                                          meter);
}

Answer solve_with_laws(Job& job, const Inputs& inputs, Wishes wishes) {
    const Distance distance = laws::distance_of(job, inputs);
    if (distance == Distance::Near) return solve(job, inputs, wishes);
    Meter meter(job.budget());
    Start start(job, inputs, meter);
    start.settle_or_refuse();
    const Setup& setup = start.setup();
    LawfulValuer valuer(job, inputs, distance, setup.constants(),
                        {{setup.start()}, wishes.moves || wishes.line, job.budget().threads()},
                        meter);
    const GameInPlay game{&job, &setup.constants(), &setup.start()};
    Answer answer = analyse({&game, 1}, valuer, wishes, meter);
    if (answer.method.technique == Technique::Law) answer.law = valuer.law();
    return answer;
}

TableSummary tabulate_with_laws(Job& job, const Inputs& inputs, const RowSink& sink) {
    const Distance distance = laws::distance_of(job, inputs);
    if (distance == Distance::Near) return tabulate(job, inputs, sink);
    const u64 rows = rows_of(inputs);
    laws::Question question = laws::question_for(job, inputs);
    Meter meter(job.budget());
    question.adds_heaps = laws::always_adds_heaps(job, question, meter);
    laws::Race race(job, std::move(question), distance);
    TableSummary heard;
    // A search that begins again passes rows that have been heard.
    const RowSink once = [&](u64 row, const std::optional<Verdict>& verdict) {
        if (row < heard.rows) return;
        sink(row, verdict);
        heard.rows = row + 1;
        heard.refused += verdict ? 0 : 1;
    };
    const Inputs same = inputs_of(race.searcher(), inputs);
    if (race.run([&] { heard = tabulate(race.searcher(), same, once); })) return heard;
    tabulate_by_law(job, *race.caught().theorem, inputs, rows, sink, heard);
    return heard;
}

}  // namespace whowins
