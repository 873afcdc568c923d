// A number is a set of places for each digit above 0: those where it has at least that digit. The
// automaton for addition is ours, so the file also claims that it obeys the recursion which defines
// addition from the order of the numbers.
#include "laws/digits/mona.hpp"

#include <fmt/format.h>

#include <bit>

#include "base/text.hpp"

namespace whowins::laws {
namespace {

class MonaWriter {
public:
    explicit MonaWriter(const Automata& automata)
        : automata_(automata), top_(automata.numeration().radix() - 1) {}

    // The sets of these numbers, with commas.
    std::string sets(const std::vector<std::string>& numbers, const char* lead = "") const {
        std::vector<std::string> all;
        for (const std::string& number : numbers) {
            for (int digit = 1; digit <= top_; ++digit)
                all.push_back(fmt::format("{}{}_{}", lead, number, digit));
        }
        return join(all, ", ");
    }

    static std::vector<std::string> names(const std::vector<int>& slots) {
        std::vector<std::string> all;
        all.reserve(slots.size());
        for (const int slot : slots) all.push_back(fmt::format("v{}", slot));
        return all;
    }

    std::string call(const std::string& predicate, const std::vector<std::string>& numbers) const {
        return fmt::format("{}({})", predicate, sets(numbers));
    }

    std::string some(const std::vector<std::string>& numbers, const std::string& body) const {
        std::string text = fmt::format("(ex2 {}: ", sets(numbers));
        for (const std::string& number : numbers) text += call("number", {number}) + " & ";
        return text + body + ")";
    }

    std::string arithmetic() const {
        std::string valid = automata_.numeration().b == 0
                                ? "true"
                                : fmt::format("(all1 p: p + 1 in x_{} => p notin x_{})", top_,
                                              automata_.numeration().b);
        std::vector<std::string> same;
        std::vector<std::string> lower;
        for (int digit = 1; digit <= top_; ++digit) {
            if (digit > 1) valid += fmt::format(" & x_{} sub x_{}", digit, digit - 1);
            same.push_back(fmt::format("(q in x_{0} <=> q in y_{0})", digit));
            lower.push_back(fmt::format("p in y_{0} & p notin x_{0}", digit));
        }
        return define("number", {"x"}, valid) +
               define("less", {"x", "y"},
                      fmt::format("ex1 p: ({}) & all1 q: q > p => {}", join(lower, " | "),
                                  join(same, " & "))) +
               define("equal", {"x", "y"}, "all1 q: " + join(same, " & ")) +
               define(
                   "follows", {"x", "y"},
                   call("less", {"x", "y"}) + " & ~" +
                       some({"z"}, call("less", {"x", "z"}) + " & " + call("less", {"z", "y"}))) +
               automaton("plus", automata_.linear({{0, 1}, {1, 1}, {2, -1}}, 0, true));
    }

    std::string addition_is_right() const {
        const std::string at_zero = some(
            {"x", "y", "z"}, fmt::format("y_1 = empty & ~({} <=> {})",
                                         call("plus", {"x", "y", "z"}), call("equal", {"x", "z"})));
        const std::string before = some({"w"}, call("follows", {"w", "z"}) + " & " +
                                                   some({"u"}, call("follows", {"u", "y"}) + " & " +
                                                                   call("plus", {"x", "u", "w"})));
        return fmt::format(
            "~{};\n~{};\n", at_zero,
            some({"x", "y", "z"}, fmt::format("y_1 ~= empty & ~({} <=> {})",
                                              call("plus", {"x", "y", "z"}), before)));
    }

    // The sets s hold the bits of the state at each place, once the higher digits are read.
    std::string automaton(const std::string& name, const Dfa& set) const {
        const std::vector<std::string> numbers = names(set.tracks);
        const int bits = std::max(1, static_cast<int>(std::bit_width(set.labels.size() - 1)));
        const int dead = set.dead();
        const auto is_in = [&](int state, const char* place) {
            std::vector<std::string> tests(bits);
            for (int bit = 0; bit < bits; ++bit)
                tests[bit] =
                    fmt::format("{} {} s{}", place, (state >> bit & 1) != 0 ? "in" : "notin", bit);
            return join(tests, " & ");
        };
        std::string steps = "false";
        std::string ends = "false";
        for (int state = 0; state < std::ssize(set.labels); ++state) {
            if (set.labels[state] != 0) ends += " | " + is_in(state, "0");
            if (state == dead) continue;
            steps += fmt::format("\n  | {} & (false", is_in(state, "q"));
            for (int letter = 0; letter < set.letters(); ++letter) {
                if (set.step(state, letter) != dead)
                    steps += fmt::format("\n    | {} & {}", reads(numbers, letter),
                                         is_in(set.step(state, letter), "p"));
            }
            steps += ")";
        }
        std::vector<std::string> states(bits);
        for (int bit = 0; bit < bits; ++bit) states[bit] = fmt::format("s{}", bit);
        return define(
            name, numbers,
            fmt::format(
                "ex2 {}: ({}) & (ex1 n: all1 p: p >= n => {}) & all1 p: ex1 q: q = p + 1 & ({})",
                join(states, ", "), ends, is_in(0, "p"), steps));
    }

