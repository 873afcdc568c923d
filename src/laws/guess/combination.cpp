// Each column is hashed to a short vector modulo a prime, by a linear map. The bases and what is
// wanted are then projected out. A feature that vanishes is enough alone, and two that become
// parallel are enough together, so one pass finds the pairs. Exact algebra then gives the factors.
#include "laws/guess/combination.hpp"

#include <algorithm>
#include <unordered_map>

#include "laws/guess/polynomial.hpp"

namespace whowins::laws {
namespace {

constexpr u64 kPrime = (u64{1} << 31) - 1;
constexpr size_t kProbes = 16;
constexpr size_t kRowsPerProbe = 4;
constexpr size_t kFewestRows = 40;
constexpr size_t kRowsPerFitted = 12;
constexpr size_t kMostThirds = 60;
constexpr size_t kMostCases = 90;
constexpr int kDearestCase = 9;
constexpr size_t kMostTries = 6;
constexpr int kSurchargeOfParity = 3;

using Sketch = std::array<u64, kProbes>;

u64 inverse_of(u64 number) {
    u64 result = 1;
    for (u64 power = kPrime - 2; power > 0; power /= 2, number = number * number % kPrime) {
        if (power % 2 == 1) result = result * number % kPrime;
    }
    return result;
}

size_t pivot_of(const Sketch& sketch) {
    return std::ranges::find_if(sketch, [](u64 entry) { return entry != 0; }) - sketch.begin();
}

// Subtracts from each sketch the multiple of `by` that clears its pivot.
void project_out(Sketch by, std::span<Sketch> sketches) {
    const size_t pivot = pivot_of(by);
    if (pivot == kProbes) return;
    const u64 inverse = inverse_of(by.at(pivot));
    for (u64& entry : by) entry = (kPrime - entry) * inverse % kPrime;
    for (Sketch& sketch : sketches) {
        const u64 factor = sketch.at(pivot);
        for (size_t i = pivot; i < kProbes && factor != 0; ++i)
            sketch[i] = (sketch[i] + factor * by[i]) % kPrime;
    }
}

// The same for parallel sketches, and 0 for the zero one.
u64 direction_of(const Sketch& sketch) {
    const size_t pivot = pivot_of(sketch);
    if (pivot == kProbes) return 0;
    const u64 inverse = inverse_of(sketch.at(pivot));
    u64 hash = 1;
    for (const u64 entry : sketch) hash = hash * 0x9E3779B97F4A7C15 + entry * inverse % kPrime;
    return hash | 1;
}

class Combiner {
public:
    Combiner(const Table& table, const Features& features, std::vector<Column> bases)
        : table_(table), bases_(std::move(bases)) {
        for (const Column& feature : features.all()) features_.push_back(&feature);
        std::ranges::stable_sort(features_, {}, [](const Column* one) { return one->term.cost; });
    }

    std::optional<Guess> find(const Rows& rows, bool takes_three) {
        if (rows.count() < kFewestRows) return {};
        rows_ = rows;
        tries_ = 0;
        std::vector<Sketch> sketches = sketch_all();
        const size_t count = features_.size();
        for (size_t i = count + 1; i < sketches.size(); ++i) project_out(sketches[i], sketches);
        if (pivot_of(sketches[count]) == kProbes) return exact({});
        sketches.resize(count + 1);
        if (auto found = with_two(sketches, {})) return found;
        for (size_t third = 0; takes_three && third < std::min(kMostThirds, count); ++third) {
            if (pivot_of(sketches[third]) == kProbes) continue;
            std::vector<Sketch> rest = sketches;
            project_out(rest[third], rest);
            if (auto found = with_two(std::move(rest), {third})) return found;
        }
        return {};
    }

