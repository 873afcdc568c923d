// A conjunction is a set cover: each of its conditions holds at every `yes`, and together they rule
// out every `no`. A disjunction is the same with the sides exchanged. Anything else is first cut in
// two by a simple condition.
#include "laws/guess/separate.hpp"

#include <algorithm>

namespace whowins::laws {
namespace {

constexpr int kLeastCost = 3;  // Of a condition, as in `a == b`.
constexpr int kMaxConjuncts = 4;
constexpr size_t kMaxCandidates = 200;
constexpr int kMaxCoverSteps = 400;
constexpr size_t kRowsSampled = 12;
constexpr int kMaxCutCost = 6;
constexpr int kMaxCutCostOfFolds = 9;
constexpr int kDearestPlain = 6;
constexpr int kShortFormula = 25;
constexpr size_t kManyConditions = 15'000;
constexpr i64 kLargestPlainCut = 14;
constexpr int kMaxDepth = 3;
// By how many more cuts may follow.
constexpr std::array<size_t, kMaxDepth> kCuts = {80, 10, 4};

using Found = std::optional<Condition>;

Condition opposite(const Condition& condition) {
    return {condition.term.negated(), ~condition.rows, condition.cost};
}

// A condition or its opposite, and the rows that it rules out.
struct Contender {
    const Condition* condition;
    bool is_negated;
    Rows out;
};

class Cover {
public:
    Cover(std::vector<Contender> candidates, int bound)
        : candidates_(std::move(candidates)), bound_(bound) {}

    Found find(const Rows& rows) {
        extend(rows, -1);
        if (best_.empty()) return {};
        std::ranges::sort(best_);
        Condition made{Candidate::of_truth(true), ~Rows(), bound_};
        for (const Contender* part : best_) {
            const Condition one = part->is_negated ? opposite(*part->condition) : *part->condition;
            made.term = both(made.term, one.term);
            made.rows &= one.rows;
        }
        return made;
    }

    i64 work() const { return steps_ * std::ssize(candidates_); }

private:
    // Of a few of the rows, the one that the fewest candidates rule out.
    size_t hardest(const Rows& rows) const {
        const size_t stride = rows.count() / kRowsSampled + 1;
        std::pair best(candidates_.size() + 1, size_t{0});
        for (size_t row = 0, seen = 0; row < kMaxRows; ++row) {
            if (!rows[row] || seen++ % stride != 0) continue;
            const auto rules_out = [&](const Contender& candidate) { return candidate.out[row]; };
            best = std::min(best, {std::ranges::count_if(candidates_, rules_out), row});
        }
        return best.second;
    }

    void extend(const Rows& left, int cost) {
        if (left.none()) {
            best_ = chosen_;
            bound_ = cost;
            return;
        }
        if (chosen_.size() == kMaxConjuncts || cost + 1 + kLeastCost > bound_) return;
        if (++steps_ > kMaxCoverSteps) return;
        const size_t row = hardest(left);
        std::vector<std::pair<double, const Contender*>> ranked;
        for (const Contender& candidate : candidates_) {
            if (!candidate.out[row]) continue;
            const size_t rest = (left & ~candidate.out).count();
            ranked.emplace_back(static_cast<double>(rest) * (candidate.condition->cost + 4),
                                &candidate);
        }
        std::ranges::sort(ranked);
        for (const auto& [rank, candidate] : ranked) {
            const int total = cost + 1 + candidate->condition->cost;
            if (total >= bound_) continue;
            chosen_.push_back(candidate);
            extend(left & ~candidate->out, total);
            chosen_.pop_back();
        }
    }

    std::vector<Contender> candidates_;
    int bound_;
    int steps_ = 0;
    std::vector<const Contender*> chosen_;
    std::vector<const Contender*> best_;
};

class Separator {
public:
    Separator(const std::vector<Condition>& conditions, int dearest_cut, i64& work, Meter& meter)
        : conditions_(conditions), dearest_cut_(dearest_cut), work_(work), meter_(meter) {}

    Found run(const Rows& yes, const Rows& no, int bound) {
        Found best;
        // Among the few plain conditions, or the short formulas, the work goes much further.
        const std::array<std::pair<int, int>, 3> passes = {
            {{kDearestPlain, bound}, {bound, kShortFormula}, {bound, bound}}};
        for (size_t pass = 0; pass < passes.size(); ++pass) {
            dearest_ = passes.at(pass).first;
            const i64 kept = work_ - work_ / static_cast<i64>(passes.size() - pass);
            work_ -= kept;
            for (int depth = 0; depth <= kMaxDepth; ++depth)
                keep(best, bound, find(yes, no, std::min(bound, passes.at(pass).second), depth));
            work_ = std::max<i64>(work_, 0) + kept;
            if (pass == 1 && bound <= kShortFormula) break;
        }
        return best;
    }

private:
    static void keep(Found& best, int& bound, Found found) {
        if (!found || found->cost >= bound) return;
        bound = found->cost;
        best = std::move(found);
    }

    void spend(i64 units) {
        work_ -= units;
        meter_.spend(units / 8);
    }

