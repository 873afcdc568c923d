// Formulas are built from the parts of the law and the rules, in three levels: a part, an operation
// on two parts, and an operation on one of those and a part. Formulas that agree in all the cases
// count as one. After each level it tries to cover the cases greedily.
#include "laws/proof/witness.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "laws/proof/facts.hpp"
#include "laws/proof/list_choices.hpp"
#include "laws/proof/list_facts.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kSampledCases = 230;
constexpr size_t kMaxLeaves = 48;
constexpr i64 kMaxLeafSize = 25;
// What looks at a list counts as this large, so that no arithmetic which fits by luck is simpler.
constexpr i64 kSizeOfSearch = 3;
constexpr size_t kMaxDifferenced = 4;
constexpr i64 kMaxListedPicks = 32;
constexpr i64 kTriedForNeed = 16;
constexpr i64 kTriedInSamples = 200;
constexpr i64 kTriedInCounterexample = 50'000;
constexpr i64 kRememberedPicks = 2048;
constexpr size_t kHardCases = 16;
constexpr size_t kMaxCandidates = 50'000;
constexpr double kTuplesOfLeaves = 3000;
constexpr double kTuplesOfFormulas = 200'000;
constexpr int kFailuresInLevel = 3;
constexpr int kLevels = 3;
constexpr size_t kSparesPerDoubt = 2;

bool commutes(Op op) { return op != Op::Subtract && op != Op::Divide && op != Op::Modulo; }

}  // namespace

Term succeeds(TermStore& terms, const MoveGoal& demand, const Witness& witness) {
    TermList formulas;
    for (const auto& [slot, formula] : witness.picks) formulas.push_back(formula);
    const Term zero = terms.number(0);
    TermList conditions;
    for (const Term& part : subterms(formulas)) {
        if (std::ranges::any_of(part->locals, [&](int slot) { return terms.is_of_loop(slot); }))
            continue;
        if (part->op == Op::Divide || part->op == Op::Modulo)
            conditions.push_back(terms.differ(part->args[1], zero));
        if (part->op == Op::Power || part->op == Op::Isqrt)
            conditions.push_back(terms.at_most(zero, part->args.back()));
    }
    conditions.push_back(terms.substitute(demand.works[witness.option], witness.picks));
    return terms.all(conditions);
}

WitnessFinder::WitnessFinder(TermStore& terms, const Model& model, Samples& samples,
                             const MoveGoal& demand, const Term& law)
    : terms_(terms),
      model_(model),
      samples_(samples),
      demand_(demand),
      operations_{Op::Add,    Op::Subtract, Op::MinOfTwo, Op::MaxOfTwo,
                  Op::Divide, Op::Modulo,   Op::Multiply} {
    for (const Term& works : demand.works) works_.emplace_back(works, terms.meter());
    gather_cases();
    gather_leaves(law);
    list_moves();
}

void WitnessFinder::gather_cases() {
    Tape need(demand_.need, terms_.meter());
    Tape value(model_.law.value, terms_.meter());
    const bool reads_picks = !model_.grundy && !model_.is_of_position(demand_.need);
    std::vector<Valuation> all;
    for (Valuation point : samples_.positions()) {
        const i64 top = model_.grundy ? std::max<i64>(value.run(point), 1) - 1 : 0;
        for (const i64 target : std::set<i64>{0, top, samples_.random(0, top)}) {
            point[model_.target->slot] = target;
            bool needed = need.holds(point);
            // Where being stuck wins, the need includes some legal move.
            for (size_t option = 0; reads_picks && option < works_.size() && !needed; ++option)
                samples_.each_pick(option, point, kTriedForNeed,
                                   [&] { needed = needed || need.holds(point); });
            if (needed) all.push_back(point);
        }
    }
    // The smallest are the likeliest to be exceptions, so they are all kept.
    const size_t count = std::min(all.size(), kSampledCases);
    const size_t smallest = count / 4;
    for (size_t i = 0; i < count; ++i) {
        cases_.push_back(all[i < smallest ? i
                                          : smallest + (i - smallest) * (all.size() - smallest) /
                                                           (count - smallest)]);
    }
}

