// The block of a move or a def becomes a lambda that returns false when it is over early.
//
// To change an element, a list is first copied into the arena. A flag for each such variable says
// that the copy is still the variable's own, so that a loop of changes makes one copy. Only a
// stored collection or a walk can share it, and those clear the flag.
#include "solve/native/block_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "rules/lang/reads.hpp"

namespace whowins::solve {
namespace {

using Body = ExpressionWriter::Body;

// Whether the statements may store a collection that is used after them.
bool keeps_collections(const Block& block) {
    bool keeps = false;
    each_statement(block, [&](const Statement& statement) {
        using Kind = Statement::Kind;
        keeps = keeps || statement.kind == Kind::Split ||
                (statement.kind == Kind::Assign && !statement.target->type.is_number()) ||
                (statement.kind == Kind::Return && !statement.value->type.is_number());
    });
    return keeps;
}

class BlockWriter {
public:
    BlockWriter(const Program& program, const Block& block, ExpressionWriter& expressions)
        : program_(program), block_(block), expressions_(expressions) {
        each_statement(block, [&](const Statement& statement) {
            if (!statement.indices.empty() && !has_flag(*statement.target))
                flagged_.push_back(statement.target);
        });
    }

    std::string function(const Type& type) {
        const std::string text = fmt::format(
            "{} result{{}};\n{}[&]() __attribute__((always_inline)) -> bool {{\n{}}}();\nreturn "
            "result;\n",
            value_type(type), flags(), block(block_, true));
        return type.is_number() ? fmt::format("return r.scoped([&]() -> i64 {{\n{}}});\n", text)
                                : text;
    }

    std::string move(const Move& move) {
        std::string text =
            "char* const mark = r.mark();\nState next = s;\nbool legal = true;\n"
            "Step<State> step{Result::Continue, false, 0, &next, 1};\n";
        if (program_.splits) text += fmt::format("State parts[{}];\n", most_parts());
        text += flags();
        text +=
            fmt::format("[&](State& s) __attribute__((always_inline)) -> bool {{\n{}}}(next);\n",
                        block(block_, true));
        if (program_.partizan) text += "if (!step.again) next.turn ^= 1;\n";
        text += "const bool go_on = !legal || visit(step);\nr.release(mark);\nreturn go_on;\n";
        for (size_t i = move.choices.size(); i-- > 0;) {
            const Choice& choice = move.choices[i];
            text = fmt::format(
                "return r.scoped([&]() __attribute__((always_inline)) {{ return {}; }});\n",
                expressions_.walk(*choice.source, choice.variable->slot, text,
                                  move.choices.size() == 1 ? Body::Copied : Body::Drops));
        }
        return fmt::format(
            "if (![&]() __attribute__((always_inline)) -> bool {{\n{}}}()) return false;\n", text);
    }

private:
    std::string flags() const {
        std::string text;
        for (const ExprPtr& variable : flagged_)
            text += fmt::format("bool {} = false;\n", flag(*variable));
        return text;
    }

    bool has_flag(const Expr& variable) const {
        return std::any_of(flagged_.begin(), flagged_.end(),
                           [&](const ExprPtr& known) { return same(*known, variable); });
    }

    static std::string flag(const Expr& variable) {
        return fmt::format("own_{}{}", variable.op == Op::State ? 's' : 'v', variable.slot);
    }

    size_t most_parts() const {
        size_t most = 1;
        each_statement(block_, [&](const Statement& statement) {
            most = std::max(most, statement.parts.size());
        });
        return most;
    }

    // Clears the flags of the variables that a collection may share cells with.
    std::string share(const Expr& value) const {
        if (value.type.is_number() || value.op == Op::Range || flagged_.empty()) return {};
        Reads reads;
        reads.add(program_, value);
        std::string text;
        for (const ExprPtr& variable : flagged_) {
            if (variable->op == Op::State ? reads.state.contains(variable->slot)
                                          : value.reads_local(variable->slot)) {
                text += flag(*variable) + " = false;\n";
            }
        }
        return text;
    }

    std::string disown(const Expr& variable) const {
        return has_flag(variable) ? flag(variable) + " = false;\n" : "";
    }

    std::string block(const Block& statements, bool returns = false) {
        std::string text;
        for (const Statement& statement : statements) text += write(statement);
        return returns ? text + "return true;\n" : text;
    }