    Found find(const Rows& yes, const Rows& no, int bound, int depth) {
        if (yes.none() || no.none())
            return Condition{Candidate::of_truth(no.none()), no.none() ? ~Rows() : Rows(), 0};
        if (work_ <= 0 || bound < kLeastCost - 1) return {};
        Found best = conjunction(yes, no, bound);
        if (best) bound = best->cost;
        if (const Found other = conjunction(no, yes, bound)) keep(best, bound, opposite(*other));
        if (depth == 0 || bound <= 2 * kLeastCost + 1) return best;
        for (const Condition* cut : cuts(yes, no, kCuts.at(depth - 1)))
            keep(best, bound, by_cases(*cut, yes, no, bound, depth - 1));
        return best;
    }

    Found conjunction(const Rows& yes, const Rows& no, int bound) {
        size_t probe = 0;
        while (!yes[probe]) ++probe;
        std::vector<Contender> candidates;
        Rows covered;
        i64 tried = 0;
        for (const Condition& condition : conditions_) {
            if (condition.cost >= bound || condition.cost > dearest_) break;
            ++tried;
            const bool is_negated = !condition.rows[probe];
            const Rows fails = is_negated ? condition.rows : ~condition.rows;
            if ((fails & yes).any()) continue;
            const Rows out = fails & no;
            const auto is_as_good = [&](const Contender& other) {
                return (out & ~other.out).none();
            };
            // Once there are many, only one that helps with new rows, or with most, is worth more.
            const bool is_news = (out & ~covered).any();
            if (out.none() ||
                (!is_news && candidates.size() >= kMaxCandidates && 2 * out.count() < no.count()))
                continue;
            tried += is_news ? 0 : std::ssize(candidates) / 2;
            if (!is_news && std::ranges::any_of(candidates, is_as_good)) continue;
            candidates.push_back({&condition, is_negated, out});
            covered |= out;
            if (out == no) break;
        }
        spend(tried);
        if (covered != no) return {};
        Cover cover(std::move(candidates), bound);
        Found found = cover.find(no);
        spend(4 * cover.work());
        return found;
    }

    // The simple conditions that do most to sort the rows, and the very simplest of the others.
    std::vector<const Condition*> cuts(const Rows& yes, const Rows& no, size_t count) {
        const auto impurity = [&](const Rows& side) {
            const auto ins = static_cast<double>((yes & side).count());
            const auto outs = static_cast<double>((no & side).count());
            return ins + outs == 0 ? -1 : ins * outs / (ins + outs);
        };
        std::vector<std::pair<double, const Condition*>> ranked;
        for (const Condition& condition : conditions_) {
            if (condition.cost > (count == kCuts[0] ? dearest_cut_ : kMaxCutCost)) break;
            const double inside = impurity(condition.rows);
            const double outside = impurity(~condition.rows);
            // A side that is pure needs no formula.
            const double weight = (inside == 0 || outside == 0 ? 0.5 : 1) * (condition.cost + 4);
            if (inside >= 0 && outside >= 0)
                ranked.emplace_back((inside + outside) * weight, &condition);
        }
        spend(8 * std::ssize(ranked));
        std::vector<const Condition*> chosen;
        const size_t simplest = count == kCuts[0] ? std::min(count / 2, ranked.size()) : 0;
        std::sort(ranked.begin() + static_cast<i64>(simplest), ranked.end());
        for (size_t i = 0; i < std::min(count, ranked.size()); ++i)
            chosen.push_back(ranked[i].second);
        if (conditions_.size() <= kManyConditions || simplest == 0) return chosen;
        // The work may not last for all of these. A parity often sorts no rows by itself.
        if (dearest_ > kDearestPlain)
            std::ranges::rotate(chosen, chosen.begin() + static_cast<i64>(simplest));
        std::vector<const Condition*> parities;
        for (const Condition& condition : conditions_) {
            if (condition.cost > dearest_cut_ || parities.size() == simplest) break;
            if (condition.is_of_parity() && condition.term.expr->size <= kLargestPlainCut)
                parities.push_back(&condition);
        }
        chosen.insert(chosen.begin() + static_cast<i64>(std::min(chosen.size(), kCuts[1])),
                      parities.begin(), parities.end());
        return chosen;
    }

    Found by_cases(Condition cut, const Rows& yes, const Rows& no, int bound, int depth) {
        // The larger side is the likelier to fail, so it goes first.
        if (((yes | no) & cut.rows).count() < ((yes | no) & ~cut.rows).count()) cut = opposite(cut);
        const Found then = find(yes & cut.rows, no & cut.rows, bound - cut.cost - 1, depth);
        if (!then) return {};
        const int spent = cut.cost + 1 + then->cost;
        const Found otherwise = find(yes & ~cut.rows, no & ~cut.rows, bound - spent, depth);
        if (!otherwise) return {};
        return Condition{Candidate::choose(cut.term, then->term, otherwise->term),
                         (cut.rows & then->rows) | (~cut.rows & otherwise->rows),
                         spent + otherwise->cost + (then->cost > 0 && otherwise->cost > 0 ? 1 : 0)};
    }

    const std::vector<Condition>& conditions_;
    int dearest_cut_;  // Of the last one on a way down.
    int dearest_ = 0;
    i64& work_;
    Meter& meter_;
};

}  // namespace

std::optional<Condition> separate(const std::vector<Condition>& conditions, const Rows& yes,
                                  const Rows& no, int bound, i64& work, const Table& table) {
    const int dearest_cut =
        table.evidence().family().is_shaped() ? kMaxCutCostOfFolds : kMaxCutCost;
    return Separator(conditions, dearest_cut, work, table.meter()).run(yes, no, bound);
}

}  // namespace whowins::laws
