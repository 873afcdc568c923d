// A claim is refuted only by a start whose value search or a proved law gives. It is proved by the
// prover, or by being the same as a law that is.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "laws/find/find.hpp"
#include "laws/find/heap_law.hpp"
#include "laws/find/known_answers.hpp"
#include "laws/find/repetition.hpp"
#include "laws/guess/guesser.hpp"
#include "laws/law/exact_formula.hpp"
#include "rules/lang/formula_text.hpp"
#include "rules/lang/lexer.hpp"
#include "solve/plan/planner.hpp"
#include "solve/plan/start.hpp"

namespace whowins::laws {
namespace {

constexpr const char* kClaimName = "--claim";
constexpr double kMaxSecondsForClaim = 20;
constexpr double kMaxSecondsForSearch = 3;
constexpr i64 kNearSuspect = 30;
constexpr i64 kPointsByLaw = 300'000;
constexpr i64 kMaxWindow = 5'000'000;

class ClaimCheck {
public:
    ClaimCheck(Job& job, const Inquiry& inquiry, const Family& family, const Formula& claim,
               Meter& meter, Discovery& found)
        : job_(job),
          inquiry_(inquiry),
          family_(family),
          meter_(meter),
          found_(found),
          finding_(found.finding),
          claim_(claim, meter),
          starter_(family, meter),
          evidence_(family, inquiry.grundy, meter) {}

    void run() {
        if (is_refuted_by_level(1) || is_refuted_by_level(2)) return;
        evidence_.need_samples();
        if (is_proved_as(claim_.formula().expr)) return;
        if (!is_refuted() && is_proved_by_digits()) return;
        if (!is_refuted()) search_far();
        if (!is_refuted()) compare_with_own_law();
        if (finding_.status == LawStatus::Proved) return;
        // There may be a smaller counterexample than the one in hand.
        while (!is_refuted_by_level(evidence_.level() + 1) &&
               evidence_.level() < Evidence::kLevels && can_grow_) {
        }
    }

private:
    // The claim may call defs with arguments of new types, so its rules have more of them.
    Formula beside_claim(const ExprPtr& law) const {
        return formula_over(claim_.formula().program, law);
    }

    bool is_refuted() const { return finding_.status == LawStatus::Refuted; }
    double share_of_time(double most) const {
        return std::min(most, seconds_until(meter_.deadline()) / 2);
    }

    // Whether the smallest starts, which have no gaps, refute it.
    bool is_refuted_by_level(int level) {
        if (evidence_.level() < level) can_grow_ = evidence_.grow();
        report();
        return is_refuted() && size_of(*smallest_) < evidence_.dense_size();
    }

    void report() {
        for (const size_t index :
             disagreements(evidence_, claim_.formula(), Reach::Starts, meter_)) {
            const Sample& sample = evidence_.samples()[index];
            const Point point = evidence_.point_of(sample);
            if (!smallest_ || is_smaller(point, *smallest_)) offer(point, sample.value, "Search");
        }
        if (is_refuted()) return;
        const bool is_tested = evidence_.is_telling(0);
        found_.law->has_draws = evidence_.has_draws();
        finding_.status = is_tested ? LawStatus::Conjecture : LawStatus::None;
        finding_.statement = is_tested ? statement_of(inquiry_, finding_.law) : kTooFewStarts;
        finding_.basis = is_tested ? basis_of_conjecture(evidence_, 0, 0, missing_)
                                   : basis_of_too_few(evidence_);
    }

    // It assumes that the point is a start.
    std::optional<i64> claimed_at(const Point& point) {
        starter_.settle(point);
        try {
            return claim_.value(starter_.constants(), starter_.position());
        } catch (PlayError& error) {
            error.add_note("at the start " + family_.show(point));
            throw;
        }
    }

    // `value` is the truth at the point, by the word of the `witness`.
    void offer(const Point& point, i64 value, const char* witness) {
        if (smallest_ && !is_smaller(point, *smallest_)) return;
        const std::optional<i64> claimed = claimed_at(point);
        if (claimed == value) return;
        smallest_ = point;
        finding_.status = LawStatus::Refuted;
        finding_.counterexample.clear();
        for (size_t i = 0; i < point.size(); ++i)
            finding_.counterexample.emplace_back(family_.free()[i].name,
                                                 show(point[i], family_.free()[i].type));
        const std::string truth =
            inquiry_.wants_number()
                ? fmt::format("the {} is {}, but the claim gives {}",
                              inquiry_.grundy ? "Grundy value" : "score", value,
                              claimed ? std::to_string(*claimed) : "more than 64 bits")
            : value != 0 ? "the player to move loses, but the claim says otherwise"
                         : "the player to move does not lose, but the claim says so";
        finding_.statement = fmt::format("At {} {}.", family_.show(point), truth);
        finding_.basis =
            fmt::format("{} confirms it. No smaller counterexample was found.", witness);
    }