void WitnessFinder::gather_leaves(const Term& law) {
    const auto add = [&](const Term& term) {
        const Term bare = terms_.substitute(term, {{model_.target->slot, terms_.number(0)}});
        if (term->type == kInt && !is_of_kind(term->op, Operator::Kind::Clause) &&
            term->size <= kMaxLeafSize && model_.is_of_position(bare) &&
            std::find(leaves_.begin(), leaves_.end(), term) == leaves_.end())
            leaves_.push_back(term);
    };
    TermList variables = model_.variables();
    if (model_.grundy) variables.push_back(model_.target);
    if (!model_.lists.empty()) add(terms_.number(0));
    for (const i64 number : {1, 2, 0, 3}) add(terms_.number(number));
    for (const Term& variable : variables) add(terms_.as_int(variable));
    std::ranges::copy(choices_in_lists(terms_, model_, law), std::back_inserter(leaves_));
    for (const ModelMove& option : model_.options) {
        for (const Unknown& pick : option.picks) {
            add(pick.least);
            add(pick.most);
        }
    }
    if (!model_.lists.empty()) return;
    for (const Term& part : subterms({law})) {
        add(part);
        if (part->op == Op::Popcount) {
            const Term& x = part->args[0];
            add(terms_.quotient(x, terms_.apply(Op::BitAnd, {x, terms_.apply(Op::Negate, {x})})));
        }
        if (part->op == Op::BitLength && model_.grundy)
            add(terms_.apply(Op::Power, {terms_.number(2), model_.target}));
        if (part->op != Op::BitXor) continue;
        for (const Term& others : xor_complements(terms_, part))
            add(model_.grundy ? terms_.apply(Op::BitXor, {others, model_.target}) : others);
    }
    for (const Term& a : variables.size() <= kMaxDifferenced ? variables : TermList()) {
        for (const Term& b : variables) add(terms_.subtract(a, b));
    }
    for (const Term& part : subterms({law})) {
        if (!is_comparison(part->op)) continue;
        add(terms_.subtract(part->args[0], part->args[1]));
        add(terms_.subtract(part->args[1], part->args[0]));
    }
    for (const Term& part : subterms(model_.rule_terms())) {
        if (leaves_.size() < 2 * kMaxLeaves) add(part);
    }
}

void WitnessFinder::list_moves() {
    for (size_t index = 0; index < model_.options.size(); ++index) {
        const std::vector<Unknown>& picks = model_.options[index].picks;
        if (picks.empty()) listed_.push_back({index, {}, {}, true});
        if (picks.size() != 1 || !is_literal(picks[0].least) || !is_literal(picks[0].most))
            continue;
        const i64 least = picks[0].least->number();
        const i128 count = static_cast<i128>(picks[0].most->number()) - least + 1;
        for (i64 i = 0; i < count && count <= kMaxListedPicks; ++i)
            listed_.push_back({index, {{terms_.number(least + i)}}, {}, true});
    }
}

bool WitnessFinder::is_hopeless(Valuation point, i64 limit) {
    bool hope = false;
    for (size_t option = 0; option < works_.size() && !hope; ++option) {
        const bool complete = samples_.each_pick(
            option, point, limit, [&] { hope = hope || works_[option].run(point) != 0; });
        hope = hope || !complete;
    }
    return !hope;
}

std::optional<Valuation> WitnessFinder::counterexample() {
    for (const Valuation& point : cases_) {
        if (is_hopeless(point, kTriedInSamples)) return point;
    }
    return {};
}

