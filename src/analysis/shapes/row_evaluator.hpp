// The Evaluator's counterpart for all the positions of a RowBand at once.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "analysis/shapes/row_band.hpp"
#include "rules/eval/evaluator.hpp"

namespace whowins::analysis {

// A value that varies over a band.
struct RowValue {
    enum class Kind : u8 {
        Number,  // number
        Window,  // `size` elements of `list`, from index `number` on
        Range,   // `size` numbers, from `number` up
        Pick,    // list[number], which is itself a list
        Items,   // items, as a list
    };

    Kind kind = Kind::Number;
    RowNumber number = {};
    RowNumber size = {};
    Value list = {};
    std::vector<RowValue> items = {};
};

// Thrown when the work that was allowed is spent.
struct TooLongToFollow {};

// Throws Unproved at whatever may fail, and at whatever it does not know.
class RowEvaluator {
public:
    // It keeps the references.
    RowEvaluator(const Program& program, const Constants& constants, RowBand& band, Meter& meter);

    // The steps taken so far, and how many there may be in all.
    i64 work() const { return work_; }
    void limit_work(i64 work) { max_work_ = work; }

    std::vector<RowValue> state;
    std::vector<RowValue> locals;
    int turn = 0;

    RowValue value(const Expr& expr);
    RowNumber number(const Expr& expr);
    bool holds(const Expr& condition) { return band_.decide(number(condition)); }

    // A collection to walk over. With `any_order`, its elements may be reordered and repeated.
    RowValue source(const Expr& expr, bool any_order);
    RowNumber size_of(const RowValue& collection);
    void choose(const Choice& choice, const RowValue& source, i64 index);

    enum class Flow : u8 { Next, Illegal, Done };
    struct Step {
        Result result = Result::Continue;
        bool again = false;
        RowNumber score = {};
    };
    // Runs the move's body on `state`. It is Done if it ends the game.
    Flow play(const Move& move);
    const Step& step() const { return step_; }

private:
    void spend();
    Flow run(const Block& block);
    Flow run(const Statement& statement);
    Flow run_loop(const Statement& loop);
    RowValue element(const RowValue& collection, Type type, const RowNumber& index);
    RowValue exactly(const Expr& expr);
    RowValue call(const Expr& expr);
    RowValue on_collections(const Expr& expr);
    RowValue on_known_values(const Expr& expr, const std::vector<RowValue>& args);
    RowValue index(const RowValue& collection, Type type, RowNumber at, bool counts_from_end);
    RowValue column(const RowValue& pick, Type type, i64 at);
    RowValue slice(const Expr& expr);
    RowNumber total(const RowValue& collection, Type type);
    RowNumber equal(const RowValue& a, const RowValue& b, Type type);
    RowNumber contains(const Expr& expr);
    RowValue fold(const Expr& expr);
    void loop(const Expr& clauses, std::vector<RowValue>& elements);
    RowNumber cell(const RowValue& collection, const RowNumber& at);

    const Program& program_;
    Evaluator evaluator_;
    RowBand& band_;
    i64 work_ = 0;
    i64 max_work_ = 0;
    Step step_;
    RowValue returned_;
    std::unordered_map<const Expr*, RowValue> fixed_;
    // A list of lists, and one of its columns.
    std::map<std::tuple<const Value*, i64, i64>, std::pair<Value, Value>> columns_;
};

}  // namespace whowins::analysis
