// Each move needs some neighbouring cells of a row to be free, wherever in the row they are, and
// fills some neighbouring ones among them. So it is made within one run of free cells, and only the
// length of that run matters.
#include <algorithm>

#include "analysis/moves/steps.hpp"
#include "analysis/parts/cells.hpp"
#include "analysis/parts/part_state.hpp"
#include "analysis/parts/parts.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr const char* kNoGaps =
    "the moves are not made within one element, or one run of free cells";

struct Reach {
    ExprPtr begin;
    ExprPtr end;
};

class GapFinder {
public:
    explicit GapFinder(const Program& program)
        : program_(program), row_(make(Op::State, program.state[0], {})) {
        facts_.assume_settings(program, false);
    }

    Decomposition run() {
        PartKind kind{program_, {}};
        Program& heap = kind.rules;
        forget_state(heap);
        declare_state(heap, unused_name(*heap.source, {"n", "gap"}), kInt);
        heap.settings.push_back({Setting::Kind::Requirement,
                                 {},
                                 {},
                                 nullptr,
                                 apply(Op::LessEqual, make_int(0), heap.shown[0].value)});
        heap.splits = true;
        heap.moves.clear();
        kind.origins = {{{}, {}, true}};
        for (const MoveForm& move : normal_form(program_).moves) {
            for (const Path& path : move.paths) {
                heap.moves.push_back(in_one_gap(move, path));
                kind.origins[0].moves.push_back(move.move);
            }
        }
        need(free_ &&
                 std::ranges::none_of(
                     written_, [&](const ExprPtr& value) { return value->value == free_->value; }),
             kNoGaps);
        kind.parts.push_back(gaps_of_row(heap));
        return {{std::move(kind)}, false, "each move is made within one run of free cells"};
    }

private:
    // The stretch that these cover together, with no hole in it.
    Reach covered_by(std::vector<Reach> pieces) {
        need(!pieces.empty(), kNoGaps);
        Reach whole = pieces.back();
        for (pieces.pop_back(); !pieces.empty();) {
            const auto next = std::ranges::find_if(pieces, [&](const Reach& piece) {
                return equal(piece.begin, whole.end) || equal(piece.end, whole.begin);
            });
            need(next != pieces.end(), kNoGaps);
            whole = equal(next->begin, whole.end) ? Reach{whole.begin, next->end}
                                                  : Reach{next->begin, whole.end};
            pieces.erase(next);
        }
        return whole;
    }

    bool equal(const ExprPtr& a, const ExprPtr& b) { return facts_.proves(apply(Op::Equal, a, b)); }

    Reach tested_by(const std::vector<ExprPtr>& conditions) {
        std::vector<Reach> pieces;
        for (const ExprPtr& condition : conditions) {
            const CellTest test = cell_test(condition, row_, facts_);
            const ExprPtr value = test.is_of_slice ? sole_element(test.value) : test.value;
            need(test.begin && test.is_equal && value && value->op == Op::Literal &&
                     (!free_ || same(*free_, *value)),
                 kNoGaps);
            need(!test.is_of_slice ||
                     equal(length_of(test.value), apply(Op::Subtract, test.end, test.begin)),
                 kNoGaps);
            free_ = value;
            pieces.push_back({test.begin, test.end});
        }
        return covered_by(pieces);
    }

