// A law is looked for in several families, until one is proved. The first is the one asked about;
// the others set given inputs free, which helps where those are too large for a table. A law of a
// wider family holds in the narrower one, with the values put in.
#include "laws/find/hunt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>

#include "base/text.hpp"
#include "laws/guess/guesser.hpp"
#include "laws/guess/large_numbers.hpp"
#include "rules/lang/formula_text.hpp"

namespace whowins::laws {
namespace {

constexpr int kMaxHuntRounds = 6;
constexpr double kShareForProof = 0.7;
constexpr double kMaxSecondsForProof = 15;
// For a law that is known not to hold all through play, which the prover may yet patch.
constexpr double kSecondsForLongShot = 2;
constexpr double kSecondsForWiderProof = 4;
constexpr double kSecondsForSuspect = 1.5;
constexpr double kSecondsForFarSuspect = 0.02;
constexpr i64 kFarSuspect = 20'000'000;
constexpr size_t kMaxSuspects = 6;
// A value up to this fits in a table many times over.
constexpr i64 kSmallValue = 40;

// The family that laws are guessed in, and the values that turn it into the one asked about.
struct Attempt {
    std::shared_ptr<const Family> family;
    Replacements values = {};
    bool is_same_rules = true;
};

// In one family, for outcomes or for Grundy values.
class Hunt {
public:
    // `on_news` is called whenever found() changes.
    Hunt(const Inquiry& inquiry, std::shared_ptr<const Family> narrow, Attempt attempt, bool grundy,
         Meter& meter, FunctionRef<void()> on_news)
        : inquiry_(inquiry),
          narrow_(std::move(narrow)),
          attempt_(std::move(attempt)),
          grundy_(grundy),
          meter_(meter),
          on_news_(on_news),
          evidence_(*attempt_.family, grundy, meter),
          at_starts_(evidence_, Reach::Starts, meter),
          in_play_(evidence_, Reach::Play, meter) {}

    const Discovery& found() const { return found_; }
    // Higher is better.
    int rank() const {
        if (found_.theorem) return 5;
        // Only a guess with the large numbers made small has seen them at work.
        if (found_.finding.status == LawStatus::Conjecture)
            return out_of_reach_ ? 2 : attempt_.is_same_rules ? 3 : 4;
        return attempt_.family == narrow_ ? 1 : 0;
    }

    // Until a law is proved, or outlasts the prover's suspects, or there is none.
    void run() {
        if (evidence_.level() == 0) evidence_.grow();
        if (attempt_.family == narrow_) evidence_.need_samples();
        report();
        while (rounds_++ < kMaxHuntRounds) {
            const std::vector<ExprPtr> laws = guess();
            for (const ExprPtr& law : laws) {
                if (is_new(law) && is_proved(law)) return;
            }
            const auto holds_at_starts = [&](const ExprPtr& law) {
                return holds(law, Reach::Starts);
            };
            const auto holds_in_play = [&](const ExprPtr& law) { return holds(law, Reach::Play); };
            if (std::ranges::all_of(laws, holds_at_starts) &&
                (!has_law_of_play_ || std::ranges::any_of(laws, holds_in_play)))
                return;
        }
    }

    // Checks the conjecture on the rest of the Evidence's levels.
    void deepen() {
        while (conjecture_ && !found_.theorem && evidence_.grow()) {
            report();
            if (!conjecture_) run();
        }
    }

private:
    bool holds(const ExprPtr& law, Reach reach) const {
        return disagreements(evidence_, attempt_.family->formula(law), reach, meter_).empty();
    }

    bool is_new(const ExprPtr& law) {
        const auto is_it = [&](const ExprPtr& old) { return same(*old, *law); };
        if (!holds(law, Reach::Starts) || std::ranges::any_of(tried_, is_it)) return false;
        tried_.push_back(law);
        return true;
    }

