#include "laws/find/periodic_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/number_theory.hpp"
#include "base/text.hpp"
#include "rules/lang/formula_text.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kMaxLawInSentence = 200;
// An unproved period is mentioned if it holds for this share of the table.
constexpr i64 kSeemingShare = 4;
constexpr i64 kShareWithLosses = 100;

// The sequence that the law is about, by the game's own numbers.
class Sequence {
public:
    Sequence(const HeapModel& model, const NarrowValues& table, Period period,
             const HeapLawWishes& wishes)
        : model_(model),
          table_(table),
          of_table_(period),
          wishes_(wishes),
          first_(std::max(wishes.least, model_.edge)) {
        // Outcomes can repeat sooner than the Grundy values do.
        const i64 start = period.start + model_.edge;
        const auto repeats_at = [&](i64 number, i64 length) {
            return at(number) == at(number + length);
        };
        for (const i64 length : divisors(period.length)) {
            i64 number = start;
            while (number < start + period.length && repeats_at(number, length)) ++number;
            if (number < start + period.length) continue;
            length_ = length;
            break;
        }
        // Below 0 there are only the ends of moves that overshoot.
        const i64 floor = std::max<i64>(wishes.least, 0);
        start_ = std::max(start, floor);
        while (start_ > floor && repeats_at(start_ - 1, length_)) --start_;
    }

    i64 length() const { return length_; }
    i64 start() const { return start_; }

    std::vector<std::pair<i64, i64>> exceptions() const {
        std::vector<std::pair<i64, i64>> found;
        for (i64 number = first_; number < start_; ++number) {
            if (at(number) != by_period(number)) found.emplace_back(number, at(number));
        }
        return found;
    }

    // An outcome is 1 for a win here, and 1 for a loss in a law.
    Law law() const {
        const auto in_law = [&](i64 value) { return wishes_.grundy ? value : value == 0 ? 1 : 0; };
        Law::Cycle cycle{wishes_.input->target, {}, exceptions(), first_};
        for (i64 remainder = 0; remainder < length_; ++remainder)
            cycle.by_remainder.push_back(in_law(by_period(remainder)));
        for (auto& [number, value] : cycle.exceptions) value = in_law(value);
        if (wishes_.least < model_.edge) cycle.below = in_law(model_.value_below.value());
        return {std::move(cycle), wishes_.grundy};
    }

private:
    i64 at(i64 number) const {
        const i64 value = table_[of_table_.folded(number - model_.edge)];
        return wishes_.grundy ? value : std::min<i64>(value, 1);
    }
    i64 by_period(i64 number) const {
        const i64 offset = (number - start_) % length_;
        return at(start_ + (offset < 0 ? offset + length_ : offset));
    }

    const HeapModel& model_;
    const NarrowValues& table_;
    Period of_table_;
    const HeapLawWishes& wishes_;
    i64 first_;  // The least number that the table has and a start can be.
    i64 length_ = 1;
    i64 start_ = 0;
};

std::string argument_for(const PeriodTheorem& theorem) {
    return theorem.has_cuts()
               ? "A move takes a bounded number of stones, and leaves at most two heaps. Past the "
                 "table, the\n"
                 "larger of two such heaps lies more than a period into the periodic part, so it "
                 "keeps its value\n"
                 "if it is made one period smaller or larger (the theorem of Guy and Smith).\n"
               : "The values that a heap's moves leave are settled by a window of the heaps before "
                 "it. The table\n"
                 "ends in a whole window that is the same as the one a period earlier.\n";
}

Certificate certificate_of(const HeapValues& values, const Finding& finding,
                           const HeapLawWishes& wishes) {
    const HeapModel& model = values.model();
    const Period period = values.period().value();
    const i64 needed = static_cast<i64>(values.theorem()->heaps_needed(period));
    const char* const kind = model.grundy ? "Grundy value" : "outcome (1 for a win, 0 for a loss)";
    Certificate made;
    made.words = fmt::format(
        "{0}\n\nProof. The {1} was worked out from the rules for each {2} from {3} to {4};\n"
        "values.txt lists them. From {2} = {5} on, each equals the one {6} further, as far as the "
        "list goes.\n\n"
        "{7}\nSo for the next {2}, and by induction for every larger one, the moves of {2} and of "
        "{2} - {6} leave\n"
        "the same values, and the two have the same value. This is about the rules over unbounded "
        "integers.\n\n"
        "Strategy. Move so that {8}; the period gives the values.\n",
        finding.statement, kind, wishes.input->name, model.edge, model.edge + needed - 1,
        model.edge + period.start, period.length, argument_for(*values.theorem()),
        model.splits() ? "the xor of the values of all the heaps is 0"
                       : "the value of what is left is 0");
    made.gist = fmt::format(
        "the values were worked out for each {} up to {}, and repeat to there\n"
        "a move takes so little that values which have repeated for so long go on repeating\n",
        wishes.input->name, model.edge + needed - 1);
    std::string& list = made.files.emplace_back(CertificateFile{"values.txt", {}}).text;
    for (i64 heap = 0; heap < needed; ++heap)
        fmt::format_to(std::back_inserter(list), "{} {}\n", model.edge + heap,
                       values.table().values()[heap]);
    return made;
}