    Move in_one_gap(const MoveForm& move, const Path& path) {
        need(!move.choices.empty() && path.parts.size() == 1 && !path.again, kNoGaps);
        const Facts::Scope scope(facts_);
        const Choice& place = move.choices.back();
        Move made{
            program_.moves[move.move].name, {move.choices.begin(), move.choices.end() - 1}, {}};
        for (const Choice& choice : made.choices) need(!choice.source->reads_state, kNoGaps);
        assume_choices(move, facts_);
        std::vector<ExprPtr> on_cells;
        std::vector<ExprPtr> on_choices;
        for (const ExprPtr& test : path.conditions) {
            (test->reads_state ? on_cells : on_choices).push_back(test);
            need(test->reads_state || !mentions(*test, *place.variable), kNoGaps);
            facts_.assume(test);
        }
        const Reach tested = tested_by(on_cells);
        std::vector<Reach> pieces;
        for (const Write& write : writes_in(path.parts[0][0], row_, facts_)) {
            need(write.begin != nullptr, kNoGaps);
            pieces.push_back({write.begin, write.end});
            written_.push_back(write.value);
        }
        const Reach filled = covered_by(pieces);
        need(facts_.at_most(tested.begin, filled.begin) && facts_.at_most(filled.end, tested.end) &&
                 facts_.proves(apply(Op::Less, filled.begin, filled.end)),
             kNoGaps);

        // The move goes along with its choice, which takes it from one end of the row to the other.
        const auto offset = [&](const ExprPtr& index) {
            ExprPtr rest = tidied(apply(Op::Subtract, index, place.variable));
            need(!rest->reads_state && !mentions(*rest, *place.variable), kNoGaps);
            return rest;
        };
        const auto comes_to = [&](size_t end, const ExprPtr& index, const ExprPtr& edge) {
            return tidied(apply(Op::Subtract,
                                apply(Op::Add, place.source->args[end], offset(index)), edge))
                ->is_number(0);
        };
        need(place.source->op == Op::Range && comes_to(0, tested.begin, make_int(0)) &&
                 comes_to(1, tested.end, length_of(row_)),
             kNoGaps);
        const ExprPtr gap = make(Op::State, kInt, {});
        const auto within_gap = [&](const ExprPtr& index) {
            return apply(Op::Add, place.variable, offset(index));
        };
        made.choices.push_back(
            {place.variable,
             range_of(tidied(apply(Op::Subtract, make_int(0), offset(tested.begin))),
                      tidied(apply(Op::Subtract, gap, offset(tested.end))))});
        add_conditions(on_choices, made.body);
        made.body.push_back(statement_of(Statement::Kind::Split, nullptr));
        made.body.back().parts = {
            {{tidied(within_gap(filled.begin))}, nullptr},
            {{tidied(apply(Op::Subtract, gap, within_gap(filled.end)))}, nullptr}};
        return made;
    }

    // The cells that are not free are listed, with one before the row and one after it.
    Part gaps_of_row(Program& heap) const {
        const auto local = [&](const Type& type) {
            return make(Op::Local, type, {}, {}, heap.locals++);
        };
        const ExprPtr walls = local(kIntList);
        const ExprPtr i = local(kInt);
        const ExprPtr between = shifted(
            apply(Op::Subtract, element_of(walls, shifted(i, 1)), element_of(walls, i)), -1);
        heap.functions.push_back(
            {{walls},
             fold_over(Op::Collect, i, range_of(make_int(0), shifted(length_of(walls), -2)),
                       between),
             {},
             kIntList});
        const ExprPtr j = local(kInt);
        const ExprPtr is_wall = joined(
            Op::Or, {apply(Op::Less, j, make_int(0)), apply(Op::LessEqual, length_of(row_), j),
                     apply(Op::NotEqual, element_of(row_, j), free_)});
        Expr call;
        call.op = Op::Call;
        call.type = kIntList;
        call.slot = static_cast<int>(heap.functions.size()) - 1;
        call.args = {fold_over(Op::Collect, j, range_of(make_int(-1), length_of(row_)),
                               only_if(is_wall, j))};
        const ExprPtr gap = local(kInt);
        return {{apply(Op::MaxOfTwo, gap, make_int(0))}, finish(std::move(call)), gap->slot};
    }

    const Program& program_;
    ExprPtr row_;
    i64 effort_ = Facts::kUsualEffort;
    Facts facts_{{}, effort_};
    ExprPtr free_;
    std::vector<ExprPtr> written_;
};

}  // namespace

Decomposition find_gaps(const Program& program) {
    need(program.state.size() == 1 &&
             (program.state[0] == kStr ||
              (program.state[0].is_list() && program.state[0].holds_numbers())),
         kNoGaps);
    return GapFinder(program).run();
}

}  // namespace whowins::analysis
