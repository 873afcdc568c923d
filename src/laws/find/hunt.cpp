// A law is looked for in several families, until one is proved.
#include "laws/find/hunt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "laws/find/conjectures.hpp"

namespace whowins::laws {
namespace {

constexpr int kMaxHuntRounds = 6;
constexpr double kShareForProof = 0.7;
constexpr double kMaxSecondsForProof = 15;
// Once the provers fail or take longer than this, automata get a short turn.
constexpr double kSecondsForQuickProof = 1;
constexpr double kShareForQuickDigits = 0.15;
// For a law that is known not to hold all through play, which the prover may yet patch.
constexpr double kSecondsForLongShot = 2;
constexpr double kSecondsForWiderProof = 4;
constexpr double kSecondsForListProof = 6;
constexpr double kSecondsForSuspect = 1.5;
constexpr double kSecondsForSuspects = 2.5;
constexpr double kSecondsForFarSuspect = 0.02;
constexpr double kSecondsForLastTest = 1;
constexpr i64 kFarSuspect = 20'000'000;
constexpr size_t kMaxSuspects = 6;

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
          guesses_(inquiry, *narrow_, attempt_, grundy, meter),
          evidence_(guesses_.evidence()) {}

    const Discovery& found() const { return found_; }
    // Higher is better.
    int rank() const {
        if (found_.theorem) return 5;
        // Only a guess with the large numbers made small has seen them at work.
        if (found_.finding.status == LawStatus::Conjecture)
            return !out_of_reach_.empty() ? 2 : attempt_.is_same_rules ? 3 : 4;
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
                if (is_new(law) && is_proved(law, rounds_ == 1 && law == laws.back())) return;
            }
            if (rounds_ == 1 && is_proved_by_digits(share_of_time(kMaxSecondsForProof))) return;
            const auto holds_at_starts = [&](const ExprPtr& law) {
                return guesses_.holds(law, Reach::Starts);
            };
            const auto holds_in_play = [&](const ExprPtr& law) {
                return guesses_.holds(law, Reach::Play);
            };
            if (std::ranges::all_of(laws, holds_at_starts) &&
                (!has_law_of_play_ || std::ranges::any_of(laws, holds_in_play)))
                return;
        }
    }

    // Checks the conjecture on the rest of the Evidence's levels, and beyond them.
    void deepen() {
        if (!found_.theorem && !guesses_.formula() && attempt_.family->is_shaped() && grow()) {
            guesses_.try_harder();
            run();
        }
        if (!found_.theorem && !guesses_.formula()) {
            guesses_.guess_in_words();
            report();
        }
        while (!found_.theorem && (guesses_.formula() || found_.law) && grow()) {
            const bool had_formula = guesses_.formula() != nullptr;
            report();
            if (had_formula && !guesses_.formula()) run();
            guesses_.guess_draws();
        }
        if (found_.theorem) return;
        guesses_.test_beyond_search(out_of_reach_);
        report();
    }

