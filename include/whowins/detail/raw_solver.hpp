// Where the templates of game.hpp meet the compiled engines: positions are bytes here. What is in
// the namespace `detail` is not for users.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "whowins/answers.hpp"
#include "whowins/errors.hpp"
#include "whowins/limits.hpp"
#include "whowins/options.hpp"

#pragma GCC visibility push(default)
namespace whowins {

namespace detail {

struct RawMove {
    Outcome ending;
    std::int64_t points;
    bool again;
    std::span<const std::string_view> parts;
};

class RawSink {
public:
    // False if no more are wanted.
    virtual bool take(const RawMove& move) = 0;

protected:
    ~RawSink() = default;
};

class RawGame {
public:
    virtual ~RawGame() = default;

    // How the position ends. If it does not, the sink gets its moves.
    virtual Outcome expand(std::string_view position, RawSink& sink) const = 0;
    virtual std::string show(std::string_view position) const = 0;

    Outcome stuck = Outcome::Loss;
    bool scoring = false;
    bool splits = false;
};

struct RawChoice {
    std::size_t index = 0;
    Outcome ending = Outcome::None;
    std::int64_t points = 0;
    bool again = false;
    std::vector<std::string> parts;
    Verdict verdict;
};

// See GameSolver.
class RawSolver {
public:
    RawSolver(std::unique_ptr<const RawGame> game, const Options& options, Limits limits);
    RawSolver(RawSolver&& other) noexcept;
    RawSolver& operator=(RawSolver&& other) noexcept;
    ~RawSolver();

    const RawGame& game() const;
    Verdict value(std::string_view position);
    std::optional<RawChoice> best_move(std::string_view position);
    std::vector<RawChoice> moves(std::string_view position);
    MethodUsed method() const;
    Statistics statistics() const;

private:
    class Workings;
    std::unique_ptr<Workings> workings_;
};

}  // namespace detail
}  // namespace whowins
#pragma GCC visibility pop