    std::string text_of(const Sentence& sentence) {
        using Kind = Sentence::Kind;
        std::vector<std::string> args;
        args.reserve(sentence.args.size());
        for (const SentencePtr& arg : sentence.args) args.push_back(text_of(*arg));
        const std::vector<std::string> own = names(sentence.slots);
        switch (sentence.kind) {
            case Kind::Zero:
            case Kind::AtMostZero: return comparison(sentence);
            case Kind::Bits:
                return fmt::format("(all1 p: p in {}_1 <=> {}(p in {}_1 {} p in {}_1))", own[2],
                                   sentence.op == Op::BitXor ? "~" : "", own[0],
                                   sentence.op == Op::BitXor   ? "<=>"
                                   : sentence.op == Op::BitAnd ? "&"
                                                               : "|",
                                   own[1]);
            case Kind::Level: return call(fmt::format("level{}", sentence.number), own);
            case Kind::Not: return "~" + args[0];
            case Kind::And: return args.empty() ? "true" : "(" + join(args, " & ") + ")";
            case Kind::Or: return args.empty() ? "false" : "(" + join(args, "\n  | ") + ")";
            case Kind::Differ: return "~(" + join(args, " <=>\n  ") + ")";
            case Kind::Some: break;
        }
        for (const std::string& number : own) args[0] = some({number}, args[0]);
        return args[0];
    }

private:
    std::string define(const std::string& name, const std::vector<std::string>& numbers,
                       const std::string& body) const {
        return fmt::format("pred {}({}) = {};\n", name, sets(numbers, "var2 "), body);
    }

    // That the numbers have the digits of this letter at the place p.
    std::string reads(const std::vector<std::string>& numbers, int letter) const {
        const std::vector<int> digits = automata_.digits_in(letter, numbers.size());
        std::vector<std::string> tests;
        for (size_t i = 0; i < numbers.size(); ++i) {
            for (int digit = 1; digit <= top_; ++digit)
                tests.push_back(fmt::format("p {} {}_{}", digits[i] >= digit ? "in" : "notin",
                                            numbers[i], digit));
        }
        return join(tests, " & ");
    }

    std::string is_constant(const std::string& name, i64 number) const {
        const std::vector<int> digits =
            automata_.numeration().digits(number, automata_.numeration().weights().size());
        std::vector<std::string> tests;
        for (int digit = 1; digit <= top_; ++digit) {
            std::vector<std::string> places;
            for (size_t place = 0; place < digits.size(); ++place) {
                if (digits[digits.size() - 1 - place] >= digit)
                    places.push_back(std::to_string(place));
            }
            tests.push_back(fmt::format("{}_{} = {}", name, digit,
                                        places.empty() ? "empty" : "{" + join(places, ",") + "}"));
        }
        return join(tests, " & ");
    }

    // Each side is added up in new variables, by doubling.
    std::string comparison(const Sentence& sentence) {
        std::vector<std::pair<std::string, std::string>> made;  // A variable, and what it is.
        const auto fresh = [&] { return fmt::format("t{}", ++temporaries_); };
        const auto add = [&](const std::string& a, const std::string& b) {
            if (a.empty()) return b;
            std::string sum = fresh();
            made.emplace_back(sum, call("plus", {a, b, sum}));
            return sum;
        };
        std::array<std::string, 2> sides;
        for (const auto& [slot, factor] : sentence.factors) {
            std::string& side = sides.at(factor > 0 ? 0 : 1);
            std::string power = names({slot})[0];
            for (i64 left = std::abs(factor); left > 0; left /= 2) {
                if (left % 2 == 1) side = add(side, power);
                if (left > 1) power = add(power, power);
            }
        }
        for (size_t i = 0; i < 2; ++i) {
            const i64 number = std::max<i64>(i == 0 ? sentence.number : -sentence.number, 0);
            if (number == 0 && !sides.at(i).empty()) continue;
            const std::string name = fresh();
            made.emplace_back(name, is_constant(name, number));
            sides.at(i) = add(sides.at(i), name);
        }
        std::string text = sentence.kind == Sentence::Kind::Zero
                               ? call("equal", {sides[0], sides[1]})
                               : "~" + call("less", {sides[1], sides[0]});
        for (auto one = made.rbegin(); one != made.rend(); ++one)
            text = some({one->first}, fmt::format("{} & {}", one->second, text));
        return text;
    }

    const Automata& automata_;
    int top_;
    int temporaries_ = 0;
};

}  // namespace

std::string mona_file(const TermStore& terms, const std::vector<int>& slots,
                      const std::vector<Denied>& claims, const Decider& decider) {
    MonaWriter writer(decider.automata());
    std::string text = fmt::format(
        "# To show: the claims at the end. MONA should answer \"Formula is valid\".\n"
        "# Numbers are in {}. The set x_d has the places where x has a digit of at least d.\n",
        decider.automata().numeration().name);
    for (const int slot : slots) text += fmt::format("# v{} is {}.\n", slot, terms.name(slot));
    text += "ws1s;\n\n" + writer.arithmetic();
    for (size_t level = 0; level < decider.levels.size(); ++level)
        text += "\n" + writer.automaton(fmt::format("level{}", level), decider.levels[level]);
    text += "\n# The predicate plus is addition: x + 0 = x, and x + (y + 1) = (x + y) + 1.\n" +
            writer.addition_is_right();
    for (const auto& [statement, exceptions] : claims)
        text += fmt::format("\n# It holds that {}.\n~{};\n", statement,
                            writer.some(MonaWriter::names(slots), writer.text_of(*exceptions)));
    return text;
}

}  // namespace whowins::laws
