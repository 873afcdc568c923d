// The ways to move are put in order. Each but the last gets a condition, which has to hold where
// only it is best among those that are left, and to fail where it is not best.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/moves/normal_form.hpp"
#include "analysis/unproved.hpp"
#include "base/text.hpp"
#include "laws/guess/guesser.hpp"
#include "laws/guess/worded.hpp"
#include "rules/lang/formula_text.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kMostWays = 6;
constexpr i64 kHugeStart = 900'000'000'000'000;
constexpr u64 kWorkForPlay = 100'000;

struct WayToMove {
    std::string name;
    ExprPtr legal;
    ExprPtr score;
    bool again;
    std::vector<ExprPtr> state;
    ExprPtr when = truth(true);
};

void add_ways(const Program& rules, MoveForm move, const std::string& name,
              std::vector<WayToMove>& ways) {
    if (move.choices.empty()) {
        for (const Path& path : move.paths)
            ways.push_back({name, joined(Op::And, path.conditions),
                            path.score ? path.score : make_int(0), path.again, path.parts.at(0)});
        return;
    }
    const Choice choice = move.choices.front();
    move.choices.erase(move.choices.begin());
    std::vector<ExprPtr> items =
        items_of(*choice.source, kMostWays).value_or(std::vector<ExprPtr>());
    const auto end = [&](size_t side) {
        return choice.source->op == Op::Range ? plain_number(choice.source->arg(side))
                                              : std::nullopt;
    };
    if (const std::optional<i64> first = end(0), last = end(1);
        first && last && i128{*last} - *first < kMostWays) {
        for (i64 number = *first; number <= *last; ++number) items.push_back(make_int(number));
    }
    if (items.empty()) throw Unproved{"a move has many choices"};
    for (const ExprPtr& item : items) {
        add_ways(rules,
                 transform(move,
                           [&](const ExprPtr& node) {
                               return same(*node, *choice.variable) ? item : nullptr;
                           }),
                 fmt::format("{}({})", name, formula_text(rules, *item)), ways);
    }
}

class PolicyGuess {
public:
    PolicyGuess(Evidence& evidence, Meter& meter)
        : evidence_(evidence), family_(evidence.family()), meter_(meter), rules_(family_.rules()) {
        rules_.locals += kSpareLocals;
    }

    std::optional<WordedLaw> run(std::vector<WayToMove> ways) {
        ways_ = std::move(ways);
        for (size_t way = 0; way + 1 < ways_.size(); ++way) {
            const Target target{
                [&, way](const Sample& sample) { return should_take(way, sample); }};
            ways_[way].when =
                Guesser(evidence_, Reach::Play, meter_, target).guess(Evidence::kLevels);
            if (!ways_[way].when) return {};
        }
        WordedLaw law{playout(), words()};
        if (!is_short(law.formula) ||
            !disagreements(evidence_, law.formula, Reach::Starts, meter_).empty())
            return {};
        return law;
    }

private:
    std::optional<i64> should_take(size_t way, const Sample& sample) {
        Evaluator evaluator(rules_, *sample.constants, meter_);
        evaluator.look_at(sample.position);
        const auto is_legal = [&](const WayToMove& one) { return evaluator.holds(*one.legal); };
        const auto is_best = [&](const WayToMove& one) {
            if (!is_legal(one)) return false;
            Position next{
                {},
                rules_.partizan && !one.again ? 1 - sample.position.turn : sample.position.turn};
            for (const ExprPtr& value : one.state) next.state.push_back(evaluator.value(*value));
            const i128 left = evidence_.value_at(*sample.constants, next);
            return evaluator.number(*one.score) + (one.again ? left : -left) == sample.value;
        };
        const auto is_taken = [&](const WayToMove& one) {
            return is_legal(one) && evaluator.holds(*one.when);
        };
        if (std::ranges::any_of(std::span(ways_).first(way), is_taken) || !is_legal(ways_[way]))
            return {};
        if (!is_best(ways_[way])) return 0;
        return std::ranges::any_of(std::span(ways_).subspan(way + 1), is_best)
                   ? std::nullopt
                   : std::optional<i64>(1);
    }