bool WitnessFinder::learn(const Valuation& point) {
    ++failures_;
    const std::vector<Witness> failed = std::exchange(guess_, {}).value();
    // A model may give an opaque term a value that it cannot have.
    const bool is_needed = Tape(demand_.need, terms_.meter()).holds(point);
    const auto works_there = [&](const Witness& witness) {
        return Tape(succeeds(terms_, demand_, witness), terms_.meter()).holds(point);
    };
    if (!is_needed || std::ranges::any_of(failed, works_there)) spares_ += kSparesPerDoubt;
    if (!is_needed) return model_.lists.empty() || spares_ == kSparesPerDoubt;
    if (cases_.size() < kMaxCases) cases_.push_back(point);
    return !is_hopeless(point, kTriedInCounterexample);
}

bool WitnessFinder::has_guess() {
    if (!guess_) guess_ = search();
    return guess_.has_value();
}

std::optional<std::vector<Witness>> WitnessFinder::search() {
    if (failures_ >= kLevels * kFailuresInLevel) return {};
    begin_search();
    for (int level = 0; level < (model_.lists.empty() ? kLevels : kLevels - 1); ++level) {
        if (level == 1) combine(0, leaf_count_, [&](const Formula& made) { add_formula(made); });
        for (size_t option = 0; option < works_.size(); ++option) {
            const size_t picks = model_.options[option].picks.size();
            if (picks == 1 && level == 2) {
                combine(leaf_count_, formulas_.size(),
                        [&](const Formula& made) { offer(option, {&made, 1}, false); });
            } else if (picks > 0 && level < (picks > 1 && !model_.lists.empty() ? 1 : 2)) {
                offer_tuples(option, level == 0 ? kTuplesOfLeaves : kTuplesOfFormulas);
            }
        }
        if (level == 0) {
            for (const Candidate& move : listed_) offer(move.option, move.picks, true);
        }
        if (level == 0) plainest_ = candidates_;
        std::optional<std::vector<Witness>> found = cover();
        if (found && level >= failures_ / kFailuresInLevel) return found;
    }
    return {};
}

std::optional<Valuation> WitnessFinder::hardest() const {
    return hard_.empty() ? std::nullopt : std::optional(cases_[hard_.front()]);
}

void WitnessFinder::begin_search() {
    formulas_.clear();
    values_.clear();
    seen_values_.clear();
    candidates_.clear();
    seen_covers_.clear();
    hard_.clear();
    for (size_t i = 0; i < leaves_.size() && formulas_.size() < kMaxLeaves; ++i)
        add_formula({leaves_[i], Op::Literal, 0, 0,
                     reads_lists({leaves_[i]}) ? kSizeOfSearch : leaves_[i]->size});
    leaf_count_ = formulas_.size();
    trials_.assign(works_.size(), {});
    for (size_t option = 0; option < works_.size(); ++option) {
        const std::vector<Unknown>& picks = model_.options[option].picks;
        if (picks.size() != 1) continue;
        Tape bounds({picks[0].least, picks[0].most}, terms_.meter());
        for (const Valuation& point : cases_)
            trials_[option].push_back({bounds.run(point), bounds.value(1), {}});
    }
}

void WitnessFinder::add_formula(const Formula& formula) {
    constexpr u64 kMultiplier = 0x9E3779B97F4A7C15;
    std::optional<Tape> leaf;
    if (formula.leaf) leaf.emplace(formula.leaf, terms_.meter());
    std::vector<i64> values(cases_.size());
    u64 hash = 0;
    for (size_t i = 0; i < values.size(); ++i) {
        values[i] = leaf ? leaf->run(cases_[i]) : value_of(formula, i);
        hash = (std::rotl(hash, 17) + values[i] + 1) * kMultiplier;
    }
    terms_.meter().spend(std::ssize(values));
    const auto [seen, is_new] = seen_values_.emplace(hash, formulas_.size());
    const size_t place = seen->second;
    if (is_new) {
        formulas_.push_back(formula);
        values_.push_back(std::move(values));
    } else if (formula.size < formulas_[place].size) {
        formulas_[place] = formula;
    }
    if (formulas_[place].leaf) formulas_[place].left = place;
}

