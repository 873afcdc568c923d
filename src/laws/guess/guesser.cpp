#include "laws/guess/guesser.hpp"

#include <algorithm>
#include <cmath>

#include "laws/guess/combination.hpp"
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
constexpr std::array<int, kTiers> kGoodCostOfFolds = {8, 28, 0};
// Where a formula costs more than this, an equation may be the simpler.
constexpr int kDearFormula = 16;
constexpr std::array<i64, kTiers> kWork = {1'000'000, 4'000'000, 8'000'000};
constexpr i64 kMoreWorkForFolds = 5;
constexpr i64 kHarderEffort = 5;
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
                              const Conditions& conditions, int bound, i64 effort) {
    i64 work = effort * kWork.at(features.tier() - 1) *
               (table.evidence().family().is_shaped() ? kMoreWorkForFolds : 1);
    if (table.is_of_numbers()) {
        const bool adds_terms = table.is_of_scores() || table.evidence().family().is_shaped();
        const std::optional<Guess> sum =
            adds_terms ? fit_combination(table, features, conditions) : std::nullopt;
        return sum ? sum : fit_pieces(table, features, conditions, bound, work);
    }
    const Rows losses = rows_of(table.wanted());
    const std::optional<Guess> sum = fit_parity(table, conditions, bound);
    const std::optional<Condition> found = separate(conditions.all(), losses, losses ^ table.all(),
                                                    sum ? sum->cost : bound, work, table);
    std::optional<Guess> best = found ? std::optional(Guess{found->term, found->cost}) : sum;
    if (!table.evidence().family().is_shaped() || (best && best->cost <= kDearFormula)) return best;
    std::optional<Guess> balance = fit_balance(table, features, best ? best->cost : bound);
    return balance ? balance : best;
}

}  // namespace

std::vector<size_t> disagreements(const Evidence& evidence, const Formula& law, Reach reach,
                                  Meter& meter, const std::optional<Target>& target) {
    ExactFormula formula(law, meter);
    const auto agrees = [&](const Sample& sample) {
        const std::optional<i64> wanted = target ? target->at(sample) : sample.value;
        try {
            return !wanted || formula.value(*sample.constants, sample.position) == wanted;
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
        const std::optional<i64> wanted = wanted_at(sample);
        if (!wanted) continue;
        if (++seen <= (evidence_.family().is_shaped() ? kFirstRows / 3 : kFirstRows)) {
            chosen.insert(i);
        } else {
            by_value.at(*wanted != 0 ? 1 : 0).push_back(i);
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
    if (variables().size() != 1 || (target_.is_number && evidence_.is_of_scores()) ||
        variables()[0].type != kInt)
        return {};
    std::map<i64, i64> values;
    for (const Sample& sample : evidence_.samples()) {
        if (const std::optional<i64> wanted = wanted_at(sample))
            values[variables()[0].in(*sample.constants, sample.position).number()] = *wanted;
    }
    return guess_cycle({variables()[0].expr(), 1}, values, target_.is_number);
}

std::optional<Candidate> Guesser::fit() {
    std::vector<const Sample*> rows = choose_rows();
    if (rows.size() < kMinSamples) return {};
    std::optional<Guess> best;
    if (const std::optional<Candidate> cycle = fit_cycle()) best = Guess{*cycle, cycle->cost};
    if (best && best->cost <= kGoodCost[0] - 4) return best->term;
    const Table table(evidence_, variables(), std::move(rows), target_, meter_);
    Features features(table);
    Conditions conditions(table, features);
    const int bound = cost_bound(table);
    const bool is_shaped = evidence_.family().is_shaped();
    for (const int good_cost : is_shaped ? kGoodCostOfFolds : kGoodCost) {
        features.add_tier();
        conditions.add_tier();
        if (is_shaped && features.tier() <= std::min(failed_tiers_, kTiers - 1)) continue;
        if (auto found = fit_tier(table, features, conditions,
                                  best ? std::min(bound, best->cost) : bound, effort_))
            best = std::move(found);
        if (best && best->cost <= good_cost) return best->term;
        if (!best) failed_tiers_ = features.tier();
    }
    if (is_shaped || table.is_of_scores()) return best ? std::optional(best->term) : std::nullopt;
    if (auto found = fit_lookup(table, features); found && (!best || found->cost < best->cost))
        best = std::move(found);
    return best ? std::optional(best->term) : std::nullopt;
}

bool Guesser::has_failed(const Candidate& law) {
    const std::vector<size_t> wrong =
        disagreements(evidence_, evidence_.family().formula(law.expr), reach_, meter_, target_);
    std::set<size_t> some;
    take_spread(wrong, kLessonsPerFailure, some);
    lessons_.insert(lessons_.end(), some.begin(), some.end());
    return !wrong.empty();
}

void Guesser::try_harder() {
    effort_ = kHarderEffort;
    failed_tiers_ = 0;
}

ExprPtr Guesser::guess(int max_level) {
    if (evidence_.level() == 0) evidence_.grow();
    if (last_ && !has_failed(*last_)) return last_->expr;
    last_.reset();
    for (int round = 0; round < kMaxRounds; ++round) {
        std::optional<Candidate> law = fit();
        fitted_to_ = evidence_.samples().size();
        // Some patterns of numbers show only in a longer table.
        if (!law && evidence_.family().is_shaped() && evidence_.is_telling(0)) break;
        if (!law && (evidence_.level() + 1 >= max_level || !evidence_.grow())) break;
        if (!law || has_failed(*law)) continue;
        if (evidence_.level() >= max_level &&
            (max_level < Evidence::kLevels || !evidence_.family().is_shaped()))
            break;
        evidence_.grow(true);
        if (!has_failed(*law)) return (last_ = std::move(law))->expr;
    }
    return {};
}

}  // namespace whowins::laws
