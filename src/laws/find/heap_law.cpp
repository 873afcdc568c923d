// Analysis has shown that each move changes one heap and reads no other. Then the value of the list
// is the xor of those of its heaps, by the Sprague-Grundy theorem. The law of one heap covers each
// element, since the `require` lines of one heap ask no more than those of the list.
#include "laws/find/heap_law.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/moves/substitution.hpp"
#include "analysis/unproved.hpp"

#include "analysis/algebra/linear.hpp"
#include "laws/find/repetition.hpp"
#include "rules/lang/formula_text.hpp"
#include "rules/lang/rules.hpp"
#include "solve/plan/offers.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kMaxFixedLength = 1000;
constexpr size_t kLongLaw = 300;

// Null unless the list is all of the state as it is written, which a law's names refer to.
const HeapList* heap_list_of(const Job& job) {
    if (job.rules().state.size() != 1 || job.rules().stuck != Result::Loss) return nullptr;
    return job.heap_list().if_any();
}

// What a `require` line says that the length of the list is, or null.
ExprPtr required_length(const Program& rules) {
    std::vector<ExprPtr> conjuncts;
    for (const Setting& setting : rules.settings) {
        if (setting.kind == Setting::Kind::Requirement)
            add_conjuncts(setting.value, true, conjuncts);
    }
    for (const ExprPtr& test : conjuncts) {
        for (size_t side = 0; side < 2 && test->op == Op::Equal; ++side) {
            if (test->arg(side).op == Op::Length && test->arg(side).arg(0).op == Op::State)
                return test->args[1 - side];
        }
    }
    return nullptr;
}

bool has_all_indices(const Expr& range, const ExprPtr& length) {
    if (!length || range.op != Op::Range || !range.arg(0).is_number(0)) return false;
    const Expr& last = range.arg(1);
    if (last.op == Op::Subtract && last.arg(1).is_number(1) && same(last.arg(0), *length))
        return true;
    const std::optional<i64> count = plain_number(*length);
    return count && *count > 0 && plain_number(last) == *count - 1;
}

// Whether the rules' own ending comes just when no heap has a move. That depends on the constants,
// so none may be free.
bool ends_when_stuck(Job& job, const Inquiry& inquiry, const ExprPtr& length, Meter& meter) {
    const Inquiry of_heap = inquiry_of_one_heap(job, inquiry);
    const Family heap(*of_heap.rules, of_heap.given, of_heap.varied);
    if (heap.free().size() != 1) return false;
    const std::optional<i64> least = least_start(heap, meter);
    const i64 count = length ? plain_number(*length).value_or(1) : 1;
    Starter starter(heap, meter);
    if (!least || count < 1 || count > kMaxFixedLength || !starter.settle({Value(*least)}))
        return false;
    const Position smallest{{Value::of_numbers(std::vector<i64>(count, *least))}};
    return adds_heaps_at(job, starter.constants(), {&smallest, 1}, meter);
}

std::string words_of_sum(const Job& job, const std::string& statement) {
    return fmt::format(
        "Theorem\n{}\n\nProof\nEach move changes one element of '{}', and reads no other. So the "
        "game is a sum of\n"
        "heaps, and by the Sprague-Grundy theorem its value is the xor of theirs. The player to\n"
        "move loses exactly when that is 0. The value of one heap, of size {}, is proved below.\n\n"
        "Strategy\nLet X be the xor. If it is not 0, some heap has a value g with g ^ X < g. Move "
        "in that\n"
        "heap so that it has the value g ^ X.\n\nOne heap\n--------\n",
        statement, job.rules().shown[0].name, job.one_heap().rules().shown[0].name);
}

}  // namespace

bool always_adds_heaps(Job& job, const Inquiry& inquiry, Meter& meter) {
    const HeapList* list = heap_list_of(job);
    if (list == nullptr) return false;
    const ExprPtr length = required_length(job.rules());
    const auto is_whole = [&](const ExprPtr& range) { return has_all_indices(*range, length); };
    return std::ranges::all_of(list->index_ranges, is_whole) &&
           (!list->ends_at_zero || ends_when_stuck(job, inquiry, length, meter));
}

Inquiry inquiry_of_one_heap(const Job& job, const Inquiry& list) {
    Inquiry inquiry = list;
    inquiry.rules = &job.one_heap().rules();
    inquiry.given.erase(job.rules().shown[0].name);
    inquiry.grundy = true;
    inquiry.adds_heaps = false;
    inquiry.is_of_one_heap = true;
    return inquiry;
}

Discovery law_of_list(const Job& job, const Inquiry& list, const Discovery& of_one_heap) {
    const Finding& heap = of_one_heap.finding;
    const std::string& size = job.one_heap().rules().shown[0].name;
    Discovery found;
    Finding& finding = found.finding;
    finding.status = heap.status;
    if (finding.status == LawStatus::None) {
        finding.statement =
            "The game is a sum of heaps, but none was found for the Grundy value of one heap.";
        finding.basis = heap.basis;
        return found;
    }
    // Where it only serves to solve, the Inquiry is that of one heap, and the Job says what is
    // asked.
    Inquiry asked = list;
    asked.grundy = job.options().grundy;
    found.law =
        Law{Law::HeapSum{std::make_shared<const Law>(of_one_heap.law.value())}, asked.grundy};
    std::optional<Formula> sum = formula_of(*found.law, job.rules());
    finding.automaton = heap.automaton;
    if (!sum || heap.law.empty()) {
        finding.statement = fmt::format(
            "The Grundy value is the xor of those of the heaps. For one heap, of size {}: {}", size,
            heap.statement);
    } else {
        if (!list.is_for_solving()) sum->expr = Family(job.rules(), list.given).at_start(sum->expr);
        finding.law = formula_text(*sum);
        finding.statement =
            statement_of(asked, finding.law.size() <= kLongLaw ? finding.law
                                : asked.grundy ? "the xor of the values of the heaps"
                                               : "the xor of the Grundy values of the heaps is 0");
    }
    finding.basis = fmt::format(
        "The values of heaps add, by the Sprague-Grundy theorem. That of one heap, of size {}, is "
        "{}. {}",
        size, heap.status == LawStatus::Proved ? "proved" : "only guessed", heap.basis);
    if (heap.status == LawStatus::Proved) {
        finding.certificate = heap.certificate;
        finding.certificate.words.insert(0, words_of_sum(job, finding.statement));
    }
    return found;
}

}  // namespace whowins::laws
