// A move may stop anywhere. The code leaves it by the plainest means that will do: by having
// nothing left to run, by `continue`, or else by clearing a flag that guards the rest.
#include "tools/emit/forms/moves.hpp"

#include <algorithm>

namespace whowins::tools::emit {
namespace {

using Kind = Statement::Kind;
using Statements = std::span<const Statement>;

bool is_win(const Statement& statement) { return statement.result == Result::Win; }

bool may_stop(const Statement& statement) {
    return statement.kind == Kind::Require || statement.kind == Kind::Finish ||
           statement.kind == Kind::Split ||
           std::any_of(statement.body.begin(), statement.body.end(), may_stop) ||
           std::any_of(statement.otherwise.begin(), statement.otherwise.end(), may_stop);
}

bool surely_stops(const Block& block) {
    return !block.empty() &&
           (block.back().kind == Kind::Finish || block.back().kind == Kind::Split);
}

bool cannot_fail(const Expr& test) {
    return !contains(test, [](const Expr& node) {
        return !is_small(node) && (!is_on_numbers(node.op) || is_arithmetic(node.op));
    });
}

class MoveWriter {
public:
    MoveWriter(Writer& writer, MoveListener& sink, Move move)
        : writer_(writer), sink_(sink), move_(std::move(move)) {
        if (move_.body.front().kind != Kind::Require) return;
        guards_ = operands(move_.body.front().value, Op::And);
        move_.body.erase(move_.body.begin());
    }

    // A guard is tested as soon as the choices that it reads have been made.
    void choose(size_t made) {
        const auto rest = std::span(move_.choices).subspan(made);
        const auto has_to_wait = [&](const ExprPtr& guard) {
            return !rest.empty() &&
                   (!cannot_fail(*guard) ||
                    std::any_of(rest.begin(), rest.end(), [&](const Choice& choice) {
                        return guard->reads_local(choice.variable->slot);
                    }));
        };
        ExprPtr ready;
        for (; !guards_.empty() && !has_to_wait(guards_.front()); guards_.erase(guards_.begin()))
            ready = ready ? apply(Op::And, ready, guards_.front()) : guards_.front();
        if (rest.empty()) {
            if (ready) move_.body.insert(move_.body.begin(), statement_of(Kind::Require, ready));
            return play();
        }
        const auto take = [&] {
            const auto& [variable, source] = rest.front();
            if (source->op == Op::ListOf && source->args.size() == 1) {
                writer_.declare(variable, source->args[0]);
                return choose(made + 1);
            }
            can_continue_ = true;
            writer_.each(variable, source, [&] { choose(made + 1); });
        };
        if (ready) return writer_.when(ready, take);
        take();
    }

private:
    void play() {
        const size_t place = writer_.page().size();
        const bool has_more_stops =
            std::count_if(move_.body.begin(), move_.body.end(), may_stop) > 1;
        if (has_more_stops) flag_ = writer_.names().take("goes_on");
        run(move_.body, true);
        if (flags_cleared_ == 0) return;
        writer_.page().insert(place, Page::Kind::Statement,
                              writer_.either("bool " + flag_ + " = true", flag_ + " = True"));
    }

    // `is_last` says that the move has nothing to run after the block.
    void run(Statements block, bool is_last) {
        for (; !block.empty(); block = block.subspan(1)) {
            const Statement& statement = block.front();
            const Statements rest = block.subspan(1);
            if (!may_stop(statement)) {
                writer_.statement(statement);
                continue;
            }
            if (is_last && takes_in_the_rest(statement, rest)) return;
            const int cleared = flags_cleared_;
            run(statement, is_last && rest.empty());
            if (statement.kind == Kind::Finish || statement.kind == Kind::Split) return;
            if (flags_cleared_ == cleared || (inner_loops_ > 0 && statement.kind != Kind::For))
                continue;
            const ExprPtr flag = writer_.verbatim(flag_, kBool);
            if (inner_loops_ == 0 && !can_continue_) {
                if (!rest.empty()) writer_.when(flag, [&] { run(rest, is_last); });
                return;
            }
            writer_.when(negated(flag),
                         [&] { writer_.line(inner_loops_ > 0 ? "break" : "continue"); });
        }
    }

    bool takes_in_the_rest(const Statement& statement, Statements rest) {
        const auto run_rest = [&] { run(rest, true); };
        if (statement.kind == Kind::Require && (!can_continue_ || rest.size() <= 1)) {
            writer_.when(statement.value, run_rest);
            return true;
        }
        if (statement.kind != Kind::If || can_continue_ || !statement.otherwise.empty() ||
            !surely_stops(statement.body) ||
            (statement.body.size() == 1 && is_win(statement.body[0]))) {
            return false;
        }
        writer_.when(statement.value, [&] { run(statement.body, true); });
        writer_.otherwise(run_rest);
        return true;
    }