Discovery discovery_of(const Sequence& sequence, const HeapLawWishes& wishes) {
    const char* const subject = wishes.grundy ? "Grundy values" : "outcomes";
    Discovery found{sequence.law()};
    Finding& finding = found.finding;
    finding.period = sequence.length();
    finding.preperiod = sequence.start();
    finding.exceptions = sequence.exceptions();
    if (const std::optional<Formula> formula = formula_of(*found.law, *wishes.rules))
        finding.law = formula_text(*formula);
    finding.statement = finding.law.empty() || finding.law.size() > kMaxLawInSentence
                            ? fmt::format("The {} repeat with period {} from {} = {} on.", subject,
                                          show_count(sequence.length()), wishes.input->name,
                                          show_count(sequence.start()))
                        : wishes.grundy
                            ? fmt::format("The Grundy value is {}.", finding.law)
                            : fmt::format("The player to move loses exactly when {}.", finding.law);
    return found;
}

// The losses may come to an end, though the Grundy values never repeat.
std::optional<Period> only_wins_from(const NarrowValues& table) {
    i64 start = table.size();
    while (start > 0 && table[start - 1] != 0) --start;
    if (start == 0 || start > table.size() / kShareWithLosses) return {};
    return Period{.length = 1, .start = start};
}

// `theorem` may be null.
Discovery unproved_finding(const HeapModel& model, const NarrowValues& table,
                           const PeriodTheorem* theorem, const HeapLawWishes& wishes,
                           Meter& meter) {
    const std::string last = fmt::format(
        "{} = {}", wishes.input->name, show_count(std::max<i64>(0, model.edge + table.size() - 1)));
    std::optional<Period> period = seeming_period(table, table.size() / kSeemingShare, meter);
    if (!period && !wishes.grundy) {
        period = only_wins_from(table);
        theorem = nullptr;
    }
    Discovery found;
    Finding& finding = found.finding;
    if (!period || period->start + 2 * period->length > table.size()) {
        finding.statement = "No period was found.";
        finding.basis = fmt::format("The table goes to {}, and its {} show no period.", last,
                                    model.grundy ? "Grundy values" : "outcomes");
        return found;
    }
    found = discovery_of(Sequence(model, table, *period, wishes), wishes);
    finding.status = LawStatus::Conjecture;
    finding.basis = fmt::format("It holds up to {}.", last);
    if (theorem != nullptr) {
        finding.basis += fmt::format(" A proof needs a table of {} values.",
                                     show_count(static_cast<u64>(theorem->heaps_needed(*period))));
    }
    return found;
}

}  // namespace

Discovery word_seeming_period(const NarrowValues& table, const HeapLawWishes& wishes,
                              Meter& meter) {
    HeapModel model;
    model.edge = wishes.least;
    model.grundy = wishes.grundy;
    return unproved_finding(model, table, nullptr, wishes, meter);
}

Discovery word_periodic_law(const HeapValues& values, const HeapLawWishes& wishes, Meter& meter) {
    const NarrowValues& table = values.table().values();
    const std::optional<Period>& period = values.period();
    if (!period) return unproved_finding(values.model(), table, values.theorem(), wishes, meter);
    Discovery found = discovery_of(Sequence(values.model(), table, *period, wishes), wishes);
    Finding& finding = found.finding;
    finding.status = LawStatus::Proved;
    finding.basis =
        fmt::format("By {}, which needs a table of {}.",
                    values.theorem()->has_cuts() ? "the theorem of Guy and Smith"
                                                 : "a repeated window of values",
                    counted(static_cast<u64>(values.theorem()->heaps_needed(*period)), "value"));
    if (wishes.certificate) finding.certificate = certificate_of(values, finding, wishes);
    return found;
}

}  // namespace whowins::laws
