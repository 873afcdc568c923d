// The questions about values: canonical forms and misère quotients.
#include <fmt/format.h>

#include "api/workings.hpp"
#include "base/text.hpp"
#include "solve/answers/valuation.hpp"
#include "solve/misere/quotient.hpp"
#include "solve/plan/start.hpp"
#include "solve/values/measures.hpp"

namespace whowins {
namespace {

// Without a largest heap or a limit on time, the search for a period takes some seconds.
constexpr u64 kUsualQuotientWork = 200'000'000;

std::string generator_name(size_t index) {
    constexpr size_t kLetters = 26;
    return std::string(1, static_cast<char>('a' + index % kLetters)) +
           std::string(index / kLetters, '\'');
}

std::string word_text(const misere::HeapQuotient::Word& word) {
    std::string text;
    for (size_t i = 0; i < word.size(); ++i) {
        if (word[i] > 0) text += generator_name(i);
        if (word[i] > 1) text += fmt::format("^{}", word[i]);
    }
    return text.empty() ? "1" : text;
}

Quotient quotient_from(const misere::HeapQuotient& found) {
    Quotient quotient;
    for (const i64 heap : found.generators)
        quotient.generators.push_back({generator_name(quotient.generators.size()), heap});
    for (size_t element = 0; element < found.words.size(); ++element) {
        quotient.elements.push_back(word_text(found.words[element]));
        if (found.is_loss[element]) quotient.p_portion.push_back(element);
    }
    for (const auto& [word, element] : found.relations())
        quotient.relations.emplace_back(word_text(word), quotient.elements[element]);
    quotient.heaps.assign(found.heaps.begin(), found.heaps.end());
    quotient.largest = std::ssize(found.heaps) - 1;
    if (found.period) {
        quotient.period = found.period->length;
        quotient.preperiod = std::max<i64>(found.period->start, 1);
    }
    quotient.why_partial = found.why_partial;
    return quotient;
}

[[noreturn]] void refuse_quotient(const std::string& reason) {
    throw InputError("this game has no misère quotient of heaps: " + reason,
                     "write it as one heap that moves shrink or split in two, as in "
                     "'whowins show octal:0.77'");
}

}  // namespace

Games& Question::Workings::games_with(JobOptions other_options) {
    other_games.reset();
    return other_games.emplace(summands, std::move(other_options), all_strategies(), budget);
}

Valuation Question::value(Wishes wishes) {
    return workings_->budget.guard([&] {
        Games& games =
            workings_->games_with(options_for_values(workings_->summands, workings_->options));
        Meter meter(workings_->budget);
        CanonicalForms forms(meter);
        Appraisal appraisal = appraise(games.given(), wishes, forms);
        // The values keep only their own forms alive.
        CanonicalForms kept(meter);
        const auto value_of = [&](Form form) {
            return detail::Access::value(kept, kept.copy_of(*forms.store(), form));
        };
        Valuation valuation{{}, std::move(appraisal.start), value_of(appraisal.form), {}, {}};
        for (const Summand& game : workings_->summands) {
            if (workings_->summands.size() > 1)
                valuation.games.push_back(game.rules.source->name());
        }
        if (const std::optional<Form> weight = AtomicWeights(forms).of(appraisal.form))
            valuation.atomic_weight = value_of(*weight);
        for (auto& [name, game, player, form, is_dominated, is_reversible] : appraisal.options) {
            valuation.moves.push_back(
                {std::move(name), game, player, value_of(form), is_dominated, is_reversible});
        }
        return valuation;
    });
}

TableSummary Question::tabulate_values(const std::function<void(const ValueRow&)>& hear) {
    axes();  // It refuses a table with no range.
    return workings_->budget.guard([&] {
        Games& games =
            workings_->games_with(options_for_values(workings_->summands, workings_->options));
        const Inputs& inputs = games.ranged_inputs();
        Meter meter(workings_->budget);
        CanonicalForms forms(meter);
        ValueRow row;
        row.inputs.resize(inputs.ranges.size());
        return tabulate_forms(games.job(), inputs, forms, [&](u64 index, std::optional<Form> form) {
            row.index = index;
            inputs.each_value(index, [&](size_t range, i64 value) { row.inputs[range] = value; });
            row.value = form ? std::optional(detail::Access::value(forms, *form)) : std::nullopt;
            hear(row);
        });
    });
}

Quotient Question::quotient() {
    Budget& budget = workings_->budget;
    return budget.guard([&] {
        Job& job = workings_->games.job();
        Inputs inputs = workings_->games.inputs();
        const auto heap = std::ranges::find_if(job.program().settings, [](const Setting& setting) {
            return setting.target && setting.target->op == Op::State;
        });
        if (!job.has_ints(1)) refuse_quotient("its state is not one number");
        const bool is_open =
            heap->kind == Setting::Kind::Input && !heap->value && !inputs.gives(&*heap);
        Meter meter(budget);
        Start start(job, inputs, meter);
        if (is_open) start.setup().set(&*heap, Value(misere::kMaxQuotientHeap));
        // The heap that stands in for all heaps need not meet a bound that the rules set.
        if (start.settle() != nullptr && !is_open) start.settle_or_refuse();
        HeapModel model;
        try {
            model = misere::misere_model(job, start.setup().constants(), meter);
            need(model.sign > 0 && model.edge == 0, "its number does not count down to 0");
        } catch (const Unproved& unproved) {
            refuse_quotient(unproved.missing);
        }
        const i64 largest = start.setup().start().state[0].number();
        if (largest < 0) throw InputError("the largest heap is negative", "give one from 0 up");
        const bool has_end = largest < misere::kMaxQuotientHeap || budget.limits().seconds;
        const misere::HeapQuotient found = misere::find_quotient(
            model, largest, has_end ? u64{kMaxInt} : kUsualQuotientWork, meter);
        Quotient quotient = quotient_from(found);
        quotient.falls_short = !is_open && !found.covers(largest);
        return quotient;
    });
}

}  // namespace whowins
