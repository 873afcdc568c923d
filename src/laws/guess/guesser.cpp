#include "laws/guess/guesser.hpp"

#include <algorithm>
#include <cmath>

#include "laws/guess/cycle_guess.hpp"
#include "laws/guess/pieces.hpp"
#include "laws/guess/separate.hpp"
#include "laws/law/exact_formula.hpp"

namespace whowins::laws {
namespace {

constexpr int kMaxRounds = 10;
constexpr size_t kLessonsPerFailure = 16;
constexpr size_t kFirstRows = 260;
constexpr size_t kMinSamples = 2;
// A tier's answer is taken without trying the next if it costs no more than this.
constexpr std::array<int, kTiers> kGoodCost = {9, 13, 0};
constexpr std::array<i64, kTiers> kWork = {1'000'000, 4'000'000, 8'000'000};
constexpr int kMaxCost = 48;
// About what one unit of cost could explain by chance.
constexpr double kBitsPerCost = 3;
constexpr int kFreeCost = 8;

// `count` of them, evenly spaced.
void take_spread(const std::vector<size_t>& from, size_t count, std::set<size_t>& chosen) {
    count = std::min(count, from.size());
    for (size_t i = 0; i < count && chosen.size() < kMaxRows; ++i)
        chosen.insert(from[i * from.size() / count]);
}

// A formula that is nearly as long as the values it explains says nothing about others.
int cost_bound(const Table& table) {
    std::map<i64, double> counts;
    for (const i64 value : table.wanted().values) ++counts[value];
    double bits = 0;
    for (const auto& [value, count] : counts)
        bits += count * std::log2(static_cast<double>(table.wanted().values.size()) / count);
    return std::min(kMaxCost, kFreeCost + static_cast<int>(bits / kBitsPerCost));
}

std::optional<Guess> fit_tier(const Table& table, const Features& features,
                              const Conditions& conditions, int bound) {
    i64 work = kWork.at(features.tier() - 1);
    if (table.evidence().is_of_grundy_values())
        return fit_pieces(table, features, conditions, bound, work);
    const Rows losses = rows_of(table.wanted());
    const std::optional<Condition> found =
        separate(conditions.all(), losses, losses ^ table.all(), bound, work, table.meter());
    if (!found) return {};
    return Guess{found->term, found->cost};
}

}  // namespace

std::vector<size_t> disagreements(const Evidence& evidence, const Formula& law, Reach reach,
                                  Meter& meter) {
    ExactFormula formula(law, meter);
    const auto agrees = [&](const Sample& sample) {
        try {
            return formula.value(*sample.constants, sample.position) == sample.value;
        } catch (const PlayError&) {
            return false;
        }
    };
    std::vector<size_t> found;
    for (size_t i = 0; i < evidence.samples().size(); ++i) {
        const Sample& sample = evidence.samples()[i];
        meter.spend();
        if ((reach == Reach::Play || sample.is_start) && !agrees(sample)) found.push_back(i);
    }
    return found;
}

const std::vector<Variable>& Guesser::variables() const {
    return reach_ == Reach::Play ? evidence_.family().in_play() : evidence_.family().free();
}

// The lessons, the smallest samples, and then losses and others in equal numbers.
std::vector<const Sample*> Guesser::choose_rows() const {
    std::set<size_t> chosen;
    take_spread(lessons_, kMaxRows / 3, chosen);
    std::array<std::vector<size_t>, 2> by_value;
    size_t seen = 0;
    for (size_t i = 0; i < evidence_.samples().size(); ++i) {
        const Sample& sample = evidence_.samples()[i];
        if (!counts(sample)) continue;
        if (++seen <= kFirstRows) {
            chosen.insert(i);
        } else {
            by_value.at(sample.value != 0 ? 1 : 0).push_back(i);
        }
    }
    if (by_value[0].size() > by_value[1].size()) std::swap(by_value[0], by_value[1]);
    take_spread(by_value[0], (kMaxRows - chosen.size()) / 2, chosen);
    take_spread(by_value[1], kMaxRows - chosen.size(), chosen);
    std::vector<const Sample*> rows;
    rows.reserve(chosen.size());
    for (const size_t index : chosen) rows.push_back(&evidence_.samples()[index]);
    return rows;
}

std::optional<Candidate> Guesser::fit_cycle() const {
    if (variables().size() != 1 || variables()[0].type != kInt) return {};
    std::map<i64, i64> values;
    for (const Sample& sample : evidence_.samples()) {
        if (counts(sample))
            values[variables()[0].in(*sample.constants, sample.position).number()] = sample.value;
    }
    return guess_cycle({variables()[0].expr(), 1}, values, evidence_.is_of_grundy_values());
}

std::optional<Candidate> Guesser::fit() {
    std::vector<const Sample*> rows = choose_rows();
    if (rows.size() < kMinSamples) return {};
    std::optional<Guess> best;
    if (const std::optional<Candidate> cycle = fit_cycle()) best = Guess{*cycle, cycle->cost};
    if (best && best->cost <= kGoodCost[0] - 4) return best->term;
    const Table table(evidence_, variables(), std::move(rows), meter_);
    Features features(table);
    Conditions conditions(table, features);
    const int bound = cost_bound(table);
    for (const int good_cost : kGoodCost) {
        features.add_tier();
        conditions.add_tier();
        if (auto found =
                fit_tier(table, features, conditions, best ? std::min(bound, best->cost) : bound))
            best = std::move(found);
        if (best && best->cost <= good_cost) return best->term;
    }
    if (auto found = fit_lookup(table, features); found && (!best || found->cost < best->cost))
        best = std::move(found);
    return best ? std::optional(best->term) : std::nullopt;
}

bool Guesser::has_failed(const Candidate& law) {
    const std::vector<size_t> wrong =
        disagreements(evidence_, evidence_.family().formula(law.expr), reach_, meter_);
    std::set<size_t> some;
    take_spread(wrong, kLessonsPerFailure, some);
    lessons_.insert(lessons_.end(), some.begin(), some.end());
    return !wrong.empty();
}

ExprPtr Guesser::guess(int max_level) {
    if (evidence_.level() == 0) evidence_.grow();
    if (last_ && !has_failed(*last_)) return last_->expr;
    last_.reset();
    for (int round = 0; round < kMaxRounds; ++round) {
        std::optional<Candidate> law = fit();

        // Some patterns show only in a longer table.
        if (!law && (evidence_.level() + 1 >= max_level || !evidence_.grow())) break;
        if (!law || has_failed(*law)) continue;
        if (evidence_.level() >= max_level) break;
        evidence_.grow();
        if (!has_failed(*law)) return (last_ = std::move(law))->expr;
    }
    return {};
}

}  // namespace whowins::laws
