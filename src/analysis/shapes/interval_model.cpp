// The rules are run as they stand, with a RowEvaluator in place of the Evaluator. So their wording
// does not matter, nor which end is counted in: the table ends where the moves do.
#include "analysis/shapes/interval_model.hpp"

#include <algorithm>
#include <cassert>

#include "analysis/shapes/row_evaluator.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

// Following a move costs as much as searching a hundred, which pays only if rows have many
// positions and there are not too many of them. So these limits end a hopeless case early.
constexpr i64 kMaxWorkPerBand = 1'000'000;
constexpr i64 kMaxWorkOnOneLine = 20'000;

// The steps of the game are not those of the frame.
struct WrongFrame {};

template <class Number>
std::array<Number, 2> row_and_column(const IntervalFrame& frame, const Number& first,
                                     const Number& second, const auto& combine) {
    const auto [front, back] = std::tie(frame.front, frame.back);
    const i64 sign = front[0] * back[1] - front[1] * back[0];
    return {combine(first, sign * (back[1] - front[1]), second, sign * (front[0] - back[0])),
            combine(first, sign * back[1], second, -sign * back[0])};
}

// Whether the moves go in more than one direction.
bool spreads(const IntervalModel& model) {
    const IntervalMove* first = nullptr;
    for (const IntervalBand& band : model.bands) {
        for (const std::vector<IntervalMove>& moves : band.moves) {
            for (const IntervalMove& move : moves) {
                if (move.rows == 0) continue;
                if (first == nullptr) first = &move;
                if (move.rows * first->columns != move.columns * first->rows) return true;
            }
        }
    }
    return false;
}

class BandReader {
public:
    BandReader(const Program& program, const Constants& constants, IntervalModel& model, Goal goal,
               i64 work, Meter& meter)
        : program_(program),
          model_(model),
          goal_(goal),
          band_(model.terms),
          evaluator_(program, constants, band_, meter),
          max_work_(work) {}

    void run() {
        for (i64 first = 0, reach = 0; first <= reach; first = model_.rows()) {
            band_.begin(first);
            evaluator_.limit_work(std::min(max_work_, evaluator_.work() + kMaxWorkPerBand));
            IntervalBand band{first, first, {}};
            i64 longest = 0;
            for (int turn = 0; turn < model_.turns; ++turn) {
                band.moves.at(turn) = moves_of(turn);
                for (const IntervalMove& move : band.moves.at(turn))
                    longest = std::max(longest, move.rows);
            }
            if (longest > 0) reach = std::max(reach, band_.last_row() + longest);
            if (reach >= kMaxIntervalRows)
                throw Unproved{
                    "play does not end when the two numbers meet, or they are far apart"};
            band.last_row = std::min(band_.last_row(), reach);
            model_.bands.push_back(std::move(band));
            if ((model_.rows() > reach || evaluator_.work() > kMaxWorkOnOneLine) &&
                !spreads(model_))
                throw Unproved{"play follows a single line of intervals"};
        }
    }

private:
    using Flow = RowEvaluator::Flow;

    std::vector<IntervalMove> moves_of(int turn) {
        std::vector<IntervalMove> moves;
        do {
            evaluator_.turn = turn;
            evaluator_.state.clear();
            const IntervalFrame& frame = model_.frame;
            for (size_t i = 0; i < 2; ++i) {
                const Affine index{frame.front.at(i) - frame.back.at(i), frame.back.at(i), 0};
                evaluator_.state.push_back({.number = {index.plus({0, 0, frame.start.at(i)}, 1)}});
            }
            if (std::optional<IntervalMove> move = follow_path()) {
                move->condition = band_.condition();
                moves.push_back(*move);
            }
        } while (band_.next_path());
        std::sort(moves.begin(), moves.end());
        moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
        return moves;
    }

    IntervalMove last_move(const RowNumber& value) { return {.gain = band_.term_of(value)}; }

    std::optional<i64> ending() {
        for (const Ending& ending : program_.endings) {
            if (evaluator_.holds(*ending.condition)) return value_of(ending.result, goal_);
        }
        return {};
    }

    std::optional<IntervalMove> follow_path() {
        if (const std::optional<i64> value = ending()) return last_move(RowNumber::of(*value));
        const Move& move = program_.moves[band_.branch(std::ssize(program_.moves))];
        for (const Choice& choice : move.choices) {
            const RowValue source = evaluator_.source(*choice.source, true);
            const i64 count = band_.pin(evaluator_.size_of(source));
            if (count == 0) return {};
            evaluator_.choose(choice, source, band_.branch(count));
        }
        const Flow flow = evaluator_.play(move);
        if (flow == Flow::Illegal) return {};
        return flow == Flow::Done
                   ? last_move(RowNumber::of(value_of(evaluator_.step().result, goal_)))
                   : land();
    }

