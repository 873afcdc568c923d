// A measure is a number of the position: an int, the length or the sum of a collection, or the sum
// of all of one kind. A move that changes a measure which no move changes back is on no cycle. The
// other moves are then looked at again, by themselves.
#include "analysis/moves/progress.hpp"

#include <algorithm>

#include "analysis/algebra/slices.hpp"

namespace whowins::analysis {
namespace {

class Measurer {
public:
    Measurer(const MoveForm& move, const Path& path, Facts& facts)
        : move_(move), path_(path), facts_(facts) {}

    // The Length or the Total of a collection, in terms that the Facts can compare.
    ExprPtr of(Op kind, const ExprPtr& written) {
        const ExprPtr& whole = in_any_order(written);
        const std::vector<ExprPtr>& args = whole->args;
        const auto weight = [&](const ExprPtr& element) {
            return kind == Op::Length ? make_int(1) : element;
        };
        if (whole->op == Op::Concat) return apply(Op::Add, of(kind, args[0]), of(kind, args[1]));
        if (whole->op == Op::ListOf || (whole->op == Op::SetOf && args.size() == 1)) {
            std::vector<ExprPtr> weights(args.size());
            std::ranges::transform(args, weights.begin(), weight);
            return joined(Op::Add, weights);
        }
        if (whole->op == Op::Store) {
            const ExprPtr old = make(Op::Index, args[2]->type, {}, {args[0], args[1]}, whole->slot);
            return apply(Op::Add, of(kind, args[0]),
                         apply(Op::Subtract, weight(args[2]), weight(old)));
        }
        if (whole->op == Op::Difference || (whole->op == Op::Union && whole->type == kSet)) {
            const bool is_taken = whole->op == Op::Difference;
            const Expr& one = *in_any_form(args[1]);
            if ((one.op == Op::ListOf || one.op == Op::SetOf) && one.args.size() == 1 &&
                is_known(args[0], one.args[0], is_taken))
                return apply(is_taken ? Op::Subtract : Op::Add, of(kind, args[0]),
                             weight(one.args[0]));
        }
        const auto stretch = whole->op == Op::Slice ? stretch_of(whole, facts_) : std::nullopt;
        return stretch && kind == Op::Length ? stretch->size() : make(kind, kInt, {}, {whole});
    }

private:
    // Whether the way to this step has shown that the element is there, or that it is not.
    bool is_known(const ExprPtr& collection, const ExprPtr& element, bool is_there) const {
        const auto is_it = [&](const ExprPtr& where, const ExprPtr& what) {
            return same(*in_any_form(where), *in_any_form(collection)) && same(*what, *element);
        };
        const auto chooses = [&](const Choice& choice) {
            return is_there && is_it(choice.source, choice.variable);
        };
        return std::ranges::any_of(move_.choices, chooses) ||
               std::ranges::any_of(path_.conditions, [&](const ExprPtr& condition) {
                   const ExprPtr test = is_there ? condition : negated(condition);
                   return test->op == Op::Contains && is_it(test->args[0], test->args[1]);
               });
    }

    const MoveForm& move_;
    const Path& path_;
    Facts& facts_;
};

std::vector<ExprPtr> measures_of(const Next& position, Measurer& measurer) {
    std::vector<ExprPtr> ints;
    std::vector<ExprPtr> lengths;
    std::vector<ExprPtr> totals;
    for (const ExprPtr& value : position) {
        const Type& type = value->type;
        if (type.is_number()) ints.push_back(value);
        if (type.is_number() || type.is_tuple()) continue;
        lengths.push_back(measurer.of(Op::Length, value));
        totals.push_back(type.holds_numbers() && type != kStr ? measurer.of(Op::Total, value)
                                                              : make_int(0));
    }
    std::vector<ExprPtr> all;
    for (const std::vector<ExprPtr>* kind : {&ints, &lengths, &totals}) {
        all.insert(all.end(), kind->begin(), kind->end());
        if (kind->size() > 1) all.push_back(joined(Op::Add, *kind));
    }
    return all;
}

enum class Trend : u8 { Unknown, Keeps, Advances };

}  // namespace

bool never_cycles(const Script& script, const NormalForm& form,
                  const std::vector<ExprPtr>& premises, i64& effort) {
    const size_t variables = script.program.state.size();
    const Next now = script.variables();
    // For each step, what it does to each measure, read downwards and upwards.
    std::vector<std::vector<Trend>> steps;
    each_step(
        script, form, script.facts(effort), premises,
        [&](const MoveForm& move, const Path& path, const Next& next, Facts& facts) {
            Measurer measurer(move, path, facts);
            const auto before = measures_of({now.begin(), now.begin() + variables}, measurer);
            const auto after = measures_of({next.begin(), next.begin() + variables}, measurer);
            const auto trend = [&](const ExprPtr& low, const ExprPtr& high) {
                if (!facts.at_most(low, high)) return Trend::Unknown;
                return facts.proves(apply(Op::Less, low, high)) ? Trend::Advances : Trend::Keeps;
            };
            std::vector<Trend>& trends = steps.emplace_back();
            for (size_t i = 0; i < before.size(); ++i) {
                trends.push_back(trend(after[i], before[i]));
                trends.push_back(trend(before[i], after[i]));
            }
            if (now.size() == variables) return;
            trends.push_back(trend(next.back(), now.back()));
            trends.push_back(trend(now.back(), next.back()));
        });
    for (size_t measure = 0; !steps.empty() && measure < steps[0].size();) {
        const auto is = [&](Trend trend) {
            return [=](const std::vector<Trend>& step) { return step[measure] == trend; };
        };
        const bool settles = std::ranges::none_of(steps, is(Trend::Unknown)) &&
                             std::erase_if(steps, is(Trend::Advances)) > 0;
        measure = settles ? 0 : measure + 1;
    }
    return steps.empty();
}

}  // namespace whowins::analysis
