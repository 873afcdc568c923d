// From the rules as written to a Script.
#include <algorithm>

#include "analysis/moves/script.hpp"
#include "analysis/rewrites/rewrites.hpp"
#include "base/text.hpp"

#include "rules/lang/reads.hpp"

namespace whowins::analysis {
namespace {

using Kind = Statement::Kind;

// A choice among this few is written out where that settles the bounds of a slice.
constexpr i64 kMaxUnrolled = 3;

bool is_same_place(Span a, Span b) { return a.begin == b.begin && a.end == b.end; }

// The tree keeps no names, but a variable that is read by its name has that name's span.
class NameFinder {
public:
    explicit NameFinder(Script& script) : script_(script) {}

    void run() {
        Program& program = script_.program;
        for (const Function& function : program.functions) {
            for (const ExprPtr& argument : function.arguments) note(*argument);
            note_declarations(function.block);
        }
        for (const Move& move : program.moves) note_declarations(move.body);
        each_expression_in_play(program, [&](const ExprPtr& expr) { note_reads(*expr); });
        for (const Setting& setting : program.settings) {
            if (setting.value) note_reads(*setting.value);
        }
        for (const Move& move : program.moves) {
            for (const Choice& choice : move.choices) note(*choice.variable);
        }
    }

private:
    void note(const Expr& node) {
        std::string text = script_.program.source->text(node.span);
        if (node.op == Op::Call) text = std::string(trim(text.substr(0, text.find('('))));
        const std::u32string letters = from_utf8(text);
        const auto fits = [](char32_t c) { return is_letter(c) || is_digit(c) || c == '_'; };
        if (!text.empty() && !is_digit(letters[0]) &&
            std::all_of(letters.begin(), letters.end(), fits))
            script_.names.try_emplace(key_of(node), text);
    }

    void note_declarations(const Block& block) {
        each_statement(block, [&](const Statement& statement) {
            if (statement.kind == Kind::For) note(*statement.target);
            if (statement.kind != Kind::Let) return;
            if (is_same_place(statement.target->span, statement.value->span)) {
                script_.temporaries.insert(statement.target->slot);
            } else {
                note(*statement.target);
            }
        });
    }

    void note_reads(const Expr& expr) {
        if (expr.op == Op::Call ||
            (expr.op == Op::Local && !script_.temporaries.contains(expr.slot)))
            note(expr);
        // The loop of `max(xs)` has a variable that the rules do not name.
        const bool is_bare = expr.op == Op::Each && is_same_place(expr.span, expr.arg(1).span);
        for (size_t i = 0; i < (is_bare ? 1 : expr.args.size()); ++i) note_reads(expr.arg(i));
    }

    Script& script_;
};

class MoveLowering {
public:
    explicit MoveLowering(Script& script) : script_(script) {
        for (int slot = 0; slot < std::ssize(script.program.state); ++slot)
            cells_.push_back({script.state(slot), "next_" + script.name_of(*script.state(slot))});
        cells_.push_back({make_int(0), "points"});
        cells_.push_back({truth(false), "again"});
    }

    Block run(const Block& body) {
        Block out;
        for (const Statement& statement : body) {
            if (!makes_local(statement, out)) {
                each_statement({statement}, [&](const Statement& inner) {
                    if (Cell* cell = cell_set_by(inner); cell != nullptr && !cell->is_local)
                        make_local(*cell, cell->value, out);
                });
                out.push_back(lowered(statement));
            }
            if (statement.kind == Kind::Split || statement.kind == Kind::Finish) return out;
        }
        Statement last = statement_of(Kind::Split, nullptr);
        last.parts.emplace_back();
        for (int slot = 0; slot < std::ssize(script_.program.state); ++slot)
            last.parts[0].values.push_back(script_.state(slot));
        out.push_back(lowered(last));
        return out;
    }

private:
    // A state variable, the points or `again`, as it is so far.
    struct Cell {
        ExprPtr value;
        std::string name;
        bool is_local = false;
    };

    Cell& points() { return cells_[cells_.size() - 2]; }
    Cell& again() { return cells_.back(); }

    Cell* cell_set_by(const Statement& statement) {
        if (statement.kind == Kind::Score) return &points();
        if (statement.kind == Kind::Again) return &again();
        const bool sets_state = statement.kind == Kind::Assign && statement.target->op == Op::State;
        return sets_state ? &cells_[statement.target->slot] : nullptr;
    }

    void make_local(Cell& cell, const ExprPtr& value, Block& out) {
        const ExprPtr local = script_.new_local(cell.value->type, cell.name);
        script_.temporaries.insert(local->slot);
        for (const Window& window : script_.windows) {
            if (&cell - cells_.data() == window.first) script_.first_indices.insert(local->slot);
        }
        out.push_back(statement_of(Kind::Let, value, local));
        cell = {local, cell.name, true};
    }