    // A move may go anywhere if play is over there, as when all empty lists are one position.
    IntervalMove land() {
        const RowNumber score = evaluator_.step().score;
        const bool again = evaluator_.step().again;
        std::array<Affine, 2> moved;
        for (size_t i = 0; i < 2; ++i) {
            RowNumber& number = evaluator_.state[i].number;
            number = {band_.settle(number)};
            moved.at(i) = number.affine.plus({0, 0, model_.frame.start.at(i)}, -1);
        }
        const auto [row, column] = row_and_column(
            model_.frame, moved[0], moved[1], [](const Affine& a, i64 x, const Affine& b, i64 y) {
                return Affine().plus(a, x).plus(b, y);
            });
        const Affine down = row.plus({0, 1, 0}, -1);
        const Affine across = column.plus({1, 0, 0}, -1);
        const auto step = [&]() -> std::optional<IntervalMove> {
            if (down.per_column != 0 || across.per_column != 0) return {};
            const i64 rows = band_.pin({down});
            const i64 columns = band_.pin({across});
            if (rows < 1 || columns < 0 || columns > rows) return {};
            return IntervalMove{kNoTerm, band_.term_of(score), rows, columns, again};
        };
        if (down.is_constant() && across.is_constant()) {
            if (const std::optional<IntervalMove> move = step()) return *move;
        }
        if (program_.partizan && !again) evaluator_.turn = 1 - evaluator_.turn;
        if (const std::optional<i64> value = value_if_over())
            return last_move(band_.add(score, RowNumber::of(again ? *value : -*value)));
        if (const std::optional<IntervalMove> move = step()) return *move;
        throw WrongFrame();
    }

    std::optional<i64> value_if_over() {
        if (const std::optional<i64> value = ending()) return value;
        const bool can_move = std::any_of(program_.moves.begin(), program_.moves.end(),
                                          [&](const Move& move) { return can_play(move, 0); });
        return can_move ? std::nullopt : std::optional(model_.stuck);
    }

    bool can_play(const Move& move, size_t chosen) {
        if (chosen == move.choices.size()) {
            const std::vector<RowValue> before = evaluator_.state;
            const Flow flow = evaluator_.play(move);
            evaluator_.state = before;
            return flow != Flow::Illegal;
        }
        const Choice& choice = move.choices[chosen];
        const RowValue source = evaluator_.source(*choice.source, true);
        for (i64 i = 0, count = band_.pin(evaluator_.size_of(source)); i < count; ++i) {
            evaluator_.choose(choice, source, i);
            if (can_play(move, chosen + 1)) return true;
        }
        return false;
    }

    const Program& program_;
    IntervalModel& model_;
    Goal goal_;
    RowBand band_;
    RowEvaluator evaluator_;
    i64 max_work_;
};

// What two indices can be: first and last, first and length, two counts, and so on.
// The narrow frames come first: the steps of one of those fit a wide frame too.
std::vector<IntervalFrame> interval_frames(const Position& start) {
    const std::array<i64, 2> numbers = {start.state[0].number(), start.state[1].number()};
    std::vector<IntervalFrame> narrow;
    std::vector<IntervalFrame> wide;
    for (const i64 x : {-1, 1}) {
        for (const i64 y : {1, -1}) {
            narrow.push_back({numbers, {x, y}, {x, 0}});
            narrow.push_back({numbers, {x, y}, {0, y}});
            wide.push_back({numbers, {x, 0}, {0, y}});
        }
    }
    narrow.insert(narrow.end(), wide.begin(), wide.end());
    return narrow;
}

}  // namespace

std::optional<IntervalFrame::Place> IntervalFrame::place_of(const Position& position) const {
    const i64 first = position.state[0].number();
    const i64 second = position.state[1].number();
    const auto [row, column] =
        row_and_column(*this, i128{first} - start[0], i128{second} - start[1],
                       [](i128 a, i64 x, i128 b, i64 y) { return a * x + b * y; });
    if (column < 0 || column > row || row >= kMaxIntervalRows) return {};
    return Place{static_cast<i64>(row), static_cast<i64>(column)};
}

i64 IntervalModel::longest_step() const {
    i64 longest = 0;
    for (const IntervalBand& band : bands) {
        for (const std::vector<IntervalMove>& moves : band.moves) {
            for (const IntervalMove& move : moves) longest = std::max(longest, move.rows);
        }
    }
    return longest;
}

bool IntervalModel::takes_one_from_either_end() const {
    const std::vector<IntervalMove>& moves = bands.front().moves[0];
    const auto has = [&](i64 columns) {
        return std::any_of(moves.begin(), moves.end(), [&](const IntervalMove& move) {
            return move.condition == kNoTerm && move.rows == 1 && move.columns == columns;
        });
    };
    return has(0) && has(1);
}

double IntervalModel::count_moves() const {
    double count = 0;
    for (const IntervalBand& band : bands) {
        count += static_cast<double>(band.last_row - band.first_row + 1) *
                 static_cast<double>(band.first_row + band.last_row + 2) / 2 *
                 static_cast<double>(band.moves[0].size() + band.moves[1].size());
    }
    return count;
}

std::optional<IntervalModel> find_intervals(const Program& program, const Constants& constants,
                                            const Position& start, Goal goal, i64 work,
                                            Meter& meter) {
    assert(program.state.size() == 2 && !program.splits);
    std::string missing = "the two numbers do not just approach each other";
    for (const IntervalFrame& frame : interval_frames(start)) {
        IntervalModel model{frame, RowTerms()};
        model.turns = program.partizan ? 2 : 1;
        model.stuck = value_of(program.stuck, goal);
        try {
            BandReader(program, constants, model, goal, work, meter).run();
            return model;
        } catch (const WrongFrame&) {
            continue;
        } catch (const Unproved& unproved) {
            missing = unproved.missing;
        } catch (const TooLongToFollow&) {
            return {};
        }
    }
    throw Unproved{missing};
}

}  // namespace whowins::analysis
