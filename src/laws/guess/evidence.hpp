// What search knows about a family of games: the table that laws are guessed from and checked on.
#pragma once

#include <memory>

#include "laws/guess/starts.hpp"
#include "rules/eval/interpreter.hpp"
#include "solve/plan/job.hpp"
#include "solve/plan/planner.hpp"

namespace whowins::laws {

struct Sample {
    std::shared_ptr<const Constants> constants;
    Position position;
    // What a law has to give: the Grundy value or the score, or else 1 at a loss and 0 elsewhere.
    i64 value = 0;
    bool is_start = false;  // If not, play reaches it.
    bool is_draw = false;
};

// It grows by levels, each of which takes several times the work of the one before. The values come
// from the interpreter and the plain memo, so nothing is compiled.
class Evidence {
public:
    static constexpr int kLevels = 4;

    // It keeps the references, and draws on the Starts of the family.
    Evidence(const Family& family, bool grundy, Meter& meter);

    const Family& family() const { return family_; }
    const Literals& literals() const { return literals_; }
    bool is_of_numbers() const { return job_.options().grundy || is_of_scores(); }
    bool is_of_scores() const { return job_.goal() == Goal::Score; }
    bool has_draws() const;
    const std::vector<Sample>& samples() const { return samples_; }
    Point point_of(const Sample& start) const;
    // As in a Sample, though none is added. The first gives nothing unless the point is a start.
    // They search for as long as the Meter allows, and throw what the rules throw.
    std::optional<i64> value_at(const Point& point);
    i64 value_at(const Constants& constants, const Position& position);

    // A point that search may well not reach.
    Point far_point();

    int level() const { return level_; }
    // The size of the largest start among those that it took in order, from the smallest.
    i64 dense_size() const { return dense_size_; }

    // False if it is at its last level, or search gets no further. Random starts never run out, so
    // for a new guess the last level may come again.
    bool grow(bool is_for_new_guess = false);
    // Adds the point and those around it, as far as search reaches them within the time. False if
    // it does not reach the point itself.
    bool visit(const Point& point, double seconds);

    // Whether it has more than a handful of starts, so that a formula that fits them means
    // something.
    bool is_enough() const;
    // The same for those from this sample on, which a guess was not fitted to. Collections can
    // be told apart in so many ways that they have to say more.
    bool is_telling(size_t first) const;
    // Such as "900 starts, with n up to 4,000".
    std::string extent() const;
    // In a sentence, a small start that search could not value, and why. Empty if there is none.
    const std::string& trouble() const { return trouble_; }
    // Throws the first error of the rules that it met, if it has no samples.
    void need_samples() const;

private:
    struct Game {
        std::shared_ptr<const Constants> constants;
        std::set<Position> seen;
        std::unique_ptr<Solver> solver;  // Null while it is not among the recent games.
    };
    enum class Try : u8 { Valued, Refused, Failed };

    void add_small(u64 starts, u64 checks);
    void add_mentioned();
    void add_large(u64 checks);
    void add_shaped();
    Try add_shaped(const Point& point, u64 work);
    bool is_late() const;
    Try add(const Point& point, double seconds, bool explores);
    Game& game_with(const Constants& constants);
    i64 label(i64 value) const;
    void record(Game& game, const Position& position, bool is_start);
    void explore(Game& game, const Position& start);
    void wander(Game& game, Position position);
    std::vector<Position> some_successors(Game& game, Interpreter& interpreter,
                                          const Position& position);

    const Family& family_;
    Meter& meter_;
    Job job_;
    Planner planner_;
    Literals literals_;
    Starter starter_;
    std::optional<Starts> starts_;  // There is one of these two.
    std::optional<ShapedStarts> shaped_;
    i64 latest_class_ = 0;  // Who wins at the latest start.
    std::map<Constants, Game> games_;
    std::vector<Game*> recent_;
    std::vector<Sample> samples_;
    std::mt19937_64 random_;
    int level_ = 0;
    int repeats_ = 0;
    i64 dense_size_ = 0;
    int slow_starts_ = 0;
    bool skips_negatives_ = false;
    bool is_exhausted_ = false;
    bool was_slow_ = false;  // Of the latest failure, which is otherwise an error.
    std::string failure_;
    std::string trouble_;
    std::exception_ptr error_;
};

}  // namespace whowins::laws