    // Two or three features of which a sum is constant at just these rows.
    std::optional<Guess> find_balance(const Rows& rows, int bound) {
        if (rows.count() < kFewestRows) return {};
        reads_all_rows_ = true;
        const auto centred = [&](const Rows& own) {
            rows_ = own;
            std::vector<Sketch> sketches = sketch_all();
            project_out(sketches.back(), sketches);
            return sketches;
        };
        const std::vector<Sketch> everywhere = centred(table_.all());
        const std::vector<Sketch> sketches = centred(rows);
        std::optional<Guess> best = balance_of_two(sketches, everywhere, {}, bound);
        for (size_t third = 0; third < std::min(kMostThirds, features_.size()) && !best; ++third) {
            std::vector<Sketch> here = sketches;
            std::vector<Sketch> whole = everywhere;
            project_out(here[third], here);
            project_out(whole[third], whole);
            best = balance_of_two(here, whole, {*features_[third]}, bound);
        }
        return best;
    }

private:
    std::optional<Guess> balance_of_two(const std::vector<Sketch>& here,
                                        const std::vector<Sketch>& whole,
                                        const std::vector<Column>& chosen, int bound) {
        table_.meter().spend(8 * std::ssize(here));
        std::unordered_map<u64, size_t> firsts;
        for (size_t i = 0, tries = 0; i < features_.size() && tries < kMostTries; ++i) {
            const u64 direction = direction_of(here[i]);
            const size_t first = firsts.try_emplace(direction, i).first->second;
            // What holds in every row tells none apart.
            if (direction == 0 || first == i ||
                direction_of(whole[first]) == direction_of(whole[i]))
                continue;
            ++tries;
            std::vector<Column> columns = chosen;
            columns.insert(columns.end(), {*features_[first], *features_[i]});
            const std::optional<Candidate> equation = equation_of(columns);
            if (equation && equation->cost < bound) return Guess{*equation, equation->cost};
        }
        return {};
    }

    // The few rows that fix the factors may be rare, so each one that a fit misses is added.
    std::optional<Candidate> equation_of(const std::vector<Column>& columns) const {
        Rows fitted = rows_where(
            kMaxRows, [&](size_t row) { return rows_[row] && row % kRowsPerFitted == 0; });
        for (size_t tries = 0; tries < kMostTries; ++tries) {
            std::optional<Candidate> equation = fit_equation(columns, 1, fitted);
            const Rows holds = equation ? rows_of(table_.evaluate(*equation)) : ~rows_;
            if (holds == rows_) return equation;
            if (!equation || (rows_ & ~holds).none()) break;
            size_t missed = 0;
            while (!rows_[missed] || holds[missed]) ++missed;
            fitted.set(missed);
        }
        return {};
    }

    // Those of the features, of what is wanted, of the bases and of the number 1.
    std::vector<Sketch> sketch_all() {
        std::vector<size_t> some;
        for (size_t row = 0; row < kMaxRows; ++row) {
            if (rows_[row]) some.push_back(row);
        }
        std::vector<std::pair<size_t, u64>> probes(reads_all_rows_ ? some.size()
                                                                   : kProbes * kRowsPerProbe);
        for (size_t i = 0; i < probes.size(); ++i) {
            probes[i].first =
                some[reads_all_rows_ ? i
                                     : std::max(random_() % some.size(), random_() % some.size())];
            probes[i].second = random_() % kPrime;
        }
        std::vector<Sketch> sketches;
        const auto add = [&](const std::vector<i64>& values) {
            Sketch& sketch = sketches.emplace_back();
            for (size_t i = 0; i < probes.size(); ++i) {
                const u64 value = values[probes[i].first] % i64{kPrime} + kPrime;
                sketch[i % kProbes] = (sketch[i % kProbes] + value * probes[i].second) % kPrime;
            }
        };
        for (const Column* feature : features_) add(feature->values);
        add(table_.wanted().values);
        for (const Column& base : bases_) add(base.values);
        add(std::vector<i64>(kMaxRows, 1));
        return sketches;
    }

    // The last sketch is that of what is wanted.
    std::optional<Guess> with_two(std::vector<Sketch> sketches, std::vector<size_t> chosen) {
        table_.meter().spend(8 * std::ssize(sketches));
        const std::vector<Sketch> before = sketches;
        project_out(sketches.back(), sketches);
        std::unordered_map<u64, size_t> firsts;
        std::vector<std::pair<int, std::vector<size_t>>> found;
        for (size_t i = 0; i < features_.size(); ++i) {
            if (pivot_of(before[i]) == kProbes) continue;
            const u64 direction = direction_of(sketches[i]);
            const size_t first = firsts.try_emplace(direction, i).first->second;
            const int cost = features_[i]->term.cost;
            if (direction == 0) {
                found.push_back({cost, {i}});
            } else if (first != i && direction_of(before[first]) != direction_of(before[i])) {
                found.push_back({cost + features_[first]->term.cost + 1, {first, i}});
            }
        }
        std::ranges::sort(found);
        for (auto& [cost, terms] : found) {
            if (++tries_ > kMostTries) break;
            terms.insert(terms.end(), chosen.begin(), chosen.end());
            if (auto guess = exact(terms)) return guess;
        }
        return {};
    }

