#include "rules/lang/prelude.hpp"

#include "rules/lang/expression_checker.hpp"
#include "rules/lang/parser.hpp"

namespace whowins::rules {
namespace {

constexpr std::u32string_view kPreludeText =
    UR"rules(
def neighbours(n, edges):
    let adjacent = [[0][:0]] * (n + 1)
    for edge in edges:
        adjacent[edge[0]] += [edge[1]]
        adjacent[edge[1]] += [edge[0]]
    return adjacent

def successors(n, edges):
    let adjacent = [[0][:0]] * (n + 1)
    for edge in edges:
        adjacent[edge[0]] += [edge[1]]
    return adjacent

def distances(start, adjacent):
    let distance = [-1] * len(adjacent)
    let order = [start]
    distance[start] = 0
    for i in indices(adjacent):
        if i < len(order):
            for v in adjacent[order[i]]:
                if distance[v] < 0:
                    distance[v] = distance[order[i]] + 1
                    order += [v]
    return distance

def is_tree(n, edges, first) = (
    n >= 1 and len(edges) == n - 1
    and all(first <= edge[0] < n + first and first <= edge[1] < n + first for edge in edges)
    and len(reachable(first, {first..n + first - 1}, neighbours(n + first, edges))) == n)

def diameter(adjacent):
    let far = min((v for v in indices(adjacent) if len(adjacent[v]) > 0), default=0)
    let distance = distances(far, adjacent)
    for v in indices(adjacent):
        if distance[v] > distance[far]:
            far = v
    return max(distances(far, adjacent))

def gaps(numbers) = [numbers[i + 1] - numbers[i] for i in 0..len(numbers) - 2]

def accumulate(numbers):
    let sums = [0] * len(numbers)
    for i in indices(numbers):
        sums[i] = numbers[i] + (sums[i - 1] if i > 0 else 0)
    return sums

def runs(items):
    let lengths = [0][:0]
    for i in indices(items):
        if i > 0 and items[i] == items[i - 1]:
            lengths[-1] += 1
        else:
            lengths += [1]
    return lengths

def factors(n):
    let found = [0][:0]
    let rest = n
    for divisor in 2..isqrt(max(n, 0)):
        if rest % divisor == 0:
            for _ in 1..bit_length(rest):
                if rest % divisor == 0:
                    found += [divisor]
                    rest //= divisor
        if divisor > rest // divisor:
            return found + [rest] if rest > 1 else found
    return found + [rest] if rest > 1 else found

def run_automaton(numbers, weights, radix, steps, values):
    let rest = numbers
    let at = 0
    for weight in weights:
        let letter = 0
        for i in indices(rest):
            letter = letter * radix + rest[i] // weight
            rest[i] %= weight
        at = steps[at * (len(steps) // len(values)) + letter]
    return values[at]

def gcd_of_all(numbers):
    let common = 0
    for number in numbers:
        common = gcd(common, number)
    return common

def sorted_by(items, keys, falls):
    let step = -1 if falls else 1
    let order = sorted((keys[i], step * i) for i in indices(keys))
    return [items[step * pair[1]] for pair in (reversed(order) if falls else order)]

def min_by(items, keys) = items[min((keys[i], i) for i in indices(keys))[1]]
def max_by(items, keys) = items[-max((keys[i], -i) for i in indices(keys))[1]]
)rules";

const std::vector<syntax::Declaration>& prelude_defs() {
    static const std::vector<syntax::Declaration> defs = [] {
        std::vector<Token> tokens = read_tokens(prelude_source());
        for (Token& token : tokens)
            token.span = {token.span.begin + kPreludeBegin, token.span.end + kPreludeBegin};
        return parse_rules(prelude_source(), std::move(tokens));
    }();
    return defs;
}

}  // namespace

const Source& prelude_source() {
    static const Source source("the built-in functions", std::u32string(kPreludeText));
    return source;
}

// The prelude has a scope of its own, so the rules hide none of its names.
struct ExpressionChecker::Prelude {
    explicit Prelude(Program& program)
        : scope(*program.source, prelude_defs()), checker(program, scope) {
        for (const syntax::Declaration& def : prelude_defs())
            scope.declare({Symbol::Kind::Def, def.name, def.span, nullptr, &def});
    }

    Scope scope;
    ExpressionChecker checker;
};

ExprPtr prelude_call(Program& program, const std::string& name, std::vector<ExprPtr> args) {
    ExpressionChecker::Prelude prelude(program);
    const syntax::Declaration& def = *prelude.scope.find(name)->def;
    return prelude.checker.call(def, std::move(args), def.span);
}

// A def of one expression is written out in place, where the analyses of `require` can read it.
ExprPtr ExpressionChecker::call_prelude(const std::string& name, std::vector<ExprPtr> args,
                                        Span at) {
    if (!prelude_) prelude_ = std::make_shared<Prelude>(program_);
    ExprPtr made = prelude_->checker.call(*prelude_->scope.find(name)->def, std::move(args), at);
    const Function& function = program_.functions[made->slot];
    if (!function.body || !std::ranges::all_of(made->args, is_cheap)) return made;
    return transform(function.body, [&](const ExprPtr& node) -> ExprPtr {
        for (size_t i = 0; i < made->args.size(); ++i) {
            if (same(*node, *function.arguments[i])) return made->args[i];
        }
        return nullptr;
    });
}

}  // namespace whowins::rules