    // A call of a new def, which plays the game out on copies of the state.
    Formula playout() const {
        using Kind = Statement::Kind;
        Program rules = rules_;
        const auto local = [&](const Type& type = kInt) {
            return make(Op::Local, type, {}, {}, rules.locals++);
        };
        Function play{{}, nullptr, {}, kInt};
        std::vector<ExprPtr> arguments;
        Replacements copies;
        for (const Variable& variable : family_.in_play()) {
            if (!variable.is_state()) continue;
            arguments.push_back(variable.expr());
            copies[key_of(*variable.expr())] = play.arguments.emplace_back(local(variable.type));
        }
        const ExprPtr total = local();
        const ExprPtr sign = local();
        Block rest = {analysis::statement_of(Kind::Return, total)};
        for (auto way = ways_.rbegin(); way != ways_.rend(); ++way) {
            const auto own = [&](const ExprPtr& expr) { return with_replacements(expr, copies); };
            Statement branch =
                analysis::statement_of(Kind::If, own(tidy(Op::And, way->legal, way->when)));
            Block& body = branch.body;
            body.push_back(analysis::statement_of(
                Kind::Assign, apply(Op::Add, total, apply(Op::Multiply, sign, own(way->score))),
                total));
            Block changes;
            for (int slot = 0; slot < std::ssize(way->state); ++slot) {
                const ExprPtr next = local(rules.state[slot]);
                body.push_back(analysis::statement_of(Kind::Let, own(way->state[slot]), next));
                changes.push_back(
                    analysis::statement_of(Kind::Assign, next, copies.at({Op::State, slot})));
            }
            body.insert(body.end(), changes.begin(), changes.end());
            if (!way->again)
                body.push_back(analysis::statement_of(
                    Kind::Assign, apply(Op::Subtract, make_int(0), sign), sign));
            if (!way->again && rules.partizan)
                body.push_back(analysis::statement_of(
                    Kind::Assign, apply(Op::Subtract, make_int(1), play.arguments.back()),
                    play.arguments.back()));
            branch.otherwise = std::move(rest);
            rest = {std::move(branch)};
        }
        Statement loop =
            analysis::statement_of(Kind::For, range_of(make_int(1), make_int(kHugeStart)), local());
        loop.body = std::move(rest);
        play.block = {analysis::statement_of(Kind::Let, make_int(0), total),
                      analysis::statement_of(Kind::Let, make_int(1), sign), loop,
                      analysis::statement_of(Kind::Return, total)};
        rules.functions.push_back(std::move(play));
        const ExprPtr call =
            make(Op::Call, kInt, {}, arguments, static_cast<int>(rules.functions.size()) - 1);
        return formula_over(std::move(rules), call);
    }

    std::string words() const {
        std::vector<std::string> clauses;
        clauses.reserve(ways_.size());
        for (const WayToMove& way : ways_)
            clauses.push_back(
                way.when->op == Op::Literal
                    ? way.name
                    : fmt::format("{} if {}", way.name, formula_text(family_.formula(way.when))));
        return fmt::format(
            "The score is that of play in which each player takes the first of these that is "
            "legal: {}.",
            join(clauses, "; "));
    }

    bool is_short(const Formula& playout) {
        Starter starter(family_, meter_);
        ExactFormula law(playout, meter_);
        try {
            const Meter::Ration ration(meter_, kWorkForPlay);
            for (i64 size = kHugeStart; size > 0; size /= 1000) {
                Point point = evidence_.point_of(evidence_.samples().front());
                for (size_t i = 0; i < point.size(); ++i) {
                    if (family_.free()[i].is_state() && family_.free()[i].type == kInt)
                        point[i] = Value(size + static_cast<i64>(i));
                }
                if (starter.settle(point)) law.value(starter.constants(), starter.position());
            }
        } catch (const TrialOver&) {
            return false;
        }
        return true;
    }

    Evidence& evidence_;
    const Family& family_;
    Meter& meter_;
    Program rules_;  // With room for the locals of the conditions.
    std::vector<WayToMove> ways_;
};

}  // namespace

std::optional<WordedLaw> guess_policy(Evidence& evidence, Meter& meter) {
    const Program& rules = evidence.family().rules();
    if (!rules.scoring || !std::ranges::all_of(rules.state, &Type::is_number) ||
        evidence.samples().empty())
        return {};
    try {
        std::vector<WayToMove> ways;
        for (const MoveForm& move : normal_form(rules).moves)
            add_ways(rules, move, rules.moves[move.move].name, ways);
        if (std::ssize(ways) > kMostWays) return {};
        std::optional<WordedLaw> law =
            PolicyGuess(evidence, meter).run({ways.rbegin(), ways.rend()});
        return law ? law : PolicyGuess(evidence, meter).run(ways);
    } catch (const Unproved&) {
        return {};
    } catch (const PlayError&) {
        return {};
    }
}

}  // namespace whowins::laws