    void run(const Statement& statement, bool is_last) {
        switch (statement.kind) {
            case Kind::Require: return writer_.when(negated(statement.value), [&] { leave(); });
            case Kind::If:
                writer_.when(statement.value, [&] { run(statement.body, is_last); });
                return writer_.otherwise([&] { run(statement.otherwise, is_last); });
            case Kind::For:
                ++inner_loops_;
                writer_.each(statement.target, statement.value,
                             [&] { run(statement.body, false); });
                --inner_loops_;
                return;
            case Kind::Finish: sink_.finish(statement.result); break;
            default: sink_.go_on(statement); break;
        }
        if (!is_last && !is_win(statement)) leave();
    }

    void leave() {
        if (inner_loops_ == 0 && can_continue_) return writer_.line("continue");
        ++flags_cleared_;
        writer_.line(flag_ + writer_.either(" = false", " = False"));
        if (inner_loops_ > 0) writer_.line("break");
    }

    Writer& writer_;
    MoveListener& sink_;
    Move move_;
    std::vector<ExprPtr> guards_;
    bool can_continue_ = false;  // The move has a loop over choices.
    int inner_loops_ = 0;
    std::string flag_;
    int flags_cleared_ = 0;
};

std::vector<ExprPtr> with_turn(const Script& script, std::vector<ExprPtr> values,
                               const ExprPtr& turn) {
    if (script.program.partizan) values.push_back(turn);
    return values;
}

}  // namespace

void write_moves(Writer& writer, MoveListener& sink) {
    const Program& program = writer.script().program;
    for (const Ending& ending : program.endings) {
        if (!ending.condition->is_number(0))
            writer.when(ending.condition, [&] { sink.end(ending.result); });
    }
    sink.begin_moves();
    for (const Move& move : program.moves) {
        const bool is_first_copy = &move == program.moves.data() || (&move - 1)->name != move.name;
        if (is_first_copy && program.moves.front().name != program.moves.back().name)
            writer.comment(move.name);
        MoveWriter(writer, sink, move).choose(0);
    }
}

std::vector<ExprPtr> position_variables(const Script& script) {
    std::vector<ExprPtr> all;
    all.reserve(script.start.size());
    for (int slot = 0; slot < std::ssize(script.start); ++slot) all.push_back(script.state(slot));
    return with_turn(script, all, make(Op::Turn, kInt, {}));
}

std::vector<ExprPtr> start_position(const Script& script) {
    return with_turn(script, script.start, make_int(script.turn));
}

std::vector<ExprPtr> next_position(const Script& script, const Statement& split, const Part& part) {
    const ExprPtr turn = make(Op::Turn, kInt, {});
    const ExprPtr other = apply(Op::Subtract, make_int(1), turn);
    const ExprPtr& again = split.indices[0];
    return with_turn(script, part.values,
                     again->is_number(0)   ? other
                     : again->is_number(1) ? turn
                                           : choose(again, turn, other));
}

void each_part(Writer& writer, const Statement& split, FunctionRef<void(const Part&)> visit) {
    for (const Part& part : split.parts) {
        if (!part.source) {
            visit(part);
            continue;
        }
        writer.script().names[{Op::Local, part.slot}] = "piece";
        writer.each(make(Op::Local, part.source->type.element(), {}, {}, part.slot), part.source,
                    [&] { visit(part); });
    }
}

std::vector<std::string> position_texts(Writer& writer, const std::vector<ExprPtr>& values) {
    const std::vector<ExprPtr> variables = position_variables(writer.script());
    std::vector<std::string> texts;
    texts.reserve(values.size());
    for (const ExprPtr& value : values)
        texts.push_back(writer.text(value, variables[texts.size()]->type));
    return texts;
}

ExprPtr value_of_start(Writer& writer, FunctionRef<ExprPtr()> look_up) {
    Script& script = writer.script();
    if (!script.heaps) return look_up();
    const bool has_index = script.start.size() > 1;
    const ExprPtr local = script.new_local(kInt, has_index ? "i" : "heap");
    script.start =
        has_index ? std::vector{element_of(script.heaps, local), local} : std::vector{local};
    ExprPtr sum = script.new_local(kInt, "nim_sum");
    writer.declare(sum, make_int(0));
    writer.each(local, has_index ? indices_in(script.heaps) : script.heaps,
                [&] { writer.assign(sum, apply(Op::BitXor, sum, look_up())); });
    return sum;
}

const char* name_of(Result result) {
    return result == Result::Win ? "WIN" : result == Result::Loss ? "LOSS" : "DRAW";
}

}  // namespace whowins::tools::emit
