// The laws that search suggests in one family, kept in step with what it finds.
#pragma once

#include "laws/find/inquiry.hpp"
#include "laws/guess/guesser.hpp"
#include "laws/guess/local_test.hpp"

namespace whowins::laws {

class Conjectures {
public:
    // It keeps the references. `grundy` may hold though the Inquiry is about outcomes.
    Conjectures(const Inquiry& inquiry, const Family& narrow, const Attempt& attempt, bool grundy,
                Meter& meter);

    Evidence& evidence() { return evidence_; }
    // That of the starts. Null if there is none.
    const ExprPtr& formula() const { return formula_; }
    bool holds(const ExprPtr& law, Reach reach) const;

    void guess_at_starts();
    void try_harder() { at_starts_.try_harder(); }
    void guess_draws();
    // A law of all play, or null. It also serves at the starts, if they have none.
    ExprPtr guess_in_play();
    // For where there is no formula.
    void guess_in_words();
    void adopt(WordedLaw law) { worded_ = std::move(law); }
    void drop() { formula_.reset(); }
    // The last test, at starts beyond search.
    void test_beyond_search(const std::vector<Point>& suspects);

    // Drops what the Evidence has come to refute. `missing` is what kept it from being proved.
    Discovery report(const std::string& missing);
    // A law of the family, as one at the starts of the Inquiry. They have no status and no basis.
    Discovery stated(const ExprPtr& law) const;
    Discovery stated(const WordedLaw& law) const;

private:
    int last_level() const;
    ExprPtr guess_by_turns();
    ExprPtr at_start(const ExprPtr& law) const;
    void add_draws(Discovery& found) const;
    Finding without_law() const;

    const Inquiry& inquiry_;
    const Family& narrow_;
    const Attempt& attempt_;
    const Family& family_;
    bool grundy_;
    Meter& meter_;
    Evidence evidence_;
    Target is_draw_;
    Guesser at_starts_;
    Guesser in_play_;
    Guesser of_draws_;
    ExprPtr formula_;
    ExprPtr draws_;
    std::optional<WordedLaw> worded_;
    LocalTest beyond_;
};

}  // namespace whowins::laws