// A leaf is a literal, or else `left` is its own place.
i64 WitnessFinder::value_of(const Formula& formula, size_t index) const {
    if (!formula.leaf)
        return compute(formula.op, values_[formula.left][index], values_[formula.right][index]);
    return is_literal(formula.leaf) ? formula.leaf->number() : values_[formula.left][index];
}

Term WitnessFinder::term_of(const Formula& formula) {
    if (formula.leaf) return formula.leaf;
    return terms_.apply(formula.op,
                        {term_of(formulas_[formula.left]), term_of(formulas_[formula.right])});
}

// Each formula from `first` up to `last`, with each leaf.
void WitnessFinder::combine(size_t first, size_t last, FunctionRef<void(const Formula&)> visit) {
    for (const Op op : operations_) {
        for (size_t a = first; a < last; ++a) {
            for (size_t b = 0; b < leaf_count_ && b <= a; ++b) {
                const i64 size = formulas_[a].size + formulas_[b].size + 1;
                visit({nullptr, op, a, b, size});
                if (!commutes(op)) visit({nullptr, op, b, a, size});
            }
        }
    }
}

void WitnessFinder::offer_tuples(size_t option, double count) {
    const size_t picks = model_.options[option].picks.size();
    const size_t side =
        std::min(formulas_.size(), static_cast<size_t>(std::pow(count, 1.0 / picks)));
    std::vector<size_t> digits(picks);
    std::vector<Formula> tuple(picks, formulas_[0]);
    for (size_t place = 0; place < picks;) {
        offer(option, tuple, false);
        for (place = 0; place < picks; ++place) {
            digits[place] = (digits[place] + 1) % side;
            tuple[place] = formulas_[digits[place]];
            if (digits[place] != 0) break;
        }
    }
}

void WitnessFinder::offer(size_t option, std::span<const Formula> picks, bool listed) {
    terms_.meter().spend(kHardCases);
    const auto helps = [&](size_t index) { return works(option, picks, index); };
    // The filter may drop a formula that is needed, so it is kept for where there are very many.
    const bool is_cheap =
        picks.size() == 1 && picks[0].left < leaf_count_ && picks[0].right < leaf_count_;
    const i64 wanted = is_cheap || hard_.empty() ? 0 : hard_.size() == kHardCases ? 2 : 1;
    if (candidates_.size() >= kMaxCandidates ||
        (wanted > 0 && std::count_if(hard_.begin(), hard_.end(), helps) < wanted))
        return;
    Cover covered;
    for (size_t i = 0; i < cases_.size(); ++i) covered[i] = helps(i);
    Candidate candidate{option, {picks.begin(), picks.end()}, covered, listed};
    for (const Formula& pick : picks) candidate.size += pick.size;
    candidate.is_fixed_place =
        !model_.lists.empty() && !picks.empty() && !(picks[0].leaf && reads_lists({picks[0].leaf}));
    const auto [seen, is_new] = seen_covers_.emplace(covered, candidates_.size());
    if (is_new || listed) {
        candidates_.push_back(std::move(candidate));
    } else if (Candidate& old = candidates_[seen->second];
               !old.listed && candidate.size < old.size) {
        old = std::move(candidate);
    }
}

bool WitnessFinder::works(size_t option, std::span<const Formula> picks, size_t index) {
    const auto run = [&] {
        Valuation& point = cases_[index];
        for (size_t i = 0; i < picks.size(); ++i)
            point[model_.options[option].picks[i].variable->slot] = value_of(picks[i], index);
        return works_[option].holds(point);
    };
    if (picks.size() != 1) return run();
    auto& [least, most, verdicts] = trials_[option][index];
    const i64 value = value_of(picks[0], index);
    if (value < least || value > most) return false;
    const i128 place = static_cast<i128>(value) - least;
    if (place >= kRememberedPicks) return run();
    if (place >= std::ssize(verdicts)) verdicts.resize(static_cast<size_t>(place) + 1);
    u8& verdict = verdicts[static_cast<size_t>(place)];
    if (verdict == 0) verdict = run() ? 2 : 1;
    return verdict == 2;
}

