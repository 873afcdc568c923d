// The forms that are written as a recursion.
#include <fmt/core.h>

#include "base/text.hpp"
#include "tools/emit/forms/forms.hpp"

namespace whowins::tools::emit {
namespace {

// Masks of up to this many bits index an array, of at most 32 MB.
constexpr int kDenseBits = 25;
constexpr int kDenseScoreBits = 22;

// A C++ lambda can call itself only if it is given itself.
ExprPtr write_recursion(Writer& writer, Worth worth, FunctionRef<std::string()> open) {
    const std::string name = writer.names().take(function_name(worth));
    const std::string self = writer.is_cpp() ? writer.names().take("self") : name;
    const auto call = [&](const std::string& callee, const std::vector<ExprPtr>& position) {
        std::vector<std::string> args = position_texts(writer, position);
        if (writer.is_cpp()) args.insert(args.begin(), callee);
        return fmt::format("{}({})", callee, join(args, ", "));
    };
    writer.function(
        name, "auto& " + self, position_variables(writer.script()), returned_type(worth), [&] {
            write_valuation(
                writer, worth, [&](const std::vector<ExprPtr>& next) { return call(self, next); },
                open());
        });
    writer.blank();
    return writer.verbatim(call(name, start_position(writer.script())),
                           worth == Worth::Wins ? kBool : kInt);
}

}  // namespace

Solution write_mask_memo(Writer& writer, Worth worth, const Mask& mask, bool checks_size) {
    const Script& script = writer.script();
    const std::string set = script.name_of(*script.state(mask.slot));
    const std::string bits = writer.text(mask.size);
    const bool is_score = worth == Worth::Score;
    const std::string unknown = writer.is_cpp() ? writer.names().take("unknown") : "";
    const std::string dense = writer.is_cpp() ? writer.names().take("memo") : "";
    const std::string sparse = writer.is_cpp() ? writer.names().take("sparse") : "";
    if (writer.is_cpp()) {
        const std::string type = is_score ? "long long" : "signed char";
        if (checks_size) {
            writer.line(fmt::format(
                "if ({0} > {1}) give_up(\"over {1} numbers: emit again with --without subsets\")",
                bits, kMaxMaskBits));
        }
        writer.line(fmt::format("const {} {} = {}", type, unknown, is_score ? "LLONG_MIN" : "-2"));
        writer.line(fmt::format("vector<{0}> {1}({2} <= {3} ? 1 << {2} : 0, {4})", type, dense,
                                bits, is_score ? kDenseScoreBits : kDenseBits, unknown));
        writer.line(fmt::format("unordered_map<long long, {}> {}", type, sparse));
    } else {
        writer.line(fmt::format("sys.setrecursionlimit(sys.getrecursionlimit() + 2 * {})", bits));
    }
    writer.blank();
    writer.comment(
        fmt::format("Bit i of {} says whether it holds {}.", set,
                    writer.text(tidied(apply(Op::Add, writer.verbatim("i", kInt), mask.first)))));
    if (!writer.is_cpp()) writer.line("@lru_cache(maxsize=None)");
    const ExprPtr value = write_recursion(writer, worth, [&]() -> std::string {
        if (!writer.is_cpp()) return {};
        const std::string known = writer.names().take("known");
        writer.line(fmt::format(
            "auto& {0} = {1}.empty() ? {2}.try_emplace({3}, {4}).first->second : {1}[{3}]", known,
            dense, sparse, writer.text(script.state(mask.slot)), unknown));
        writer.line(fmt::format("if ({0} != {1}) return {0}", known, unknown));
        return known + " = ";
    });
    return {value, worth,
            fmt::format("{} Each move changes one more member of {}, and the whole position "
                        "follows from that set, so the memo has one entry for each subset.",
                        recurrence_of(worth, script), set),
            fmt::format("at most 2^{0} positions, each of whose moves is tried once. The recursion "
                        "is at most {0} deep.",
                        bits)};
}

Solution write_backtracking(Writer& writer, Worth worth) {
    if (!writer.is_cpp()) writer.line("sys.setrecursionlimit(10 ** 6)");
    writer.blank();
    return {write_recursion(writer, worth, [] { return std::string(); }), worth,
            recurrence_of(worth, writer.script()) +
                " Nothing is remembered, so it ends only if no position can come back.",
            "up to one call for each line of play, and a recursion as deep as the longest game."};
}

Solution write_memo(Writer& writer, Worth worth) {
    const std::string name = writer.names().take(function_name(worth));
    const std::string known = writer.is_cpp() ? writer.names().take("known") : "";
    writer.blank();
    writer.function(name, "auto& " + known, position_variables(writer.script()),
                    returned_type(worth), [&] {
                        write_valuation(writer, worth, [&](const std::vector<ExprPtr>& next) {
                            const std::vector<std::string> values = position_texts(writer, next);
                            return writer.either(known + "(" + join(values, ", ") + ")",
                                                 "(yield " + position_of(writer, values) + ")");
                        });
                    });
    writer.blank();
    const ExprPtr value = value_of_start(writer, [&] {
        return writer.verbatim(fmt::format("memoized({}, {})", declare_position(writer), name),
                               kInt);
    });
    return {value, worth,
            recurrence_of(worth, writer.script()) + " A memo keeps the value of each position.",
            "time for each move, and memory for each position, that play can come to. It keeps its "
            "own stack, so a game may be of any length."};
}

}  // namespace whowins::tools::emit