    void accept(std::string basis, Certificate certificate) {
        finding_.status = LawStatus::Proved;
        finding_.statement = statement_of(inquiry_, finding_.law);
        finding_.basis = std::move(basis);
        finding_.certificate = std::move(certificate);
    }

    // `law` is the claim at every start.
    bool is_proved_as(const ExprPtr& law) {
        meter_.check();
        Proof proof = prove(claim_of(family_, beside_claim(law), inquiry_.grundy, inquiry_.purpose),
                            share_of_time(kMaxSecondsForClaim), meter_.budget());
        if (proof.proved) {
            accept(basis_of_proof(family_), std::move(proof.certificate));
            return true;
        }
        if (missing_.empty()) missing_ = proof.missing;
        const std::vector<Point> suspects = suspects_of(proof, family_, meter_);
        suspects_.insert(suspects_.end(), suspects.begin(), suspects.end());
        visit_suspects(suspects, evidence_, meter_);
        report();
        return false;
    }

    bool is_proved_by_digits() {
        if (family_.is_shaped()) return false;
        std::optional<DigitLaw> law =
            find_digit_law(claim_of(family_, claim_.formula(), inquiry_.grundy, inquiry_.purpose),
                           share_of_time(kMaxSecondsForSearch), meter_.budget());
        if (!law || !law->confirms_claim) return false;
        accept(basis_of_proof(family_), std::move(law->proof.certificate));
        return true;
    }

    bool is_start(const Point& point) {
        try {
            return starter_.settle(point);
        } catch (const PlayError&) {
            return false;
        }
    }

    // Around the suspects, and around the numbers of the claim.
    std::vector<Point> far_points() {
        std::vector<Point> centres = suspects_;
        const auto first = std::ranges::find_if(evidence_.samples(), &Sample::is_start);
        for (const i64 number : numbers_in(claim_.formula())) {
            for (size_t i = 0; i < family_.free().size() && first != evidence_.samples().end();
                 ++i) {
                if (family_.free()[i].type == kInt)
                    centres.emplace_back(evidence_.point_of(*first))[i] = Value(number);
            }
        }
        std::vector<Point> points = centres;
        for (const Point& centre : centres)
            std::ranges::copy(points_around(family_, centre, kNearSuspect),
                              std::back_inserter(points));
        std::erase_if(points, [&](const Point& point) { return !is_start(point); });
        std::ranges::sort(points, is_smaller);
        return points;
    }

    // By the full solver, which gets much further than the Evidence.
    void search_far() {
        const Meter::Trial trial(meter_, deadline_in(share_of_time(kMaxSecondsForSearch)));
        try {
            for (const Point& point : far_points()) {
                if (!is_refuted() && size_of(point) >= evidence_.dense_size()) search_at(point);
            }
        } catch (const TrialOver&) {
            return;
        } catch (const MemoryError&) {
            return;
        }
    }

    void search_at(const Point& point) {
        Given given = family_.held();
        for (size_t i = 0; i < point.size(); ++i) given[family_.free()[i].name] = point[i];
        Start start(job_, inputs_for(job_.program(), given), meter_);
        start.settle_or_refuse();
        const Position& position = start.setup().start();
        i64 value = 0;
        try {
            value = Planner()
                        .solver_for(job_, start.setup().constants(), {{position}}, meter_)
                        ->value({&position, 1})
                        .value();
        } catch (const PlayError&) {
            return;  // The game has no value there to hold against the claim.
        }
        offer(point,
              inquiry_.wants_number()              ? value
              : job_.verdict_of(value).outcome < 0 ? 1
                                                   : 0,
              "Search");
    }

    void compare_with_own_law() {
        Discovery own;
        Inquiry inquiry = inquiry_;
        inquiry.adds_heaps = always_adds_heaps(job_, inquiry, meter_);
        find(job_, inquiry, share_of_time(kMaxSecondsForClaim), job_.budget(), own);
        const Finding& law = own.finding;
        if (law.status != LawStatus::Proved) return;
        LawEvaluator truth(own.law.value(), meter_);
        const std::optional<Formula> formula = formula_of(*own.law, family_.rules());
        if (formula &&
            (law.law == formula_text(claim_.formula()) || agrees_for_ever(formula->expr, truth))) {
            Certificate certificate = law.certificate;
            certificate.words += fmt::format(
                "\nThe claim, {}, is equal to this law at every start.\n", finding_.law);
            accept(law.basis, std::move(certificate));
            return;
        }
        if (!is_refuted() && own.theorem && own.theorem->proof.holds_in_play &&
            !own.theorem->digits && own.theorem->law.gives_number == inquiry_.wants_number() &&
            own.theorem->family->held() == family_.held()) {
            const ExprPtr& in_play = std::get<Formula>(own.theorem->law.form).expr;
            if (is_proved_as(family_.joined(claim_.formula().expr, in_play))) return;
        }
        for (const Point& point : far_points()) judge(point, truth);
        if (family_.is_shaped()) return;
        Starts starts(family_, evidence_.literals(), starter_);
        for (i64 tried = 0; tried < kPointsByLaw; ++tried) {
            const std::optional<Point> point = starts.next();
            if (!point || (is_refuted() && size_of(*point) > size_of(*smallest_))) break;
            judge(*point, truth);
        }
    }

