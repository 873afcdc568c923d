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

#include "solve/general/form_maker.hpp"
#include "solve/general/sum_search.hpp"
#include "solve/plan/planner.hpp"

namespace whowins::solve {

class SumSolver final : public NimSum {
public:
    // It values the games, and tells the first Job how. There is a Demand for each. It keeps the
    // references.
    SumSolver(std::span<const GameInPlay> games, std::span<const Demand> demands, Planner& planner,
              Meter& meter);

    // It is Grundy if all the games have Grundy values.
    Goal goal() const { return goal_; }

    MethodUsed method() const override;
    std::optional<i64> value(Parts parts) override;
    std::optional<i64> known(Parts parts) override;
    std::optional<size_t> find_best(Parts parts) override;
    std::vector<Hint> hints(Parts parts, i64 leaving) override;
    std::optional<i64> distance(Parts parts) override;

private:
    // What values one game by itself. A game with neither is searched.
    struct Own {
        std::unique_ptr<Solver> by_grundy;
        std::shared_ptr<FormMaker> by_form;
    };

    const Program& program(size_t game) const { return games_[game].job->program(); }
    Solver& solver_of(const Position& part) override { return *own_[part.game].by_grundy; }
    bool adds_grundy_values() const { return !search_ && !forms_; }
    void note(std::string_view id, std::string sentence) const {
        games_[0].job->note(id, std::move(sentence));
    }
    std::vector<size_t> searched_games() const;
    void leave_to_search(size_t game, const std::string& reason);
    void search_everything(const std::string& reason);

    void find_grundy_value(size_t game, std::unique_ptr<Solver> solver);
    std::shared_ptr<FormMaker> form_solver_for(size_t game);
    void find_forms();
    bool try_form(size_t game, u64 allowance);
    u64 allowance_for_last(size_t game);

    void add_forms_of(size_t game, Parts parts, std::vector<Form>& forms);
    std::vector<Form> forms_of(Parts parts);
    void find_rest(Parts parts);
    // False if forms met a limit, and everything is now left to search.
    bool with_forms(FunctionRef<void()> work);

    std::span<const GameInPlay> games_;
    const JobOptions& options_;
    Meter& meter_;

    Goal goal_;
    std::optional<CanonicalForms> forms_;
    std::vector<Own> own_;
    std::optional<SumSearch> search_;
    Form rest_{};  // The sum of the games that are not searched, in the position in hand.
};

}  // namespace whowins::solve
