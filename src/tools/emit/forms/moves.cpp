// A move may stop anywhere. The code leaves it by the plainest means that will do: by having
// nothing left to run, by `continue`, or else by clearing a flag that guards the rest.
#include "tools/emit/forms/moves.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "base/text.hpp"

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

// Wherever it is tested, and not only where refine() has met it.
bool cannot_fail(const Expr& test, const Program& program) {
    return !contains(test, [&](const Expr& node) {
        if (node.op == Op::Call) {
            const ExprPtr& body = program.functions[node.slot].body;
            return !body || !cannot_fail(*body, program);
        }
        return !is_small(node) && node.op != Op::Literal &&
               (!is_on_numbers(node.op) || is_arithmetic(node.op));
    });
}

class MoveWriter {
public:
    MoveWriter(Writer& writer, MoveListener& sink, Move move)
        : writer_(writer),
          sink_(sink),
          move_(std::move(move)),
          is_taken_over_(sink.takes_over(move_)) {
        if (move_.body.front().kind != Kind::Require) return;
        guards_ = operands(move_.body.front().value, Op::And);
        move_.body.erase(move_.body.begin());
    }

    // A guard is tested as soon as the choices that it reads have been made.
    void choose(size_t made) {
        const auto rest = std::span(move_.choices).subspan(made);
        const auto has_to_wait = [&](const ExprPtr& guard) {
            return !rest.empty() &&
                   (!cannot_fail(*guard, writer_.script().program) ||
                    std::any_of(rest.begin(), rest.end(), [&](const Choice& choice) {
                        return guard->reads_local(choice.variable->slot);
                    }));
        };
        ExprPtr ready;
        for (; !guards_.empty() && !has_to_wait(guards_.front()); guards_.erase(guards_.begin()))
            ready = ready ? apply(Op::And, ready, guards_.front()) : guards_.front();
        if (rest.empty() && is_taken_over_) {
            const auto write_rest = [&] { sink_.write_rest(move_.body); };
            return ready ? writer_.when(ready, write_rest) : write_rest();
        }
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
    bool is_taken_over_;
    std::vector<ExprPtr> guards_;
    bool can_continue_ = false;  // The move has a loop over choices.
    int inner_loops_ = 0;
    std::string flag_;
    int flags_cleared_ = 0;
};

}  // namespace

void write_moves(Writer& writer, MoveListener& sink) {
    const Program& program = writer.script().program;
    for (const Ending& ending : program.endings) {
        if (!ending.condition->is_number(0))
            writer.when(ending.condition, [&] { sink.end(ending.result); });
    }
    sink.begin_moves();
    write_moves(writer, sink, program.moves);
}

void write_moves(Writer& writer, MoveListener& sink, const std::vector<Move>& moves) {
    for (const Move& move : moves) {
        const bool is_first_copy = &move == moves.data() || (&move - 1)->name != move.name;
        if (is_first_copy && moves.front().name != moves.back().name) writer.comment(move.name);
        MoveWriter(writer, sink, move).choose(0);
    }
}

std::vector<ExprPtr> next_position(const Script& script, const Statement& split, const Part& part) {
    const ExprPtr& again = split.indices[0];
    Next next = analysis::next_position(script, again->is_number(1), part.values);
    if (script.program.partizan && again->op != Op::Literal)
        next.back() = choose(again, make(Op::Turn, kInt, {}), next.back());
    return next;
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
    const std::vector<ExprPtr> variables = writer.script().variables();
    std::vector<std::string> texts;
    texts.reserve(values.size());
    for (const ExprPtr& value : values)
        texts.push_back(writer.text(value, variables[texts.size()]->type));
    return texts;
}

std::string position_of(const Writer& writer, const std::vector<std::string>& values,
                        const char* type) {
    const std::string all = join(values, ", ");
    return writer.either(fmt::format("{}({})", type, all),
                         "(" + all + (values.size() == 1 ? ",)" : ")"));
}

void declare_position(Writer& writer, const std::vector<ExprPtr>& variables, const char* word) {
    std::vector<std::string> types;
    types.reserve(variables.size());
    for (const ExprPtr& variable : variables) types.push_back(writer.type_name(variable->type));
    writer.variant().fillings[word] = join(types, ", ");
}

void count_position(Writer& writer) {
    if (writer.variant().tags.contains("hosted")) writer.line("host.visit()");
}

const char* name_of(Result result) {
    return result == Result::Win ? "WIN" : result == Result::Loss ? "LOSS" : "DRAW";
}

}  // namespace whowins::tools::emit