    std::string write(const Statement& statement) {
        using Kind = Statement::Kind;
        const auto value = [&] { return expressions_.write(*statement.value); };
        switch (statement.kind) {
            case Kind::Let:
                return fmt::format("{} v{} = {};\n{}{}", value_type(statement.target->type),
                                   statement.target->slot, value(), share(*statement.value),
                                   disown(*statement.target));
            case Kind::Assign: return assign(statement);
            case Kind::If:
                return fmt::format("if ({}) {{\n{}}} else {{\n{}}}\n", value(),
                                   block(statement.body), block(statement.otherwise));
            case Kind::For:
                return fmt::format(
                    "{}if (!{}) return false;\n", share(*statement.value),
                    expressions_.walk(
                        *statement.value, statement.target->slot,
                        disown(*statement.target) + block(statement.body, true),
                        keeps_collections(statement.body) ? Body::Keeps : Body::Drops));
            case Kind::Require: return fmt::format("if (!{}) return legal = false;\n", value());
            case Kind::Finish:
                return fmt::format("step = {{Result({}), false, 0, &s, 0}};\nreturn false;\n",
                                   static_cast<int>(statement.result));
            case Kind::Score: return fmt::format("step.score = r.add(step.score, {});\n", value());
            case Kind::Again: return "step.again = true;\n";
            case Kind::Split: return split(statement);
            case Kind::Return: return fmt::format("result = {};\nreturn false;\n", value());
        }
        return {};
    }

    std::string assign(const Statement& statement) {
        const Expr& target = *statement.target;
        std::string place = expressions_.write(target);
        std::string value = expressions_.write(*statement.value);
        if (statement.indices.empty()) {
            return fmt::format("{} = {};\n{}{}", place, value, share(*statement.value),
                               disown(target));
        }
        std::string indices;
        Type type = target.type;
        bool character = false;
        for (size_t i = 0; i < statement.indices.size(); ++i, type = type.element()) {
            indices += fmt::format("const {} i{}{{{}}};\n",
                                   statement.from_end.contains(i) ? "FromEnd" : "i64", i,
                                   expressions_.write(*statement.indices[i]));
            place = fmt::format("cell<{}>(r, {}, i{}, {})", cell_type(type), place, i,
                                i == 0 ? flag(target) : "false");
            character = type == kStr;
        }
        if (character) value = fmt::format("only_character(r, {})", value);
        return fmt::format("{{\nconst auto value = {};\n{}{}{} = value;\n{} = true;\n}}\n", value,
                           indices, character ? "" : share(*statement.value), place, flag(target));
    }

    std::string state_of(const Part& part) {
        std::vector<std::string> values;
        values.reserve(part.values.size());
        for (const ExprPtr& value : part.values) values.push_back(expressions_.write(*value));
        if (program_.partizan) values.emplace_back("s.turn ^ 1");
        return fmt::format("State{{{}}}", join(values, ", "));
    }

    std::string split(const Statement& statement) {
        const std::vector<Part>& parts = statement.parts;
        std::string text;
        if (std::none_of(parts.begin(), parts.end(),
                         [](const Part& part) { return part.source != nullptr; })) {
            for (size_t i = 0; i < parts.size(); ++i)
                text += fmt::format("parts[{}] = {};\n", i, state_of(parts[i]));
            return text + fmt::format("step.parts = parts;\nstep.count = {};\nreturn false;\n",
                                      parts.size());
        }
        for (const Part& part : parts) {
            const std::string add = fmt::format("all.add(r, {});\n", state_of(part));
            text += part.source ? expressions_.walk(*part.source, part.slot, add + "return true;\n",
                                                    Body::Keeps) +
                                      ";\n"
                                : add;
        }
        return fmt::format(
            "{{\nBuilder<State> all;\n{}step.parts = cells<State>(all.list());\n"
            "step.count = all.list().size;\nreturn false;\n}}\n",
            text);
    }

    const Program& program_;
    const Block& block_;
    ExpressionWriter& expressions_;
    std::vector<ExprPtr> flagged_;
};

}  // namespace

std::string write_move(const Program& program, const Move& move, ExpressionWriter& expressions) {
    return BlockWriter(program, move.body, expressions).move(move);
}

std::string write_function(const Program& program, const Function& function,
                           ExpressionWriter& expressions) {
    if (function.body) return fmt::format("return {};\n", expressions.write(*function.body));
    return BlockWriter(program, function.block, expressions).function(function.type);
}

}  // namespace whowins::solve
