// The forms that are written as a recursion.
#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/emit/forms/forms.hpp"

namespace whowins::tools::emit {
namespace {

// Masks of up to this many bits index an array, of at most 128 MB.
constexpr int kDenseBits = 25;
constexpr int kDenseScoreBits = 24;

// A C++ lambda can call itself only if it is given itself.
std::function<ExprPtr(const Next&)> write_recursion(Writer& writer, Worth worth,
                                                    FunctionRef<std::string()> open) {
    const std::string name = writer.names().take(function_name(worth));
    const std::string self = writer.is_cpp() ? writer.names().take("self") : name;
    const auto call = [&writer](const std::string& callee, const Next& position) {
        std::vector<std::string> args = position_texts(writer, position);
        if (writer.is_cpp()) args.insert(args.begin(), callee);
        return fmt::format("{}({})", callee, join(args, ", "));
    };
    writer.function(name, "auto& " + self, writer.script().variables(), returned_type(worth), [&] {
        Valuation how = valuation_for(writer, worth);
        how.keeps = open();
        count_position(writer);
        write_valuation(writer, how, [&](const Next& next) { return call(self, next); });
    });
    writer.blank();
    return [=, &writer](const Next& position) {
        return writer.verbatim(call(name, position), worth == Worth::Wins ? kBool : kInt);
    };
}

}  // namespace

Valuation valuation_for(Writer& writer, Worth worth) {
    Valuation how{worth};
    how.may_overflow = may_scores_overflow(writer.script(), false);
    if (worth != Worth::Form) return how;
    how.shared = writer.names().take("forms");
    writer.line(writer.either("Forms " + how.shared, how.shared + " = Forms()"));
    if (!writer.is_cpp()) writer.line("sys.setrecursionlimit(10 ** 5)");
    return how;
}

Solution with_winner(Writer& writer, Solution solution, const Valuation& how) {
    if (solution.worth != Worth::Form) return solution;
    solution.worth = Worth::Wins;
    solution.value_of = [&writer, forms = how.shared,
                         form_of = solution.value_of](const Next& position) {
        return writer.verbatim(fmt::format("{}.wins({}, {})", forms, writer.text(form_of(position)),
                                           writer.script().turn),
                               kBool);
    };
    return solution;
}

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
        if (writer.variant().tags.contains("hosted"))
            writer.line(fmt::format("host.need_room(sizeof({0}) * ({1} <= {2} ? 1 << {1} : 0))",
                                    type, bits, is_score ? kDenseScoreBits : kDenseBits));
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
    const auto value = write_recursion(writer, worth, [&]() -> std::string {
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

Solution write_picks(Writer& writer, const Mask& mask) {
    Script& script = writer.script();
    const auto& [points, number, left] = mask.picks.value();
    const ExprPtr last = tidied(shifted(apply(Op::Add, mask.first, mask.size), -1));
    const ExprPtr all =
        fold_over(Op::Collect, left, range_of(make_int(1), mask.size),
                  fold_over(Op::Collect, number, range_of(mask.first, last), points));
    const std::string leads = writer.names().take("leads");
    const ExprPtr table = script.new_local(kIntList.list_of(), "points");
    writer.declare(table, all);
    writer.line(fmt::format("const Picks {}({}{})", leads, writer.text(table),
                            writer.variant().tags.contains("hosted") ? ", host" : ""));
    const auto value_of = [&writer, leads, mask](const Next& position) {
        const ExprPtr all_bits = shifted(apply(Op::ShiftLeft, make_int(1), mask.size), -1);
        const ExprPtr& bits = position[mask.slot];
        return writer.verbatim(
            fmt::format("{}[{}]", leads,
                        writer.text(mask.shrinks ? bits : apply(Op::BitXor, all_bits, bits))),
            kInt);
    };
    return {value_of, Worth::Score,
            recurrence_of(Worth::Score, script) +
                " The points of a move follow from its item and from how many are left, so they "
                "are worked "
                "out once, and a table has the lead for each set of items.",
            fmt::format("2^{0} cells, and {0} steps for every sixteen of them.",
                        writer.text(mask.size))};
}

Solution write_memo(Writer& writer, Worth worth) {
    const Valuation how = valuation_for(writer, worth);
    const std::string name = writer.names().take(function_name(worth));
    const std::string known = writer.is_cpp() ? writer.names().take("known") : "";
    declare_position(writer, writer.script().variables());
    writer.blank();
    writer.function(name, "auto& " + known, writer.script().variables(), returned_type(worth), [&] {
        bool has_yield = false;
        count_position(writer);
        write_valuation(writer, how, [&](const Next& next) {
            const std::vector<std::string> values = position_texts(writer, next);
            has_yield = true;
            return writer.either(known + "(" + join(values, ", ") + ")",
                                 "(yield " + position_of(writer, values) + ")");
        });
        if (!has_yield && !writer.is_cpp()) writer.line("yield");
    });
    writer.blank();
    const std::string memo = writer.names().take("memo");
    writer.line(fmt::format(
        fmt::runtime(writer.either("Memo<decltype({1})> {0}{{{1}}}", "{0} = Memo({1})")), memo,
        name));
    const auto value_of = [=, &writer](const Next& position) {
        return writer.verbatim(
            fmt::format("{}.of({})", memo, position_of(writer, position_texts(writer, position))),
            worth == Worth::Wins ? kBool : kInt);
    };
    return with_winner(
        writer,
        {value_of, worth,
         recurrence_of(worth, writer.script()) + " A memo keeps the value of each position.",
         "time for each move, and memory for each position, that the search comes to."},
        how);
}

}  // namespace whowins::tools::emit