private:
    bool grow() {
        try {
            const Meter::Trial trial(
                meter_, deadline_in(seconds_until(meter_.deadline()) - kSecondsForLastTest));
            return evidence_.grow();
        } catch (const TrialOver&) {
            return false;
        }
    }

    bool is_new(const ExprPtr& law) {
        const auto is_it = [&](const ExprPtr& old) { return same(*old, *law); };
        if (!guesses_.holds(law, Reach::Starts) || std::ranges::any_of(tried_, is_it)) return false;
        tried_.push_back(law);
        return true;
    }

    Claim claim(const Family& family, const ExprPtr& law) const {
        return claim_of(family, law ? family.formula(law) : Formula(), grundy_, inquiry_.purpose);
    }

    // In the order in which to try them on the prover. A law of the starts is the plainer, but only
    // one of all play values the moves of a large start.
    std::vector<ExprPtr> guess() {
        const Family& family = *attempt_.family;
        guesses_.guess_at_starts();
        guesses_.guess_draws();
        report();
        const ExprPtr at_starts = guesses_.formula();
        std::vector<ExprPtr> laws;
        if (at_starts) laws.push_back(at_starts);
        has_law_of_play_ = at_starts && guesses_.holds(at_starts, Reach::Play);
        if (at_starts ? has_law_of_play_ : family.is_closed()) return laws;
        if ((family.is_shaped() || evidence_.is_of_scores()) &&
            !(at_starts && can_be_read(claim(family, at_starts), meter_)))
            return laws;
        if (const ExprPtr law = guesses_.guess_in_play()) {
            laws.insert(inquiry_.is_for_solving() ? laws.begin() : laws.end(), law);
            has_law_of_play_ = true;
        }
        report();
        return laws;
    }

    double share_of_time(double most) const {
        return std::min(most, kShareForProof * seconds_until(meter_.deadline()));
    }

    bool is_proved(const ExprPtr& law, bool tries_digits) {
        const double most =
            guesses_.holds(law, Reach::Play) ? kMaxSecondsForProof : kSecondsForLongShot;
        const bool is_plain = attempt_.values.empty() && !attempt_.family->is_shaped();
        const double first = is_plain
                                 ? most
                                 : std::min(most, attempt_.values.empty() ? kSecondsForListProof
                                                                          : kSecondsForWiderProof);
        if (is_plain && attempt_.family == narrow_ && tries_digits) {
            const Clock::time_point end = deadline_in(kSecondsForQuickProof);
            Proof proof =
                prove(claim(*narrow_, law), share_of_time(kSecondsForQuickProof), meter_.budget());
            const bool is_final = proof.proved || Clock::now() < end;
            if (!proof.proved && is_proved_by_digits(std::min(
                                     kSecondsForQuickProof,
                                     kShareForQuickDigits * seconds_until(meter_.deadline()))))
                return true;
            if (is_final) {
                const bool is_proved = takes(narrow_, law, std::move(proof));
                if (is_proved) simplify(law);
                return is_proved;
            }
        }
        if (attempt_.is_same_rules && is_proved_in(attempt_.family, law, first)) {
            simplify(law);
            return true;
        }
        // With numbers in the place of params, the arithmetic may be much easier.
        return !attempt_.values.empty() && guesses_.holds(law, Reach::Starts) &&
               is_proved_in(narrow_, with_replacements(law, attempt_.values), most);
    }

    bool is_proved_in(const std::shared_ptr<const Family>& family, const ExprPtr& law,
                      double most) {
        meter_.check();
        return takes(family, law, prove(claim(*family, law), share_of_time(most), meter_.budget()));
    }

    // A proof that has failed still says where to look.
    bool takes(const std::shared_ptr<const Family>& family, const ExprPtr& law, Proof proof) {
        if (proof.proved) {
            accept({family, {family->formula(law), evidence_.is_of_numbers()}, std::move(proof)},
                   guesses_.stated(law));
            return true;
        }
        missing_ = proof.missing;
        const std::vector<Point> suspects = suspects_of(proof, *family, meter_);
        if (family == attempt_.family) {
            out_of_reach_ = visit_suspects(suspects, evidence_, meter_);
        } else if (!attempt_.is_same_rules && !suspects.empty()) {
            guesses_.drop();  // Only the prover has seen the real numbers.
        }
        report();
        return false;
    }

    bool is_proved_by_digits(double seconds) {
        if (attempt_.family != narrow_ || narrow_->is_shaped() || grundy_ != inquiry_.grundy)
            return false;
        const ExprPtr formula = guesses_.formula();
        std::optional<DigitLaw> found =
            find_digit_law(claim(*narrow_, formula), seconds, meter_.budget());
        if (found && !found->proof.proved) {
            missing_ = found->proof.missing;
            guesses_.adopt(found->law);
            report();
        }
        if (!found || !found->proof.proved) return false;
        Discovery stated =
            found->confirms_claim ? guesses_.stated(formula) : guesses_.stated(found->law);
        if (formula && !found->confirms_claim && !inquiry_.is_for_solving()) {
            stated.finding.basis =
                fmt::format(" Search agrees with a formula too, which is not proved: {}.",
                            guesses_.stated(formula).finding.law);
        }
        accept({narrow_, {found->law.formula, grundy_}, std::move(found->proof), found->strategy},
               std::move(stated));
        return true;
    }

    // A law of all play may read badly at the starts. If it can be replaced there by the plainer
    // guess, and still be proved, then that is proved too. Either way there is a proof.
    void simplify(const ExprPtr& law) {
        const Family& family = *attempt_.family;
        const ExprPtr& plainer = guesses_.formula();
        if (inquiry_.is_for_solving() || inquiry_.is_of_one_heap || !plainer ||
            family.at_start(plainer)->size >= family.at_start(law)->size)
            return;
        const Claim joined = claim(family, family.joined(plainer, law));
        Proof proof = prove(joined, share_of_time(kSecondsForQuickProof), meter_.budget());
        if (proof.proved)
            accept({attempt_.family, {joined.law, evidence_.is_of_numbers()}, std::move(proof)},
                   guesses_.stated(plainer));
    }

    void accept(Theorem theorem, Discovery stated) {
        found_ = std::move(stated);
        found_.finding.status = LawStatus::Proved;
        found_.finding.basis.insert(0, basis_of_proof(*theorem.family));
        found_.finding.certificate = theorem.proof.certificate;
        found_.theorem = std::move(theorem);
        on_news_();
    }

    void report() {
        found_ = guesses_.report(missing_);
        on_news_();
    }

    const Inquiry& inquiry_;
    std::shared_ptr<const Family> narrow_;
    Attempt attempt_;
    bool grundy_;
    Meter& meter_;
    FunctionRef<void()> on_news_;
    Conjectures guesses_;
    Evidence& evidence_;
    std::vector<ExprPtr> tried_;
    int rounds_ = 0;
    bool has_law_of_play_ = false;  // Among those of the latest guess, when it was made.
    std::string missing_;
    std::vector<Point> out_of_reach_;
    Discovery found_;
};

}  // namespace

void hunt(const Inquiry& inquiry, Meter& meter, Discovery& found) {
    const std::shared_ptr<const Family> narrow = narrow_family(inquiry);
    // A start that params alone make up is solved by a law of a wider family.
    const std::optional<std::string> obstacle = why_no_starts(*narrow);
    if (obstacle && !inquiry.is_for_solving()) {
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
    if (inquiry.purpose == Purpose::Solving || inquiry.purpose == Purpose::Proof) return;
    for (Hunt* last = nullptr; last != &best();) {
        last = &best();
        last->deepen();
    }
}

Claim claim_of(const Family& family, Formula law, bool grundy, Purpose purpose) {
    return {&family.rules(), inputs_for(family.rules(), family.held()).fixed, std::move(law),
            grundy, purpose == Purpose::Telling};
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

std::vector<Point> visit_suspects(const std::vector<Point>& suspects, Evidence& evidence,
                                  Meter& meter) {
    const Clock::time_point end = deadline_in(kSecondsForSuspects);
    for (size_t i = 0; i < std::min(kMaxSuspects, suspects.size()); ++i) {
        const double seconds =
            size_of(suspects[i]) > kFarSuspect ? kSecondsForFarSuspect : kSecondsForSuspect;
        if (!evidence.visit(suspects[i], std::min({seconds, seconds_until(end),
                                                   seconds_until(meter.deadline()) / 3})))
            return {suspects.begin() + static_cast<i64>(i), suspects.end()};
    }
    return {};
}

}  // namespace whowins::laws