    std::optional<Guess> exact(const std::vector<size_t>& terms) const {
        std::vector<Column> columns = bases_;
        for (const size_t term : terms) columns.push_back(*features_[term]);
        const std::optional<Candidate> sum = fit_value(columns, 1, table_.wanted(), rows_);
        if (!sum) return {};
        const Rows right = rows_of(combine(Op::Equal, table_.evaluate(*sum), table_.wanted()));
        return (rows_ & ~right).none() ? std::optional(Guess{*sum, sum->cost}) : std::nullopt;
    }

    const Table& table_;
    std::vector<Column> bases_;
    std::vector<const Column*> features_;  // The cheapest first.
    // NOLINTNEXTLINE(bugprone-random-generator-seed): every run is to find the same law.
    std::mt19937_64 random_{1};
    Rows rows_;
    bool reads_all_rows_ = false;
    size_t tries_ = 0;
};

// A number that is odd exactly where the condition holds, or exactly where it does not.
Candidate parity_term(const Condition& condition) {
    if (!condition.is_of_parity()) return condition.term;
    return {condition.term.expr->arg(0).args[0], condition.cost - 4};
}

}  // namespace

std::optional<Guess> fit_balance(const Table& table, const Features& features, int bound) {
    return Combiner(table, features, {}).find_balance(rows_of(table.wanted()), bound);
}

std::optional<Guess> fit_parity(const Table& table, const Conditions& conditions, int bound) {
    const Rows wanted = rows_of(table.wanted());
    std::vector<const Condition*> thirds = {nullptr};
    for (const Condition& condition : conditions.all()) {
        if (condition.is_of_parity() && thirds.size() < kMostThirds / 4)
            thirds.push_back(&condition);
    }
    std::vector<const Condition*> best;
    for (const Condition* third : thirds) {
        for (const Condition& first : conditions.all()) {
            const int spent =
                first.cost + kSurchargeOfParity + (third != nullptr ? third->cost : 0);
            if (spent + first.cost >= bound) break;
            if (third != nullptr && !first.is_of_parity()) continue;
            table.meter().spend(8);
            const Condition* second =
                conditions.find(wanted ^ first.rows ^ (third != nullptr ? third->rows : Rows()));
            if (second == nullptr || spent + second->cost >= bound) continue;
            bound = spent + second->cost;
            best = {third, &first, second};
        }
    }
    if (best.empty()) return {};
    if (best[0] == nullptr && !best[1]->is_of_parity() && !best[2]->is_of_parity()) {
        const bool differ = (best[1]->rows ^ best[2]->rows) == wanted;
        return Guess{
            Candidate::binary(differ ? Op::NotEqual : Op::Equal, best[1]->term, best[2]->term),
            bound};
    }
    Candidate sum = 0;
    for (const Condition* part : best) sum = part != nullptr ? sum + parity_term(*part) : sum;
    const Column rest = table.evaluate(sum % 2);
    if (!rest.is_valid()) return {};
    return Guess{equal(rest.term, rows_of(rest) == wanted ? 1 : 0), bound};
}

std::optional<Guess> fit_combination(const Table& table, const Features& features,
                                     const Conditions& conditions) {
    Combiner combiner(table, features, features.bases());
    if (auto whole = combiner.find(table.all(), true)) return whole;
    std::vector<const Condition*> cases;
    for (const bool by_parity : {true, false}) {
        for (const Condition& condition : conditions.all()) {
            if (condition.cost > kDearestCase ||
                cases.size() >= (by_parity ? 2 * kMostCases / 3 : kMostCases))
                break;
            if (condition.is_of_parity() == by_parity) cases.push_back(&condition);
        }
    }
    for (const Condition* condition : cases) {
        const std::optional<Guess> then = combiner.find(condition->rows, false);
        const std::optional<Guess> otherwise =
            then ? combiner.find(condition->rows ^ table.all(), false) : std::nullopt;
        if (!otherwise) continue;
        const Candidate term = Candidate::choose(condition->term, then->term, otherwise->term);
        return Guess{term, term.cost};
    }
    return {};
}

}  // namespace whowins::laws
