#include "solve/native/generate.hpp"

#include <fmt/format.h>

#include <cassert>
#include <sstream>

#include "base/embedded.hpp"
#include "rules/lang/reads.hpp"
#include "solve/native/block_writer.hpp"

namespace whowins::solve {

namespace {

const std::string& prelude() {
    static const std::string kText = [] {
        std::string text;
        for (const EmbeddedFile& header : runtime_headers()) {
            std::istringstream lines{std::string(header.text)};
            for (std::string line; std::getline(lines, line);) {
                if (!line.starts_with("#include") && line != "#pragma once") text += line + '\n';
            }
        }
        return text;
    }();
    return kText;
}

class Generator {
public:
    Generator(const Program& program, Entry entry)
        : program_(program), entry_(entry), expressions_(program), reads_(reads_in_play(program)) {}

    Generated run() {
        const bool expands = entry_.kind == Entry::Kind::Expand;
        // The members come last, since the code says which imports it needs.
        const std::string code = functions() + ending() + moves() + (expands ? codec() : placing());
        const std::string text = fmt::format(
            "{}\nnamespace whowins::rt {{\nnamespace {{\nstruct Rules : Runtime {{\nusing "
            "Runtime::Runtime;\n"
            "#define r (*this)\n{}{}{}#undef r\n}};\n}}\n"
            "extern \"C\" __attribute__((visibility(\"default\"))) {}\n}}\n",
            prelude(), state(), members(), code, expands ? expand_entry() : sweep_entry());
        return {text, expressions_.imports()};
    }

private:
    std::string state() const {
        std::string text = "struct State {\n";
        for (size_t slot = 0; slot < program_.state.size(); ++slot) {
            text += fmt::format("{} s{};\n", value_type(program_.state[slot]), slot);
        }
        return text +
               (program_.partizan ? "i64 turn;\n};\n" : "static constexpr i64 turn = 0;\n};\n");
    }

    std::string members() const {
        std::string text;
        for (const int slot : reads_.constants) {
            text +=
                fmt::format("const {0} c{1} = *static_cast<const {0}*>(host().constant({1}));\n",
                            value_type(program_.constants[slot]), slot);
        }
        const Imports& imports = expressions_.imports();
        for (size_t i = 0; i < imports.literals.size(); ++i) {
            text += fmt::format("const void* const l{0} = host().literal({0}).data;\n", i);
        }
        for (const ExprPtr& once : imports.onces) {
            if (!once) continue;
            text += fmt::format(
                "const void* o{1} = nullptr;\nWHOWINS_INLINE {0} once{1}() {{\n"
                "if (o{1} == nullptr) o{1} = host().once({1});\nreturn *static_cast<const "
                "{0}*>(o{1});\n}}\n",
                value_type(once->type), once->slot);
        }
        return text;
    }

    std::string functions() {
        std::string text;
        for (const int slot : reads_.functions) {
            const Function& function = program_.functions[slot];
            text += fmt::format("{} f{}(const State& s", value_type(function.type), slot);
            for (const ExprPtr& argument : function.arguments) {
                text += fmt::format(", {} v{}", value_type(argument->type), argument->slot);
            }
            // Defs that call defs can run long without any loop.
            bool calls = false;
            each_expression_of(function, [&](const Expr& whole) {
                calls =
                    calls || contains(whole, [](const Expr& expr) { return expr.op == Op::Call; });
            });
            text += fmt::format(") {{\n{}{}}}\n", calls ? "r.spend();\n" : "",
                                write_function(program_, function, expressions_));
        }
        return text;
    }

    std::string ending() {
        std::string text = "WHOWINS_INLINE Result ending(const State& s) {\n";
        for (const Ending& ending : program_.endings) {
            text +=
                fmt::format("if ({}) return Result({});\n", expressions_.write(*ending.condition),
                            static_cast<int>(ending.result));
        }
        return text + "return Result::Continue;\n}\n";
    }

    std::string moves() {
        std::string text =
            "template <class Visit>\nWHOWINS_INLINE bool moves(const State& s, const Visit& visit) "
            "{\n";
        for (const Move& move : program_.moves) text += write_move(program_, move, expressions_);
        return text + "return true;\n}\n";
    }

    std::string codec() const {
        std::string read = program_.partizan ? "s.turn = decode<i64>(r, in);\n" : "";
        std::string write = program_.partizan ? "encode<i64>(r, out, s.turn);\n" : "";
        for (size_t slot = 0; slot < program_.state.size(); ++slot) {
            const std::string tag = type_tag(program_.state[slot]);
            read += fmt::format("s.s{} = decode<{}>(r, in);\n", slot, tag);
            write += fmt::format("encode<{}>(r, out, s.s{});\n", tag, slot);
        }
        return fmt::format(
            "State read(const char* in) {{\nState s;\n{}return s;\n}}\n"
            "void write(char*& out, const State& s) {{\n{}}}\n",
            read, write);
    }

    std::string placing() const {
        const size_t numbers = program_.state.size();
        return fmt::format(
            "static constexpr u64 kNumbers = {};\n"
            "static constexpr u64 kTurns = {};\n"
            "static State place(i64 first, i64 second, i64 turn) {{ return {{first{}{}}}; }}\n"
            "static i64 first_of(const State& s) {{ return s.s0; }}\n"
            "static i64 second_of(const State& s) {{ return s.s{}; }}\n"
            "static i64 turn_of(const State& s) {{ return s.turn; }}\n"
            "bool is_stuck(const State& s) {{ return moves(s, [](const Step<State>&) {{ return "
            "false; }}); }}\n",
            numbers, program_.partizan ? 2 : 1, numbers == 2 ? ", second" : "",
            program_.partizan ? ", turn" : "", numbers - 1);
    }

    static std::string expand_entry() {
        return "Result whowins_entry(Host& host, Arena arena, Bytes position, StepVisitor& "
               "visitor) {\n"
               "return expand<Rules>(host, arena, position, visitor);\n}";
    }

    std::string sweep_entry() const {
        return fmt::format(
            "void whowins_entry(Host& host, Arena arena, Sweep& job) {{\nRules rules(host, "
            "arena);\n"
            "Sweeper<Goal({}), {}, Rules>(rules, job).run();\n}}",
            static_cast<int>(entry_.goal), entry_.sign);
    }

    const Program& program_;
    Entry entry_;
    ExpressionWriter expressions_;
    Reads reads_;
};

}  // namespace

Generated generate(const Program& program, Entry entry) {
    assert(entry.kind == Entry::Kind::Expand || program.state.size() <= 2);
    return Generator(program, entry).run();
}

}  // namespace whowins::solve
