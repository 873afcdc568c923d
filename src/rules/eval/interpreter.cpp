#include "rules/eval/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/number_theory.hpp"
#include "base/text.hpp"
#include "rules/eval/row_filter.hpp"
#include "rules/lang/rows.hpp"

namespace whowins::rules {
namespace {

constexpr i64 kRowsPerUnit = 16;
constexpr size_t kShownCharacters = 120;
constexpr size_t kShownBoardCharacters = 400;

}  // namespace

Result Interpreter::ending(const Position& position) {
    evaluator_.look_at(position);
    try {
        for (const Ending& ending : program().endings) {
            if (evaluator_.holds(*ending.condition)) return ending.result;
        }
    } catch (PlayError& error) {
        error.add_note("at the position " + show(position));
        throw;
    }
    return Result::Continue;
}

bool Interpreter::each_move(const Position& position, Visit visit) {
    forced_ = {};
    return each_of(program().moves, position, visit);
}

bool Interpreter::one_move(const Position& position, size_t move, std::span<const Value> choices,
                           Visit visit) {
    forced_ = choices;
    return each_of({&program().moves.at(move), 1}, position, visit);
}

bool Interpreter::each_of(std::span<const Move> moves, const Position& position, Visit visit) {
    from_ = &position;
    visiting_ = false;
    try {
        for (const Move& move : moves) {
            move_ = &move;
            if (!choose(0, visit)) return false;
        }
    } catch (PlayError& error) {
        if (!visiting_) {
            error.add_note(fmt::format("in the move {}, at the position {}", move_name(chosen_),
                                       show(position)));
        }
        throw;
    }
    return true;
}

bool Interpreter::choose(size_t index, Visit visit) {
    chosen_ = index;
    evaluator_.look_at(*from_);
    if (index == move_->choices.size()) return play(visit);
    const Choice& choice = move_->choices[index];
    const auto take = [&](const Value& value) {
        evaluator_.local(choice.variable->slot) = value;
        return choose(index + 1, visit);
    };
    if (index >= forced_.size() && filters_rows_ && choice.source->op == Op::Constant) {
        const Value rows = evaluator_.value(*choice.source);
        const auto [letters, cells, width] = rows.packing();
        if (const auto filter = cells != nullptr ? filter_of(*move_, index) : std::nullopt) {
            const i64 wanted = evaluator_.number(*filter->wanted);
            evaluator_.meter().spend(rows.size() / kRowsPerUnit);
            for (i64 row = 0; row < rows.size(); ++row) {
                if (cells[row * width + filter->column] == wanted &&
                    !take(rows.element(row, choice.source->type)))
                    return false;
            }
            return true;
        }
    }
    if (index >= forced_.size() || has_one_value(*choice.source))
        return evaluator_.walk(*choice.source, take);
    return !offers(*choice.source, forced_[index]) || take(forced_[index]);
}

bool Interpreter::offers(const Expr& source, const Value& value) {
    // What a walk skips, the guard refuses.
    if (source.op == Op::Range || source.op == Op::DivisorWalk || source.op == Op::MultipleWalk) {
        return evaluator_.number(source.arg(0)) <= value.number() &&
               value.number() <= evaluator_.number(source.arg(1));
    }
    if (const std::optional<Progression> numbers = evaluator_.progression(source))
        return numbers->contains(value.number());
    if (source.op == Op::Primes)
        return value.number() <= evaluator_.number(source.arg(0)) && is_prime(value.number());
    return !evaluator_.walk(source, [&](const Value& offered) { return offered != value; });
}

bool Interpreter::play(Visit visit) {
    evaluator_.meter().spend();
    std::span<const Statement> body = move_->body;
    // Most candidates fail the guard, which needs no copy of the position.
    for (; !body.empty() && body.front().kind == Statement::Kind::Require; body = body.subspan(1)) {
        if (!evaluator_.holds(*body.front().value)) return true;
    }
    next_ = *from_;
    evaluator_.look_at(next_);
    step_ = {.parts = {&next_, 1}};
    if (run(body) == Flow::Illegal) return true;
    if (program().partizan && !step_.again) next_.turn = 1 - next_.turn;
    visiting_ = true;
    const bool go_on = visit(step_);
    visiting_ = false;
    return go_on;
}

Interpreter::Flow Interpreter::run(std::span<const Statement> block) {
    for (const Statement& statement : block) {
        if (const Flow flow = run(statement); flow != Flow::Next) return flow;
    }
    return Flow::Next;
}

Interpreter::Flow Interpreter::run(const Statement& statement) {
    using Kind = Statement::Kind;
    Flow flow = Flow::Next;
    switch (statement.kind) {
        case Kind::Let:
        case Kind::Assign: {
            const Expr& target = *statement.target;
            evaluator_.assign(statement, target.op == Op::State ? next_.state[target.slot]
                                                                : evaluator_.local(target.slot));
            break;
        }
        case Kind::Return: break;  // Only a def has one.
        case Kind::If:
            return run(evaluator_.holds(*statement.value) ? statement.body : statement.otherwise);
        case Kind::Require: return evaluator_.holds(*statement.value) ? Flow::Next : Flow::Illegal;
        case Kind::Again: step_.again = true; break;
        case Kind::Split: split(statement); return Flow::Done;
        case Kind::Finish: step_ = {.result = statement.result, .parts = {}}; return Flow::Done;
        case Kind::For:
            evaluator_.walk(*statement.value, [&](const Value& value) {
                evaluator_.local(statement.target->slot) = value;
                flow = run(statement.body);
                return flow == Flow::Next;
            });
            break;
        case Kind::Score:
            if (__builtin_add_overflow(step_.score, evaluator_.number(*statement.value),
                                       &step_.score)) {
                program().source->fail<PlayError>(
                    statement.span, "overflow: the move's score does not fit in 64 bits",
                    "scale the points down");
            }
            break;
    }
    return flow;
}

void Interpreter::split(const Statement& statement) {
    parts_.clear();
    for (const Part& part : statement.parts) {
        const auto add = [&] {
            Position& made = parts_.emplace_back();
            if (program().partizan) made.turn = 1 - from_->turn;
            for (const ExprPtr& value : part.values) made.state.push_back(evaluator_.value(*value));
        };
        if (!part.source) {
            add();
            continue;
        }
        evaluator_.walk(*part.source, [&](const Value& element) {
            evaluator_.local(part.slot) = element;
            add();
            return true;
        });
    }
    step_.parts = parts_;
}

std::string Interpreter::move_name(size_t choices) {
    if (move_->choices.empty()) return move_->name;
    std::vector<std::string> values;
    for (size_t i = 0; i < choices; ++i) {
        const Expr& variable = *move_->choices[i].variable;
        if (std::count(move_->unshown.begin(), move_->unshown.end(), variable.slot) > 0) continue;
        values.push_back(rules::show(evaluator_.local(variable.slot), variable.type));
    }
    if (choices < move_->choices.size()) values.emplace_back("...");
    return fmt::format("{}({})", move_->name, join(values, ", "));
}

std::string Interpreter::name_of(size_t move, std::span<const Value> choices) {
    move_ = &program().moves.at(move);
    for (size_t i = 0; i < choices.size(); ++i)
        evaluator_.local(move_->choices[i].variable->slot) = choices[i];
    return move_name();
}

std::string Interpreter::show(const Position& position) {
    evaluator_.look_at(position);
    std::vector<std::string> words;
    for (const auto& [name, value] : program().shown) {
        const Value whole = evaluator_.value(*value);
        const std::optional<std::string> rows =
            shows_rows_ ? show_rows(whole, value->type, kShownBoardCharacters) : std::nullopt;
        words.push_back(name + "=" +
                        (rows ? *rows : rules::show(whole, value->type, kShownCharacters)));
    }
    if (program().partizan) words.push_back(fmt::format("turn={}", position.turn));
    return words.empty() ? "(no state)" : join(words, " ");
}

}  // namespace whowins::rules
