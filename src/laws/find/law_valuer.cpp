// Rewrites of the rules only add constants, so the law can read the Job's own. They may move the
// state about, but it is still shown as it was declared.
#include "laws/find/law_valuer.hpp"

#include "solve/plan/heap_list_valuer.hpp"
#include "solve/plan/one_game.hpp"

namespace whowins::laws {
namespace {

class LawValuer final : public Valuer {
public:
    LawValuer(Job& job, const Theorem& theorem, Constants constants, Meter& meter)
        : job_(job),
          theorem_(theorem),
          constants_(std::move(constants)),
          meter_(meter),
          law_(job, theorem, meter),
          starter_(*theorem.family, meter) {}

    Goal goal() const override { return job_.goal(); }
    Verdict verdict_of(i64 value) const override { return job_.verdict_of(value); }
    MethodUsed method() const override { return {Technique::Law}; }

    i64 value(const Layout& layout) override { return *total(layout, false); }
    std::optional<size_t> find_best(const Layout& /*layout*/) override { return 0; }
    std::optional<i64> known(const Layout& layout) override { return total(layout, true); }

    std::vector<Hint> hints(const Layout& layout, i64 leaving) override {
        const Parts& parts = layout.games[0];
        const i64 all = value(layout);
        std::vector<Hint> found;
        for (size_t part = 0; part < parts.size(); ++part) {
            const i64 own = *value_of(parts[part], false);
            const i64 target = goal() == Goal::Grundy ? own ^ all ^ leaving : 0;
            if (target >= own) continue;
            const Position written = law_.as_written(constants_, parts[part]);
            for (const Recipe& recipe : theorem_.proof.strategy) {
                if (auto choices = choices_of(recipe, written, target))
                    found.push_back({recipe.move, std::move(*choices), 0, part});
            }
        }
        return found;
    }

    // A proof shows that play ends, so any move that keeps the value will do.
    i64 distance(const Layout& /*layout*/) override { return 0; }
    bool has_distances() const override { return false; }
    void need_distances() override {}

private:
    // Only Grundy values come in several parts.
    std::optional<i64> total(const Layout& layout, bool only_by_law) {
        i64 sum = 0;
        for (const Position& part : layout.games[0]) {
            const std::optional<i64> value = value_of(part, only_by_law);
            if (!value) return {};
            sum ^= *value;
        }
        return sum;
    }

    std::optional<i64> value_of(const Position& position, bool only_by_law) {
        const Position written = law_.as_written(constants_, position);
        if (theorem_.proof.holds_in_play || starter_.starts_at(constants_, written))
            return law_.value_for(law_.law_at(constants_, written));
        if (only_by_law) return {};
        if (!search_) search_ = make_valuer(job_, constants_, {}, meter_);
        return search_->value({{{position}}, position.turn});
    }

    // Nothing where the recipe makes no sense; another one is meant for there.
    std::optional<std::vector<Value>> choices_of(const Recipe& recipe, const Position& written,
                                                 i64 target) {
        std::vector<Value> choices;
        for (const std::string& choice : recipe.choices) {
            // Beside '^', a bare 2 or 10 would be refused as part of a power.
            const std::string text = replace_names(choice, [&](const std::string& name) {
                return name == theorem_.proof.target
                           ? std::optional("(" + std::to_string(target) + ")")
                           : std::nullopt;
            });
            const Program& rules = theorem_.family->rules();
            ExactFormula formula(rules, "the strategy", in_scope_of(rules, text), meter_);
            if (!formula.formula().expr->type.is_number()) break;
            try {
                const std::optional<i64> number = formula.value(constants_, written);
                if (!number) return {};
                choices.emplace_back(*number);
            } catch (const PlayError&) {
                return {};
            }
        }
        return choices;
    }

    Job& job_;
    const Theorem& theorem_;
    Constants constants_;
    Meter& meter_;
    LawAtStarts law_;
    Starter starter_;
    std::unique_ptr<Valuer> search_;
};

}  // namespace

std::unique_ptr<Valuer> make_law_valuer(Job& job, const Theorem& theorem,
                                        const Constants& constants, Meter& meter) {
    if (!theorem.is_of_one_heap) return std::make_unique<LawValuer>(job, theorem, constants, meter);
    return make_heap_list_valuer(
        job, constants, std::make_unique<LawValuer>(job.one_heap(), theorem, constants, meter),
        meter);
}

LawAtStarts::LawAtStarts(const Job& job, const Theorem& theorem, Meter& meter)
    : job_(job),
      theorem_(theorem),
      evaluator_(job.program(), constants_, meter),
      law_(theorem.family->rules(), "the law", theorem.law, meter) {}

i64 LawAtStarts::value(const Constants& constants, const Position& start) {
    return value_for(law_at(constants, as_written(constants, start)));
}

Position LawAtStarts::as_written(const Constants& constants, const Position& position) {
    constants_ = constants;
    evaluator_.forget();
    evaluator_.look_at(position);
    Position written{{}, position.turn};
    for (const Shown& shown : job_.program().shown)
        written.state.push_back(evaluator_.value(*shown.value));
    return written;
}

i64 LawAtStarts::law_at(const Constants& constants, const Position& written) {
    evaluator_.meter().spend();
    const std::optional<i64> value = law_.value(constants, written);
    if (value) return *value;
    throw LimitError("the answer is unknown: a Grundy value does not fit in 64 bits",
                     "leave --grundy out, or try smaller inputs");
}

// A proof leaves no draws: every position that is not lost has a move that wins.
i64 LawAtStarts::value_for(i64 law) const {
    if (job_.goal() == Goal::Grundy) return law;
    return (law != 0) == theorem_.grundy ? 1 : -1;
}

}  // namespace whowins::laws