    // The first value that a cell is given needs no copy of the old one.
    bool makes_local(const Statement& statement, Block& out) {
        const bool is_again_if = statement.kind == Kind::If && statement.otherwise.empty() &&
                                 statement.body.size() == 1 &&
                                 statement.body[0].kind == Kind::Again;
        Cell* cell = is_again_if ? &again() : cell_set_by(statement);
        if (cell == nullptr || cell->is_local || !statement.indices.empty()) return false;
        make_local(*cell, statement.value ? read(statement.value) : truth(true), out);
        return true;
    }

    ExprPtr read(const ExprPtr& expr) const {
        return transform(expr, [&](const ExprPtr& node) {
            return node->op == Op::State ? cells_[node->slot].value : nullptr;
        });
    }

    Statement lowered(Statement statement) {
        const Cell* cell = cell_set_by(statement);
        each_expression(statement, [&](ExprPtr& expr) { expr = read(expr); });
        if (cell != nullptr) {
            if (statement.kind == Kind::Again) statement.value = truth(true);
            if (statement.kind == Kind::Score)
                statement.value = apply(Op::Add, cell->value, statement.value);
            statement.kind = Kind::Assign;
            statement.target = cell->value;
        }
        if (statement.kind == Kind::Split) {
            statement.value = points().value;
            statement.indices = {again().value};
        }
        for (Statement& inner : statement.body) inner = lowered(inner);
        for (Statement& inner : statement.otherwise) inner = lowered(inner);
        return statement;
    }