    void judge(const Point& point, LawEvaluator& truth) {
        meter_.spend();
        if (!is_start(point)) return;
        if (const std::optional<i64> value = truth.value(starter_.constants(), starter_.position()))
            offer(point, *value, "A proved law");
    }

    // Two sequences that repeat alike are equal if they agree until both have gone round once.
    bool agrees_for_ever(const ExprPtr& law, LawEvaluator& truth) {
        const auto difference = repetition_of(
            family_, beside_claim(apply(Op::Subtract, claim_.formula().expr, law)), meter_);
        const std::optional<i64> least = difference ? least_start(family_, meter_) : std::nullopt;
        if (!least || difference->rise != 0) return false;
        const i64 end = std::max(difference->from, *least) + difference->period;
        if (end - *least > kMaxWindow) return false;
        for (i64 x = *least; x < end && !is_refuted(); ++x) {
            if (!is_start({Value(x)})) return false;
            judge({Value(x)}, truth);
        }
        return !is_refuted();
    }

    Job& job_;
    const Inquiry& inquiry_;
    const Family& family_;
    Meter& meter_;
    Discovery& found_;
    Finding& finding_;
    ExactFormula claim_;
    Starter starter_;
    Evidence evidence_;
    bool can_grow_ = true;
    std::string missing_;
    std::vector<Point> suspects_;

    std::optional<Point> smallest_;
};

// The text without its comments and line ends, so that it can stand in a sentence.
std::string on_one_line(const std::string& text) {
    const Source source(kClaimName, decode_file(text));
    std::string made;
    u32 done = 0;
    for (const Token& token : read_expression_tokens(source)) {
        if (token.kind == Token::Kind::End) break;
        if (!made.empty() && token.span.begin > done) made += ' ';
        made += source.text(token.span);
        done = token.span.end;
    }
    return made;
}

void need_right_type(const Formula& formula, bool grundy) {
    const Type type = formula.expr->type;
    const bool is_score = formula.program.scoring;
    if (type == (grundy || is_score ? kInt : kBool)) return;
    const Source& source = *formula.program.source;
    const Span whole{static_cast<u32>(source.appendix_begin()),
                     static_cast<u32>(source.text().size())};
    source.fail(whole,
                fmt::format("the claim is {}, but it has to be {}", type.with_article(),
                            is_score ? "an int, the score"
                            : grundy ? "an int, the Grundy value"
                                     : "a condition"),
                is_score ? "write, for example, 'sum(xs[::2]) - sum(xs[1::2])'"
                : grundy
                    ? "write, for example, 'n % 3', or leave --grundy out"
                    : "write when the player to move loses, as in 'n % 3 == 0', or add --grundy");
}

}  // namespace

Discovery check_claim(Job& job, const Inputs& inputs, const std::string& written, double seconds) {
    const Inquiry inquiry{&job.rules(), given_by(inputs), {}, job.options().grundy};
    const Family family(job.rules(), inquiry.given);
    const Formula claim = read_formula(job.rules(), kClaimName, written);
    need_right_type(claim, inquiry.grundy);
    if (const std::optional<std::string> obstacle = why_no_starts(family)) {
        throw InputError("the claim cannot be checked: " + *obstacle,
                         "a claim is about the inputs that are left out: up to six of them");
    }
    Discovery found{Law{claim, inquiry.wants_number()}};
    Finding& finding = found.finding;
    finding.law = on_one_line(written);
    finding.statement = "The time ran out before the claim was checked at all.";
    within_time(seconds, job.budget(), [&](Meter& meter) {
        ClaimCheck(job, inquiry, family, claim, meter, found).run();
        if (!job.options().misere) hold_to_known_answers(family, meter, found);
        if (finding.status == LawStatus::Proved || finding.status == LawStatus::Conjecture)
            add_period(family, meter, found);
    });
    return found;
}

}  // namespace whowins::laws
