#include "analysis/shapes/rectangle.hpp"

#include <algorithm>
#include <cassert>

#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr std::chrono::milliseconds kCountingTime{10};
constexpr i64 kMaxCells = i64{1} << 32;

std::pair<i64, i64> pair_of(const Position& position) {
    return {position.state[0].number(), position.state[1].number()};
}

i64 count_falling_moves(Interpreter& interpreter, const Position& start, i64 width) {
    Meter& meter = interpreter.evaluator().meter();
    i64 count = 0;
    try {
        const Meter::Trial trial(meter, Clock::now() + kCountingTime);
        if (interpreter.ending(start) != Result::Continue) return 0;
        interpreter.each_move(start, [&](const Step& step) {
            for (const Position& part : step.parts) {
                if (pair_of(part) >= pair_of(start) || pair_of(part).second >= width)
                    throw Unproved{kNotBothFalling};
            }
            ++count;
            return true;
        });
    } catch (const TrialOver&) {
        throw Unproved{"the moves are too many, or too long to work out"};
    } catch (const PlayError&) {
        throw Unproved{"a move from the start raises an error"};
    }
    return count;
}

}  // namespace

RectangleSurvey survey_rectangle(Interpreter& interpreter, std::span<const Position> starts) {
    assert(starts.front().state.size() == 2);
    i128 height = 0;
    i128 width = 0;
    for (const Position& start : starts) {
        const auto [first, second] = pair_of(start);
        height = std::max(height, i128{first} + 1);
        width = std::max(width, i128{second} + 1);
    }
    if (height == 0 || width == 0) throw Unproved{"a number starts below 0"};
    if (height * width > kMaxCells) throw Unproved{"the numbers are too large for a table"};

    const Line line{1, 0, static_cast<i64>(height * width), static_cast<i64>(width)};
    i64 most = 0;
    for (const Position& start : starts)
        most = std::max(most, count_falling_moves(interpreter, start, line.width));
    if (most == 0) throw Unproved{"play is over at the start"};
    return {{line}, static_cast<double>(line.rows) * static_cast<double>(most)};
}

}  // namespace whowins::analysis