    Script& script_;
    std::vector<Cell> cells_;
};

// Names the variables, and finds those that index_list_ends() has made.
void name_settings(Script& script) {
    const Setting* input = nullptr;
    for (const Setting& setting : script.program.settings) {
        if (!setting.target) continue;
        std::string name = setting.name;
        if (setting.kind == Setting::Kind::Input) input = &setting;
        if (setting.kind == Setting::Kind::Computed && setting.target->op == Op::State) {
            const bool is_length = setting.value->op == Op::Length;
            if (is_length) script.windows.push_back({input->target, setting.target->slot});
            if (!is_length) script.windows.back().first = setting.target->slot;
            name = is_length ? "remaining" : "first";
        }
        if (!name.empty()) script.names[key_of(*setting.target)] = name;
    }
    for (const Window& window :
         script.windows.size() > 1 ? script.windows : std::vector<Window>()) {
        for (const int slot : {window.length, window.first})
            script.names[{Op::State, slot}] += "_of_" + script.name_of(*window.whole);
    }
    script.names[{Op::Turn, 0}] = "turn";
}

// A def comes after those that it calls.
void pass_state_to_defs(Script& script) {
    Program& program = script.program;
    std::vector<std::vector<ExprPtr>> passed;
    Rule pass = [&](const ExprPtr& node) -> ExprPtr {
        if (node->op != Op::Call) return nullptr;
        Expr call = *transform_args(node, pass);
        call.args.insert(call.args.end(), passed[call.slot].begin(), passed[call.slot].end());
        call.reads_state = false;
        return finish(std::move(call));
    };
    for (Function& function : program.functions) {
        const auto pass_on = [&](ExprPtr& expr) { expr = transform(expr, pass); };
        if (function.body) pass_on(function.body);
        each_expression_in(function.block, pass_on);
        Reads reads;
        each_expression_of(function, [&](const Expr& expr) { reads.add(program, expr); });
        std::vector<ExprPtr> variables;
        variables.reserve(reads.state.size() + 1);
        for (const int slot : reads.state) variables.push_back(script.state(slot));
        if (reads.turn) variables.push_back(make(Op::Turn, kInt, {}));
        const size_t own = function.arguments.size();
        for (const ExprPtr& variable : variables)
            function.arguments.push_back(
                script.new_local(variable->type, script.name_of(*variable)));
        const auto rewrite = [&](ExprPtr& expr) {
            for (size_t i = 0; i < variables.size(); ++i)
                expr = substituted(expr, *variables[i], function.arguments[own + i]);
        };
        if (function.body) rewrite(function.body);
        each_expression_in(function.block, rewrite);

        passed.push_back(std::move(variables));
    }
    const auto rewrite = [&](ExprPtr& expr) { expr = transform(expr, pass); };
    for (Ending& ending : program.endings) rewrite(ending.condition);
    for (Move& move : program.moves) {
        for (Choice& choice : move.choices) rewrite(choice.source);
        each_expression_in(move.body, rewrite);
    }
    for (Setting& setting : program.settings) {
        if (setting.value) rewrite(setting.value);
    }
}

void hold_start_in_constants(Script& script) {
    std::vector<ExprPtr>& start = script.starts.emplace_back().values;
    start.resize(script.program.state.size());
    const Rule at_start = [&](const ExprPtr& node) -> ExprPtr {
        if (node->op == Op::Turn) return make_int(script.turn);
        return node->op == Op::State ? start[node->slot] : nullptr;
    };
    for (Setting& setting : script.program.settings) {
        if (setting.value) setting.value = transform(setting.value, at_start);
        if (!setting.target || setting.target->op != Op::State) continue;
        const ExprPtr variable = setting.target;
        setting.target = script.new_constant(variable->type, script.name_of(*variable));
        const bool is_trivial = setting.value && variable->type == kInt &&
                                setting.value->type == kInt && is_small(*setting.value);
        start[variable->slot] = is_trivial ? setting.value : setting.target;
    }
}

// The variable of a `for` may be assigned, which must not disturb the count.
void copy_assigned_counters(Script& script, Block& block, const std::set<int>& changing) {
    for (Statement& statement : block) {
        copy_assigned_counters(script, statement.body, changing);
        copy_assigned_counters(script, statement.otherwise, changing);
        if (statement.kind != Kind::For || !changing.contains(statement.target->slot)) continue;
        const ExprPtr counter = script.new_local(statement.target->type);
        statement.body.insert(statement.body.begin(),
                              statement_of(Kind::Let, counter, statement.target));
        statement.target = counter;
    }
}

std::vector<ExprPtr> few_values(const Expr& source) {
    std::vector<ExprPtr> values;
    if (source.op == Op::ListOf && source.type == kIntList) values = source.args;
    if (source.op == Op::Literal && (source.type == kSet || source.type == kIntList)) {
        for (const i64 number :
             source.value.numbers().first(std::min(source.value.size(), kMaxUnrolled + 1)))
            values.push_back(make_int(number));
    }
    if (source.op == Op::Range && source.arg(0).op == Op::Literal &&
        source.arg(1).op == Op::Literal) {
        for (i128 k = source.arg(0).number();
             k <= source.arg(1).number() && std::ssize(values) <= kMaxUnrolled; ++k)
            values.push_back(make_int(static_cast<i64>(k)));
    }
    const bool suits = std::ssize(values) <= kMaxUnrolled &&
                       std::all_of(values.begin(), values.end(), [](const ExprPtr& value) {
                           return value->type == kInt && is_small(*value);
                       });
    return suits ? values : std::vector<ExprPtr>();
}

std::vector<Move> unrolled(Move move) {
    if (move.choices.size() != 1) return {move};
    const Choice choice = move.choices[0];
    bool bounds_a_slice = false;
    each_expression_in(move.body, [&](const ExprPtr& expr) {
        bounds_a_slice = bounds_a_slice || contains(*expr, [&](const Expr& node) {
                             return node.op == Op::Slice && node.reads_local(choice.variable->slot);
                         });
    });
    const std::vector<ExprPtr> values = few_values(*choice.source);
    if (!bounds_a_slice || values.empty()) return {move};
    std::vector<Move> copies;
    for (const ExprPtr& value : values) {
        each_expression_in(
            copies.emplace_back(Move{move.name, {}, move.body}).body,
            [&](ExprPtr& expr) { expr = substituted(expr, *choice.variable, value); });
    }
    return copies;
}

// So that bounds such as `10**9` are numbers to reason with.
void fold_powers(Program& program) {
    const auto fold = [&](ExprPtr& expr) {
        expr = transform(expr, [&](const ExprPtr& node) -> ExprPtr {
            if (node->op != Op::Power && node->op != Op::ShiftLeft) return nullptr;
            const std::optional<i64> number = plain_number(*node);
            return number ? make_int(*number) : nullptr;
        });
    };
    each_expression_in_play(program, fold);
    for (Setting& setting : program.settings) {
        if (setting.value) fold(setting.value);
    }
}

void note_kind(Script& script) {
    const Program& program = script.program;
    script.can_draw = program.stuck == Result::Draw;
    for (const Ending& ending : program.endings)
        script.can_draw = script.can_draw || ending.result == Result::Draw;
    for (const Move& move : program.moves) {
        each_statement(move.body, [&](const Statement& statement) {
            script.moves_again = script.moves_again || statement.kind == Kind::Again;
            script.can_draw = script.can_draw || statement.result == Result::Draw;
        });
    }
}

}  // namespace

Script lower(Program rules, int turn, const std::function<bool(Shortcut)>& uses) {
    Script script;
    script.program = std::move(rules);
    script.turn = turn;
    Program& program = script.program;
    note_kind(script);
    NameFinder(script).run();
    fold_powers(program);
    const int written_locals = program.locals;
    if (uses(Shortcut::FixedState)) fix_unchanged_state(program);
    if (uses(Shortcut::ListEnds)) index_list_ends(program);
    if (uses(Shortcut::Divisors)) walk_divisors(program);
    if (uses(Shortcut::Ranges)) cut_ranges(program);
    for (int local = written_locals; local < program.locals; ++local)
        script.temporaries.insert(local);

    name_settings(script);
    pass_state_to_defs(script);
    hold_start_in_constants(script);
    for (Move& move : std::exchange(program.moves, {})) {
        move.body = MoveLowering(script).run(move.body);
        for (Move& copy : unrolled(std::move(move))) program.moves.push_back(std::move(copy));
    }
    const std::set<int> changing = script.changing();
    for (Move& move : program.moves) copy_assigned_counters(script, move.body, changing);
    for (Function& function : program.functions)
        copy_assigned_counters(script, function.block, changing);
    return script;
}

}  // namespace whowins::analysis