Witness WitnessFinder::witness_of(size_t option, std::span<const Formula> picks) {
    Witness witness{option, {}};
    for (size_t i = 0; i < picks.size(); ++i)
        witness.picks[model_.options[option].picks[i].variable->slot] = term_of(picks[i]);
    return witness;
}

// A cover that needs many formulas fits the cases by chance, and is not worth a prover's time.
std::optional<std::vector<Witness>> WitnessFinder::cover() {
    const auto has_picks = [](const ModelMove& option) { return !option.picks.empty(); };
    const i64 allowed = (model_.lists.empty() ? 2 : 4) +
                        2 * std::count_if(model_.options.begin(), model_.options.end(), has_picks);
    std::vector<const Candidate*> chosen;
    Cover open;
    for (size_t i = 0; i < cases_.size(); ++i) open[i] = true;
    const auto take = [&](const Candidate& candidate) {
        chosen.push_back(&candidate);
        open &= ~candidate.cover;
    };
    for (const Candidate& candidate : candidates_) {
        if (candidate.listed && failures_ > 0) take(candidate);
    }
    Cover hard = open;
    for (i64 guessed = 0; open.any() && guessed <= allowed;) {
        const Candidate* best = nullptr;
        size_t most = 0;
        for (const Candidate& candidate : candidates_) {
            size_t gain = (candidate.cover & open).count();
            // In lists as short as the samples, a fixed place often fits by luck.
            if (candidate.is_fixed_place && gain < open.count()) gain = (gain + 3) / 4;
            if (gain == 0 || gain < most || (gain == most && candidate.size >= best->size))
                continue;
            most = gain;
            best = &candidate;
        }
        terms_.meter().spend(std::ssize(candidates_));
        if (best == nullptr) break;
        if (!best->listed && ++guessed > allowed) break;
        take(*best);
        if (open.any()) hard = open;
    }
    hard_.clear();
    for (size_t i = cases_.size(); i-- > 0 && hard_.size() < kHardCases;) {
        if (hard[i]) hard_.push_back(i);
    }
    if (open.any()) return {};
    drop_needless(chosen);
    add_spares(chosen);
    std::ranges::stable_sort(chosen, {}, &Candidate::option);
    std::vector<Witness> witnesses;
    witnesses.reserve(chosen.size());
    for (const Candidate* one : chosen) witnesses.push_back(witness_of(one->option, one->picks));
    return witnesses;
}

// One that was taken first may have fitted many cases by luck.
void WitnessFinder::drop_needless(std::vector<const Candidate*>& chosen) const {
    for (auto one = chosen.begin(); one != chosen.end();) {
        Cover own = (*one)->cover;
        for (const Candidate* other : chosen) own &= other == *one ? own : ~other->cover;
        one = own.none() && !(*one)->listed ? chosen.erase(one) : one + 1;
    }
}

// The facts may be too weak to show that a move works, and yet be enough for a plainer one.
void WitnessFinder::add_spares(std::vector<const Candidate*>& chosen) {
    std::ranges::stable_sort(plainest_, std::greater(),
                             [](const Candidate& one) { return one.cover.count(); });
    size_t added = 0;
    for (const Candidate& spare : plainest_) {
        const auto is_it = [&](const Candidate* one) { return one->cover == spare.cover; };
        if (added == spares_ || spare.cover.none() || std::ranges::any_of(chosen, is_it)) continue;
        chosen.push_back(&spare);
        ++added;
    }
}

}  // namespace whowins::laws