    // In the order in which to try them on the prover. A law of the starts is the plainer, but only
    // one of all play values the moves of a large start.
    std::vector<ExprPtr> guess() {
        const int level = inquiry_.is_for_solving ? Evidence::kLevels - 1 : Evidence::kLevels;
        conjecture_ = at_starts_.guess(level);
        report();
        std::vector<ExprPtr> laws;
        if (conjecture_) laws.push_back(conjecture_);
        has_law_of_play_ = conjecture_ && holds(conjecture_, Reach::Play);
        if (conjecture_ ? has_law_of_play_ : attempt_.family->is_closed()) return laws;
        if (const ExprPtr law = in_play_.guess(std::min(level, evidence_.level() + 1))) {
            laws.insert(inquiry_.is_for_solving ? laws.begin() : laws.end(), law);
            has_law_of_play_ = true;
            if (!conjecture_) conjecture_ = law;
        }
        report();
        return laws;
    }

    double share_of_time(double most) const {
        return std::min(most, kShareForProof * seconds_until(meter_.deadline()));
    }

    bool is_proved(const ExprPtr& law) {
        const double most = holds(law, Reach::Play) ? kMaxSecondsForProof : kSecondsForLongShot;
        const double first = attempt_.values.empty() ? most : std::min(most, kSecondsForWiderProof);
        if (attempt_.is_same_rules && is_proved_in(attempt_.family, law, first)) {
            simplify(law);
            return true;
        }
        // With numbers in the place of params, the arithmetic may be much easier.
        return !attempt_.values.empty() && holds(law, Reach::Starts) &&
               is_proved_in(narrow_, with_replacements(law, attempt_.values), most);
    }

    bool is_proved_in(const std::shared_ptr<const Family>& family, const ExprPtr& law,
                      double most) {
        Proof proof =
            try_to_prove(*family, family->formula(law), grundy_, share_of_time(most), meter_);
        if (proof.proved) {
            accept({family, {family->formula(law), grundy_}, std::move(proof)}, law);
            return true;
        }
        missing_ = proof.missing;
        const std::vector<Point> suspects = suspects_of(proof, *family, meter_);
        if (family == attempt_.family) {
            out_of_reach_ = visit_suspects(suspects, evidence_, meter_);
        } else if (!attempt_.is_same_rules && !suspects.empty()) {
            conjecture_.reset();  // Only the prover has seen the real numbers.
        }
        report();
        return false;
    }

    // A law of all play may read badly at the starts. If it can be replaced there by the plainer
    // guess, and still be proved, then that is proved too.
    void simplify(const ExprPtr& law) {
        const Family& family = *attempt_.family;
        if (inquiry_.is_for_solving || inquiry_.is_of_one_heap || !conjecture_ ||
            family.at_start(conjecture_)->size >= family.at_start(law)->size)
            return;
        const Formula joined = family.formula(family.joined(conjecture_, law));
        Proof proof =
            try_to_prove(family, joined, grundy_, share_of_time(kSecondsForLongShot), meter_);
        if (proof.proved)
            accept({attempt_.family, {joined, grundy_}, std::move(proof)}, conjecture_);
    }

    // A law that only serves to solve one start keeps its names, and so says more.
    void state(const ExprPtr& law) {
        ExprPtr term = with_replacements(law, attempt_.values);
        if (!inquiry_.is_for_solving) {
            term = Family(*inquiry_.rules, inquiry_.given).at_start(term);
        } else if (attempt_.is_same_rules) {
            term = law;
        }
        if (grundy_ && !inquiry_.grundy) term = tidy(Op::Equal, term, make_int(0));
        const Formula formula = narrow_->formula(term);
        found_.law = Law{formula, inquiry_.grundy};
        found_.finding.law = formula_text(formula);
        found_.finding.statement = statement_of(inquiry_, found_.finding.law);
    }

    void accept(Theorem theorem, const ExprPtr& law) {
        found_ = {};
        found_.finding.status = LawStatus::Proved;
        state(law);
        found_.finding.basis = basis_of_proof(*theorem.family);
        found_.finding.certificate = theorem.proof.certificate;
        found_.theorem = std::move(theorem);
        on_news_();
    }

