// Values a sum of games with as little search as it can.
//
// In normal play, each game is first valued by itself: an impartial one by its Grundy value, and a
// partizan one by its canonical form. If all get a value, those decide. The others are searched
// together, beside one form for all that have a value. That is sound even beside cycles and
// `again`: the difference of two equal games is won by the second player, so whoever wins without
// it also wins with it, by answering each move made there.
//
// A form needs every position of its game, while search may need few. So one large partizan game
// beside simple ones is left to search. Misère play and scores always are.
#pragma once

#include "solve/plan/form_solver.hpp"
#include "solve/plan/solver.hpp"
#include "solve/plan/sum_search.hpp"

namespace whowins {

class SumSolver final : public Valuer {
public:
    // It values the games, and notes in `facts` how. It keeps the references.
    // Needs: the games make a sound sum, and the Job of each that has Grundy values asks for them.
    SumSolver(std::span<const GameInPlay> games, const JobOptions& options, Wishes wishes,
              Meter& meter, std::vector<std::string>& facts);

    Goal goal() const override { return goal_; }
    Verdict verdict_of(i64 value) const override;
    MethodUsed method() const override;

    i64 value(const Layout& layout) override;
    std::optional<size_t> find_best(const Layout& layout) override;
    std::optional<i64> known(const Layout& layout) override;
    std::vector<Hint> hints(const Layout& layout, i64 leaving) override;

    // Beside a form they count its moves, not the real ones, and are only a guide.
    i64 distance(const Layout& layout) override;
    bool has_distances() const override { return search_ && search_->has_distances(); }
    void need_distances() override;

private:
    // What values one game by itself. A game with neither is searched.
    struct Own {
        std::unique_ptr<Solver> by_grundy;
        std::shared_ptr<FormSolver> by_form;
    };

    const Program& program(size_t game) const { return games_[game].job->program(); }
    std::vector<size_t> searched_games() const;
    void leave_to_search(size_t game, const std::string& reason);
    void search_everything(const std::string& reason);

    void find_grundy_value(size_t game, Wishes wishes);
    std::shared_ptr<FormSolver> form_solver_for(size_t game);
    void find_forms();
    bool try_form(size_t game, u64 allowance);
    u64 allowance_for_last(size_t game);

    void add_forms_of(size_t game, const Parts& parts, std::vector<Form>& forms);
    std::vector<Form> forms_of(const Layout& layout);
    Form rest_of(const Layout& layout);
    // False if forms met a limit, and everything is now left to search.
    bool with_forms(FunctionRef<void()> work);

    std::span<const GameInPlay> games_;
    const JobOptions& options_;
    Meter& meter_;
    std::vector<std::string>& facts_;
    Goal goal_;
    std::optional<CanonicalForms> forms_;
    std::vector<Own> own_;
    std::optional<SumSearch> search_;
};

}  // namespace whowins
