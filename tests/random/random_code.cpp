#include "random/random_code.hpp"

#include <fmt/format.h>

#include <map>

#include "support/property.hpp"

namespace whowins::testing {
namespace {

using PatternsByType = std::map<char, std::vector<std::string>>;

// `$t` is an expression of type t. In a comprehension, `@t` is its variable, of type t, and `#t`
// an expression that may use it. `?` is a def of two cells. A pattern that starts with `!` often
// fails.
const PatternsByType& patterns() {
    static const PatternsByType kPatterns = {
        {'i',
         {"$i + $i",
          "$i - $i",
          "$i * $i",
          "$i % 3",
          "$i // 2",
          "-$i",
          "~$i",
          "$i & $i",
          "$i | $i",
          "($i) ^ ($i)",
          "$b + $b",
          "$i if $b else $i",
          "abs($i)",
          "min($i, $i)",
          "max($i, $i, $b)",
          "gcd($i, $i)",
          "gcd($l)",
          "diameter(neighbours(3, [(x_ % 4, y_ % 4) for x_, y_ in $q]))",
          "ord(($s + 'é')[0])",
          "int(str($i))",
          "len(set($s) | {'a'})",
          "max($l + [0], key=lambda x_: x_ % 3)",
          "is_tree($i % 4, $q) + 0",
          "!int(str($i) + str($i % 9))",
          "!ord($s)",
          "popcount($i)",
          "bit_length($i)",
          "len($l)",
          "len($s)",
          "len($S)",
          "len($g)",
          "sum($l)",
          "sum($S)",
          "xor($l)",
          "count($l, $i)",
          "count($s, $s)",
          "count($S, $i)",
          "count($g, $l)",
          "count($p, $S)",
          "max($l, default=$i)",
          "sum(#i for @i in $l if #b)",
          "sum(#i for @S in $p)",
          "xor(#i for @s in $s)",
          "len($i..$i)",
          "get($l, $i, $i)",
          "get($g, $P, $i)",
          "$t[0]",
          "$P[-1]",
          "$P[$b]",
          "sum($P)",
          "len($B)",
          "sum($B)",
          "count($B, $i)",
          "count($q, $P)",
          "sum(#i for @i, _ in $q)",
          "sum(#i for _, @i in enumerate($l))",
          "xor(#i for (_, @i), _ in zip($q, $s))",
          "sum(#i for @l in subsets($l[:4]))",
          "sum(#i for @S in subsets(set(list($S)[-4:]), $i))",
          "+$i",
          "sum($l, $i)",
          "sum($l[$i:$i])",
          "min($B, default=$i)",
          "get($l, $i, default=$i)",
          "len(range($i % 5))",
          "sum(#i for _, @i, _ in zip($s, $l, $S))",
          "($i + 0,)[0]",
          "$i % -3",
          "$i // -2",
          "($i % 4) ** 2",
          "$i << $b",
          "$i >> 1",
          "isqrt(abs($i))",
          "count([#b for @i in $l], true)",
          "!sum(#i for @i, _ in [$l[:2]] + $g[:0] if #b and @i != 9)",
          "!$i // $i",
          "!$i % $i",
          "!$i ** $i",
          "!$i << $i",
          "!$i >> $i",
          "!isqrt($i)",
          "!$l[$i]",
          "!min($S)",
          "!max(#i for @l in $g)",
          "!len(range($i, $i, $i))",
          "!count(range($i, $i, $i), $i)"}},
        {'b',
         {"$i < $i",
          "$i == $i",
          "$i >= $i != $i",
          "not $b",
          "$b and $b",
          "$b or $b",
          "$b ^ $b",
          "$i in $l",
          "$i not in $S",
          "$i in $i..$i",
          "$i in reversed($i..$i)",
          "$s in $s",
          "$s in $w",
          "$l in $g",
          "$S in $p",
          "$l == $l",
          "$l < $l",
          "$s <= $s",
          "$g > $g",
          "$w < $w",
          "$S == $S",
          "$S <= $S",
          "$S > $S",
          "$p != $p",
          "is_prime($i)",
          "$t == $t",
          "$P < $P",
          "$P in $q",
          "$T <= $T",
          "$B == $B",
          "$B <= $B",
          "$B > $l",
          "$i in $B",
          "$i in $P",
          "$i == $b",
          "$b & $b",
          "$b | $b",
          "$i <= $i < $i",
          "$B < $B",
          "$S >= $S",
          "$s != $s",
          "$i in ($i + 0, 2)",
          "[$b, $b][$b]",
          "any(#b for @i in $S)",
          "all(#b for @s in $w)",
          "any($l)",
          "all([#b for @i in $l])",
          "!$i in range($i, $i, $i)"}},
        {'s',
         {"$s + $s", "$s[$i:]", "$s[:$i]", "$s[::-1]", "reversed($s)", "$s * ($i % 3)",
          "$s if $b else $s", "str($i + 0)", "chr(97 + $i % 26)", "max($s, $s)", "$t[1]",
          "get($s, $i, $s)", "get($w, $i, $i, $s)", "!$s[$i]", "!$w[$i]", "!min($w)", "!max($s)",
          "!$s[$i:$i:$i]"}},
        {'S',
         {"{$i}",
          "{$i, $i}",
          "$S | $S",
          "$S - $S",
          "$S & $S",
          "$S ^ $S",
          "set($l)",
          "{$i % 70..$i % 70 - 50, $i}",
          "{#i for @i in $S if #b}",
          "$S if $b else $S",
          "$t[2]",
          "set($B)",
          "reachable($i, $S, ?)",
          "reachable($S, $S | $S, ?)",
          "reachable($l, indices($g[:3]), [$l] * 9)",
          "reachable($i, 0..1, [[true, $b], [$b, $b]])",
          "set()",
          "{#i for @i in $B}",
          "!reachable($S, $S, $p)",
          "!$p[$i]"}},
        {'l',
         {"[$i + 0]",
          "[$i + 0, $i]",
          "$l + $l",
          "$l[$i:$i]",
          "$l[$i:]",
          "$l[::2]",
          "sorted($l)",
          "sorted($S)",
          "reversed($l)",
          "list($S)",
          "sorted($l, reverse=$b)",
          "gaps($l)",
          "factors($i % 1000)",
          "accumulate($l)",
          "runs($s)",
          "sorted($l, key=abs, reverse=$b)",
          "distances($i % 4, neighbours(3, [(x_ % 4, y_ % 4) for x_, y_ in $q]))",
          "$l * ($i % 3)",
          "[$i % 4..$i % 6, $i]",
          "reversed($i % 4..$i % 6)",
          "min($l, $l)",
          "[#i + 0 for @i in $l if #b]",
          "[#i + 0 for @l in $g for _ in 0..1]",
          "[#i + 0 for @i in reversed($i % 4..$i % 6)]",
          "primes($i % 40)",
          "$t[3]",
          "list($B)",
          "list($P)",
          "list() + $l",
          "$P[:$i]",
          "range($i % 3, $i % 5)",
          "digits(abs($i))",
          "divisors($i % 30 + 1)",
          "!digits($i)",
          "!divisors(min($i, 1000000))",
          "!$g[$i]",
          "!max($g)",
          "!$l[$i::$i]",
          "!$l[:$i:$i]",
          "!range($i % 9, $i % 9, $i)",
          "![#i + 0 for @i in range($i % 9, $i % 9, $i)]"}},
        {'g',
         {"[$l]", "[$l, []]", "$g + $g", "[$l] * ($i % 3)", "$g[$i:]", "sorted($g)", "reversed($g)",
          "[#l for @i in $l]", "subsets($l[:3])", "subsets($l[:5], $i)", "zip(*$g)",
          "successors(2, [(x_ % 3, y_) for x_, y_ in $q])",
          "[list(@B) for @B in subsets(bag(list($B)[:5]))]"}},
        {'w',
         {"[$s, $s]", "list($s)", "sorted($s)", "sorted($w)", "$w + $w", "$w[:$i]",
          "[#s for @s in $s]", "subsets($s[:3], $i)", "[#s for @s, _ in $T]"}},
        {'p',
         {"[$S]", "[$S, $S]", "$p + $p", "$p[::-1]", "[#S for @i in $S]", "components($S, ?)",
          "components($S | {0..5}, ?)", "components(0..2, [$S, $S, $S])",
          "components({0..2, 64}, [$l, $l, $l] * 22)", "!components($S, $g)",
          "subsets(set($l[:3]))"}},
        {'B',
         {"bag($l)", "bag($S)", "bag([$i])", "$B + $B", "$B + $l", "$B - $B", "$B - $S", "$B & $B",
          "$B | $B", "$B ^ $B", "$l + $B", "$B & $S", "$B if $b else $B"}},
        {'P',
         {"($i + 0, $i + 0)", "max($P, $P)", "get($q, $i, $P)", "min($q, default=$P)",
          "!$T[$i][1]"}},
        {'q',
         {"[$P, $P]", "$q + $q", "sorted($q)", "enumerate($l)", "enumerate($S, $i)",
          "enumerate($l, start=$i)", "zip($l, $B)", "[#P for @i in $l]"}},
        {'t', {"($i + 0, $s, $S, $l)", "$t if $b else $t", "[$t, $t][$b]"}},
        {'T',
         {"[($s, $P)]", "zip($w, $q)", "zip($s, $q)", "sorted($T)", "$T + $T", "reversed($T)"}},
    };
    return kPatterns;
}

const PatternsByType& literals() {
    static const PatternsByType kLiterals = {
        {'i', {"0", "1", "2", "3", "-1", "-2", "5", "0x2", "0b11", "1_0", "1e1"}},
        {'b', {"true", "false", "True", "False"}},
        {'s', {"'a'", "''", "'ab'", "'b\\\"\\\\'", "\"é棋a\""}},
        {'S', {"{1}", "{}", "{0, 2, 3}", "{-1, 2, 63, 64, 100}"}},
        {'l', {"[1]", "[0][:0]", "[2, 0, 1]", "[3, -1, 3, 70]"}},
        {'g', {"[[1]]", "[[0, 1], [], [2]]"}},
        {'w', {"['a']", "['ab', '', 'b']"}},
        {'p', {"[{1}]", "[{}, {0, 64}]"}},
        {'B', {"bag()", "bag([2, 1, 2])", "bag([-1, 1, 1, 1, 70])"}},
        {'P', {"(0, 1)", "(2, -1)"}},
        {'q', {"[(1, 2)]", "[(3, 0), (0, 1), (0, 0)]"}},
        {'t', {"(1, 'a', {2}, [3])", "(-1, '', {64}, [0][:0])"}},
        {'T', {"[('a', (1, 2))]", "[('b', (0, 0)), ('a', (2, 1)), ('a', (1, 5))]"}},
    };
    return kLiterals;
}

// What may follow a variable of each type, to make a statement.
const PatternsByType& updates() {
    static const PatternsByType kUpdates = {
        {'i',
         {" += $i", " -= $i", " *= $i % 3", " //= 2", " %= 5", " **= $b", " <<= $b", " >>= 1",
          " &= $i", " |= $i", " ^= $i"}},
        {'b', {" &= $b", " |= $b", " ^= $b"}},
        {'s', {" *= $i % 3"}},
        {'S', {" |= $S", " &= $S", " -= $S", " ^= $S"}},
        {'l', {" *= $i % 3", " += [$b]"}},
        {'B', {" += $l", " -= $B", " = $l", " = $S", " |= $B"}},
    };
    return kUpdates;
}

}  // namespace

void RandomCode::declare(char type, const std::string& name, bool assignable) {
    variables_.push_back({type, name, assignable});
}

std::string RandomCode::def(bool with_block) {
    const std::string name = fresh_name();
    const char type = "ilbS"[pick(0, 3)];
    const std::vector<Variable> outer = variables_;
    for (Variable& variable : variables_) variable.assignable = false;
    declare('i', fresh_name(), true);
    declare('l', fresh_name(), true);
    const std::string head = fmt::format(
        "def {}({}, {})", name, variables_[variables_.size() - 2].name, variables_.back().name);
    const std::string body =
        with_block ? ":\n" + function_block(type) : " = " + expression(type, 2) + "\n";
    variables_ = outer;
    defs_.push_back({type, name, false});
    return head + body;
}

std::string RandomCode::function_block(char type) {
    returned_ = type;
    // An argument may come as a bool.
    std::string text = fmt::format("    {0} = {0} + 0\n", variables_[variables_.size() - 2].name);
    for (int count = pick(1, 3); count > 0; --count) text += statement(1);
    returned_ = 0;
    return text + fmt::format("    return {}\n", expression(type, 2));
}

std::string RandomCode::link() {
    const std::string name = fresh_name();
    const std::vector<Variable> outer = variables_;
    const std::vector<Variable> defs = defs_;
    if (one_in(2)) {
        variables_.clear();
        defs_.clear();
    }
    declare('i', "u");
    declare('i', "v");
    const std::string test = fmt::format("(u * {} + v) % {} == 1 {} {}", pick(-1, 3), pick(2, 7),
                                         pick_from({"and", "or"}), expression('b', 1));
    variables_ = outer;
    defs_ = defs;
    links_.push_back(name);
    if (one_in(4))
        return fmt::format("def {}(u) = {{v for v in u - 2..u + 2 if {}}}\n", name, test);
    return fmt::format("def {}(u, v) = {}\n", name, test);
}

std::string RandomCode::leaf(char type) {
    std::vector<std::string> names;
    for (const Variable& variable : variables_) {
        if (variable.type == type) names.push_back(variable.name);
    }
    if (!names.empty() && !one_in(3)) return pick_from(names);
    if (type == 'i' && wild_ && one_in(8)) {
        return pick_from({"63", "64", "3037000500", "4611686018427387904", "9223372036854775807",
                          "-9223372036854775808"});
    }
    return pick_from(literals().at(type));
}

std::string RandomCode::expression(char type, int depth) {
    if (depth == 0 || pick(0, 4) == 0) return "(" + leaf(type) + ")";
    std::string pattern = pick_from(patterns().at(type));
    if (pattern[0] == '!' && !wild_ && !one_in(10)) return "(" + leaf(type) + ")";
    if (links_.empty() && pattern.find('?') != std::string::npos) return "(" + leaf(type) + ")";
    for (const Variable& def : defs_) {
        if (def.type == type && one_in(5)) pattern = def.name + "($i, $l)";
    }
    return "(" + spell(pattern, depth - 1) + ")";
}

std::string RandomCode::spell(const std::string& pattern, int depth) {
    const std::string variable = fresh_name();
    std::string text;
    for (size_t at = pattern[0] == '!' ? 1 : 0; at < pattern.size(); ++at) {
        const char c = pattern[at];
        if (c == '#') declare(pattern[pattern.find('@') + 1], variable);
        if (c == '$' || c == '#') {
            text += expression(pattern[++at], depth);
        } else if (c == '?') {
            text += pick_from(links_);
        } else if (c == '@') {
            text += variable;
            ++at;
        } else {
            text += c == '_' && pattern[at - 1] == ' ' && pattern[at + 1] == ' '
                        ? fresh_name()
                        : std::string(1, c);
        }
        if (c == '#') forget_last();
    }
    return text;
}

std::string RandomCode::statements(int count, int indent) {
    const size_t outer = variables_.size();
    std::string text;
    for (int i = 0; i < count; ++i) text += statement(indent);
    variables_.resize(outer);
    return text;
}

std::string RandomCode::unpacking(int indent) {
    const std::string margin(static_cast<size_t>(4 * indent), ' ');
    const std::string a = fresh_name();
    const std::string b = fresh_name();
    if (indent < 3 && one_in(2)) {
        const std::string source =
            one_in(2) ? fmt::format("enumerate({})", leaf('l')) : expression('q', 1);
        declare('i', a);
        declare('i', b);
        const std::string body = statements(pick(1, 2), indent + 1);
        variables_.resize(variables_.size() - 2);
        return fmt::format("{}for {}, {} in {}:\n{}", margin, a, b, source, body);
    }
    if (one_in(4)) {
        const std::string value =
            spell(pick_from({"{$i % 3, 5}", "bag([$i + 0, 1])", "($l + [0, 1])[:2]", "$P"}), 1);
        const std::string list = fresh_name();
        declare('i', a, true);
        declare('i', b, true);
        const std::string other = expression('P', 1);
        declare('l', list, true);
        return fmt::format(
            "{0}let {1}, {2} = {3}\n{0}let {4} = []\n{0}{4} = [{1}]\n"
            "{0}({1}, {2}), {4}[0] = {5}, {2}\n",
            margin, a, b, value, list, other);
    }
    if (one_in(4)) {
        const std::string value = expression('s', 1);
        declare('s', a, true);
        return fmt::format("{}let {}, _ = ({} + 'ab')[:2]\n", margin, a, value);
    }
    if (one_in(2)) {
        const std::string value = expression('t', 1);
        declare('s', a, true);
        declare('l', b, true);
        return fmt::format("{}let _, {}, _, {} = {}\n", margin, a, b, value);
    }
    const std::string value = wild_ && one_in(3) ? expression('l', 1) + "[:2]" : expression('P', 1);
    declare('i', a, true);
    declare('i', b, true);
    return fmt::format("{}let {}, {} = {}\n", margin, a, b, value);
}

std::string RandomCode::branches(int indent) {
    const std::string margin(static_cast<size_t>(4 * indent), ' ');
    std::string text;
    for (const std::string head : {"if $b:\n", "elif $b:\n", "else:\n"}) {
        if (!text.empty() && one_in(2)) continue;
        text += margin + spell(head, 2);
        text += statements(pick(1, 2), indent + 1);
    }
    return text;
}

std::string RandomCode::statement(int indent) {
    if (one_in(8)) return unpacking(indent);
    const std::string margin(static_cast<size_t>(4 * indent), ' ');
    std::vector<Variable> targets;
    for (const Variable& variable : variables_) {
        if (variable.assignable) targets.push_back(variable);
    }
    const auto [type, name, assignable] = targets[pick(0, static_cast<int>(targets.size()) - 1)];
    const std::map<char, char> elements = {{'l', 'i'}, {'g', 'l'}, {'w', 's'},
                                           {'p', 'S'}, {'s', 's'}, {'q', 'P'}};
    const auto index = [&, &name = name] {
        return wild_ && one_in(6) ? expression('i', 1)
                                  : fmt::format("{} % len({})", expression('i', 1), name);
    };
    if (returned_ != 0 && one_in(4))
        return fmt::format("{}return {} if {}\n", margin, expression(returned_, 1),
                           expression('b', 1));
    if (returned_ == 0 && !acts_.empty() && one_in(4))
        return margin + spell(pick_from(acts_), 1) + "\n";
    if (updates().contains(type) && one_in(4))
        return margin + name + spell(pick_from(updates().at(type)), 1) + "\n";
    if (elements.contains(type) && one_in(6)) {
        const auto bound = [&] { return one_in(4) ? "" : expression('i', 1); };
        const std::string slice =
            fmt::format("{}[{}:{}{}]", name, bound(), bound(), one_in(4) ? ":-2" : "");
        return fmt::format("{}{} = {}\n", margin, slice,
                           slice.ends_with(":-2]") && !one_in(4) ? "reversed(" + slice + ")"
                                                                 : expression(type, 1));
    }
    const int kind = pick(0, indent < 3 ? 7 : 5);
    if (kind == 1) {
        const std::string local = fresh_name();
        const std::string value = expression(type, pick(0, 1));
        declare(type, local, true);
        return fmt::format("{}let {} = {}\n", margin, local, value);
    }
    if (kind >= 2 && kind <= 5 && elements.contains(type)) {
        const std::string guard = fmt::format("{}if len({}) > 0: ", margin, name);
        if (kind == 2)
            return fmt::format("{0}{1}[{2}], {1}[{3}] = {1}[{3}], {1}[{2}]\n", guard, name, index(),
                               index());
        if (type == 'g' && kind == 3)
            return fmt::format("{0}if len({1}) > 0 and len({1}[0]) > 0: {1}[0][-1] += {2}\n",
                               margin, name, expression('i', 1));
        const std::string value = type == 's' && !(wild_ && one_in(4))
                                      ? "'ab'[" + expression('b', 1) + "]"
                                      : expression(elements.at(type), 1);
        return fmt::format("{}{}[{}] = {}\n", guard, name, index(), value);
    }
    if (kind == 0 && elements.contains(type) && one_in(2)) {
        return fmt::format("{}{} += {}\n", margin, name, expression(type, 1));
    }
    if (kind == 6) return branches(indent);
    if (kind == 7) {
        const std::string variable = fresh_name();
        const std::string source = elements.contains(type) ? name : expression('l', 1);
        declare(elements.contains(type) ? elements.at(type) : 'i', variable);
        const std::string body = statements(pick(1, 2), indent + 1);
        forget_last();
        return fmt::format("{}for {} in {}[:3]:\n{}", margin, variable, source, body);
    }
    return fmt::format("{}{} = {}\n", margin, name, expression(type, 2));
}

}  // namespace whowins::testing