    void report() {
        if (conjecture_ && !holds(conjecture_, Reach::Starts)) conjecture_.reset();
        found_ = {};
        Finding& finding = found_.finding;
        if (conjecture_ && evidence_.is_enough()) {
            finding.status = LawStatus::Conjecture;
            state(conjecture_);
            finding.basis = basis_of_conjecture(evidence_, missing_);
            if (!attempt_.is_same_rules)
                finding.basis.insert(
                    0, "It was guessed with the large numbers of the rules made small. ");
        } else if (!evidence_.is_enough()) {
            finding.statement = kTooFewStarts;
            finding.basis = basis_of_too_few(evidence_);
        } else {
            finding.statement = fmt::format("No formula that was tried fits the {}.",
                                            inquiry_.grundy ? "Grundy values" : "losses");
            finding.basis =
                trim(fmt::format("Search valued {}. {}", evidence_.extent(), evidence_.trouble()));
        }
        on_news_();
    }

    const Inquiry& inquiry_;
    std::shared_ptr<const Family> narrow_;
    Attempt attempt_;
    bool grundy_;
    Meter& meter_;
    FunctionRef<void()> on_news_;
    Evidence evidence_;
    Guesser at_starts_;
    Guesser in_play_;
    std::vector<ExprPtr> tried_;
    int rounds_ = 0;
    bool has_law_of_play_ = false;  // Among those of the latest guess, when it was made.
    ExprPtr conjecture_;
    std::string missing_;
    std::optional<Point> out_of_reach_;
    Discovery found_;
};

// The family asked about, but with the given state set free where it is too large to search from.
std::set<std::string> must_be_free(const Inquiry& inquiry) {
    std::set<std::string> names = inquiry.varied;
    for (const auto& [name, value] : inquiry.given) {
        const Setting* input = inquiry.rules->find_input(name);
        if (input != nullptr && input->target->op == Op::State &&
            (inquiry.is_for_solving || size_of({value}) > kSmallValue))
            names.insert(name);
    }
    return names;
}

std::vector<Attempt> attempts_for(const Inquiry& inquiry,
                                  const std::shared_ptr<const Family>& narrow) {
    std::set<std::string> freed = must_be_free(inquiry);
    Attempt wide;
    bool has_large = false;
    for (const Setting& input : narrow->rules().settings) {
        if (input.kind != Setting::Kind::Input || input.target->type != kInt) continue;
        const auto held = narrow->held().find(input.name);
        if (held == narrow->held().end()) continue;
        freed.insert(input.name);
        if (input.target->op == Op::Constant)
            wide.values[key_of(*input.target)] = make_int(held->second.number());
        has_large = has_large || size_of({held->second}) > kSmallValue;
    }
    std::vector<Attempt> attempts = {{narrow}};
    wide.family = std::make_shared<const Family>(*inquiry.rules, inquiry.given, freed);
    if (wide.family->free().size() > narrow->free().size())
        attempts.insert(has_large ? attempts.begin() : attempts.end(), wide);
    if (std::optional<Shrunk> shrunk = with_large_numbers_free(*narrow)) {
        attempts.push_back(
            {std::make_shared<const Family>(shrunk->rules, narrow->held(), must_be_free(inquiry)),
             std::move(shrunk->values), false});
    }
    return attempts;
}

}  // namespace

void hunt(const Inquiry& inquiry, Meter& meter, Discovery& found) {
    const auto narrow =
        std::make_shared<const Family>(*inquiry.rules, inquiry.given, must_be_free(inquiry));
    // A start that params alone make up is solved by a law of a wider family.
    const std::optional<std::string> obstacle = why_no_starts(*narrow);
    if (obstacle && !inquiry.is_for_solving) {
        found.finding.statement = fmt::format("None was looked for: {}.", *obstacle);
        return;
    }
    // The parts of a game that splits add by their Grundy values, so only those can be proved.
    std::vector<bool> kinds = {inquiry.grundy};
    if (!inquiry.grundy && inquiry.rules->splits && !inquiry.rules->why_no_grundy())
        kinds = {true, false};
    std::list<Hunt> hunts;
    const auto best = [&]() -> Hunt& { return *std::ranges::max_element(hunts, {}, &Hunt::rank); };
    const auto publish = [&] { found = best().found(); };
    for (const Attempt& attempt : attempts_for(inquiry, narrow)) {
        for (const bool grundy : kinds) {
            if (found.theorem || why_no_starts(*attempt.family)) break;
            hunts.emplace_back(inquiry, narrow, attempt, grundy, meter, publish).run();
        }
    }
    if (inquiry.is_for_solving) return;
    for (Hunt* last = nullptr; last != &best();) {
        last = &best();
        last->deepen();
    }
}

Proof try_to_prove(const Family& family, Formula law, bool grundy, double seconds, Meter& meter) {
    meter.check();
    return prove(
        {&family.rules(), inputs_for(family.rules(), family.held()).fixed, std::move(law), grundy},
        seconds, meter.budget());
}

std::vector<Point> suspects_of(const Proof& proof, const Family& family, Meter& meter) {
    std::vector<Point> points;
    for (const Assignment& suspect : proof.suspects) {
        std::vector<std::string> words;
        for (const Variable& variable : family.free()) {
            const auto found =
                std::ranges::find(suspect, variable.name, &Assignment::value_type::first);
            if (found != suspect.end()) words.push_back(variable.name + "=" + found->second);
        }
        if (words.size() < family.free().size()) continue;
        try {
            const Inputs inputs = read_inputs(family.rules(), words, false, meter.budget());
            Point& point = points.emplace_back();
            for (const FixedInput& input : inputs.fixed) point.push_back(input.value);
        } catch (const InputError&) {
            continue;  // It does not fit in 64 bits.
        }
    }
    std::ranges::sort(points, is_smaller);
    return points;
}

std::optional<Point> visit_suspects(const std::vector<Point>& suspects, Evidence& evidence,
                                    Meter& meter) {
    for (size_t i = 0; i < std::min(kMaxSuspects, suspects.size()); ++i) {
        const double seconds =
            size_of(suspects[i]) > kFarSuspect ? kSecondsForFarSuspect : kSecondsForSuspect;
        if (!evidence.visit(suspects[i], std::min(seconds, seconds_until(meter.deadline()) / 3)))
            return suspects[i];
    }
    return {};
}

std::string statement_of(const Inquiry& inquiry, const std::string& law) {
    if (inquiry.grundy) return fmt::format("The Grundy value is {}.", law);
    const auto turn = inquiry.given.find("turn");
    const char* mover = !inquiry.rules->partizan ? "The player to move"
                        : turn == inquiry.given.end() || turn->second.number() == 0
                            ? "With the move (turn=0), the first player"
                            : "With the move (turn=1), the second player";
    if (law == "true") return fmt::format("{} always loses.", mover);
    if (law == "false") return fmt::format("{} never loses.", mover);
    return fmt::format("{} loses exactly when {}.", mover, law);
}

std::string basis_of_too_few(const Evidence& evidence) {
    if (evidence.samples().empty() && evidence.trouble().empty()) {
        return "None of the small inputs that were tried meets the 'require' lines. An 'expect' "
               "line would give it a start.";
    }
    return std::string(
        trim(fmt::format("Search valued only {}. {}", evidence.extent(), evidence.trouble())));
}

std::string basis_of_proof(const Family& family) {
    std::vector<std::string> names;
    for (const Variable& variable : family.free()) names.push_back(variable.name);
    return fmt::format("It holds for every {} that the rules allow, over unbounded integers.",
                       join(names, " and "));
}

std::string basis_of_conjecture(const Evidence& evidence, const std::string& missing) {
    std::string basis = fmt::format("It agrees with search at {}.", evidence.extent());
    if (!evidence.trouble().empty()) basis += " " + evidence.trouble();
    if (!missing.empty()) basis += " No proof: " + missing + (missing.ends_with('.') ? "" : ".");
    return basis;
}

}  // namespace whowins::laws
