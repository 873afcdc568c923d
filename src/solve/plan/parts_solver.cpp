// A position that analysis has taken apart: each kind of part has a solver, and the values are
// added.
#include <algorithm>

#include <deque>
#include "solve/plan/offers.hpp"
#include "solve/plan/part_moves.hpp"
#include "solve/plan/planner.hpp"

namespace whowins::solve {
namespace {

struct Piece {
    Position position;
    const PartKind::Origin* origin;
    i64 index;  // In its list; or where its gap begins.
};

// The inputs of the game, with those of its greatest part in the place of its state.
std::shared_ptr<const Inputs> inputs_of_part(const Problem& problem, const Job& part,
                                             Parts starts) {
    if (!problem.demand.inputs || starts.empty()) return nullptr;
    Inputs inputs;
    for (const auto& [input, value] : problem.demand.inputs->fixed) {
        const Setting* own = part.program().find_input(input->name);
        if (own != nullptr && own->target->op == Op::Constant) inputs.fixed.push_back({own, value});
    }
    const Position greatest = std::ranges::max(starts);
    for (const auto& [name, variable] : part.rules().shown)
        inputs.fixed.push_back({part.program().find_input(name), greatest.state[variable->slot]});
    return std::make_shared<const Inputs>(std::move(inputs));
}

// An error in one part is left to search, which words it with the whole position.
class PartsSolver final : public Solver {
public:
    explicit PartsSolver(const Problem& problem) : goal_(problem.job.goal()) {
        for (const PartKind& kind : problem.job.parts().get().kinds) {
            Job& job = problem.job.part(kinds_.size());
            Kind& own =
                kinds_.emplace_back(kind, Evaluator(kind.rules, problem.constants, problem.meter),
                                    Interpreter(job.program(), problem.constants, problem.meter));
            Demand demand = problem.demand;
            demand.starts.clear();
            for (const Position& start : problem.demand.starts) {
                for (Piece& piece : pieces_of(own, start))
                    demand.starts.push_back(std::move(piece.position));
            }
            std::ranges::sort(demand.starts);
            demand.starts.erase(std::ranges::unique(demand.starts).begin(), demand.starts.end());
            demand.whole_table = true;
            demand.inputs = inputs_of_part(problem, job, demand.starts);
            own.solver = problem.planner.solver_for(job, problem.constants, std::move(demand),
                                                    problem.meter);
        }
    }

    MethodUsed method() const override {
        return {Technique::Parts, kinds_[0].solver->method().native};
    }

    std::optional<i64> value(Parts parts) override {
        try {
            if (has_failed_) return {};
            const i64 sum = grundy_of(parts.front());
            return goal_ == Goal::Grundy ? sum : sum != 0 ? 1 : -1;
        } catch (const PlayError&) {
            has_failed_ = true;
            return {};
        }
    }

    std::vector<Hint> hints(Parts parts, i64 leaving) override {
        const i64 change = value(parts) ? grundy_of(parts.front()) ^ leaving : 0;
        for (Kind& kind : kinds_) {
            for (const Piece& piece :
                 change != 0 ? pieces_of(kind, parts.front()) : std::vector<Piece>()) {
                const i64 own = kind.solver->value({&piece.position, 1}).value();
                if ((own ^ change) > own) continue;
                if (const auto found =
                        move_to(*kind.solver, kind.interpreter, piece.position, own ^ change))
                    return {in_whole(*found, piece)};
            }
        }
        return {};
    }

private:
    struct Kind {
        Kind(const PartKind& kind, Evaluator splitter, Interpreter of_part)
            : shape(kind), evaluator(std::move(splitter)), interpreter(std::move(of_part)) {}

        const PartKind& shape;
        Evaluator evaluator;
        Interpreter interpreter;
        std::unique_ptr<Solver> solver;
    };

    static std::vector<Piece> pieces_of(Kind& kind, const Position& whole) {
        std::vector<Piece> pieces;
        kind.evaluator.look_at(whole);
        for (size_t i = 0; i < kind.shape.parts.size(); ++i) {
            const Part& part = kind.shape.parts[i];
            const PartKind::Origin& origin = kind.shape.origins[i];
            i64 index = 0;
            const auto add = [&](const Value& element) {
                if (part.source) kind.evaluator.local(part.slot) = element;
                Piece& piece = pieces.emplace_back(Piece{{}, &origin, index});
                for (const ExprPtr& value : part.values)
                    piece.position.state.push_back(kind.evaluator.value(*value));
                index += 1 + (origin.is_gap ? element.number() : 0);
                return true;
            };
            if (part.source) kind.evaluator.walk(*part.source, add);
            if (!part.source) add({});
        }
        return pieces;
    }

    i64 grundy_of(const Position& whole) {
        i64 sum = 0;
        for (Kind& kind : kinds_) {
            for (const Piece& piece : pieces_of(kind, whole))
                sum ^= kind.solver->value({&piece.position, 1}).value();
        }
        return sum;
    }

    static Hint in_whole(Hint own, const Piece& piece) {
        const PartKind::Origin& origin = *piece.origin;
        if (origin.is_gap) own.choices.back() = Value(own.choices.back().number() + piece.index);
        if (!origin.roles.empty())
            own.choices = choices_in_list(origin.roles[own.move], own.choices,
                                          piece.position.state[0], piece.index);
        own.move = origin.moves[own.move];
        return own;
    }

    Goal goal_;
    std::deque<Kind> kinds_;
    bool has_failed_ = false;
};

}  // namespace

std::optional<Offer> offer_parts(const Problem& problem) {
    Job& job = problem.job;
    if (!job.may_have_parts()) return {};
    const Decomposition& sum = job.parts().get();
    if (sum.has_sudden_wins) return {};
    return Offer{0, [&] {
                     job.note("parts", sum.reason + ", so the game is a sum");
                     return std::make_unique<PartsSolver>(problem);
                 }};
}

}  // namespace whowins::solve
