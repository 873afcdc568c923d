#include "laws/find/periodic_law.hpp"

#include <fmt/format.h>

#include "analysis/moves/substitution.hpp"
#include "analysis/shapes/heap_families.hpp"
#include "analysis/unproved.hpp"
#include "base/text.hpp"
#include "rules/eval/setup.hpp"
#include "solve/plan/offers.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kHeapsBetweenLooks = 4096;

// The one free input, if it is the game's one number at the start and has no other part in play.
const Setting* find_heap_input(const Program& program, const Inputs& inputs) {
    const Setting* free = nullptr;
    for (const Setting& setting : program.settings) {
        if (setting.kind != Setting::Kind::Input || setting.value || inputs.gives(&setting))
            continue;
        if (free != nullptr) return nullptr;
        free = &setting;
    }
    if (free == nullptr || program.state != std::vector{kInt} || free->target->type != kInt)
        return nullptr;
    const bool is_state = free->target->op == Op::State;
    if (!is_state && reads_in_play(program).constants.contains(free->target->slot)) return nullptr;
    for (const Setting& setting : program.settings) {
        if (!setting.target || &setting == free) continue;
        Reads reads;
        if (setting.value && !inputs.gives(&setting)) reads.add(program, *setting.value);
        if (setting.target->op == Op::State) {
            if (inputs.gives(&setting) || !same(*setting.value, *free->target)) return nullptr;
        } else if (is_state ? !reads.state.empty() : reads.constants.contains(free->target->slot)) {
            return nullptr;
        }
    }
    return free;
}

// Holds all the heaps that `require` allows.
HeapRange allowed_heaps(const Program& program, const Setting& input, const Constants& constants,
                        Meter& meter) {
    Evaluator evaluator(program, constants, meter);
    AffineReader reader(evaluator, 1);
    Regions allowed(1);
    for (const Setting& setting : program.settings) {
        if (setting.kind != Setting::Kind::Requirement) continue;
        std::vector<ExprPtr> conjuncts;
        std::vector<ExprPtr> evaluated;
        add_conjuncts(transform(Substitution(program).apply(setting.value, evaluated),
                                [&](const ExprPtr& node) {
                                    return same(*node, *input.target)
                                               ? make(Op::State, kInt, node->span)
                                               : nullptr;
                                }),
                      true, conjuncts);
        for (const ExprPtr& conjunct : conjuncts) {
            try {
                allowed = intersect(allowed, reader.where(*conjunct));
            } catch (const Unproved&) {
                continue;
            }
            if (allowed.empty()) {
                program.source->fail(setting.span, "no heap meets this 'require' with these inputs",
                                     "change the inputs or the rules");
            }
        }
    }
    HeapRange hull{HeapRange::kEndless, -HeapRange::kEndless};
    for (const Region& region : allowed) {
        const HeapRange one = HeapRange::of(region);
        hull = {std::min(hull.first, one.first), std::max(hull.last, one.last)};
    }
    return hull;
}

// Throws Unproved.
std::optional<PeriodicHeap> read_periodic_heap(Job& job, const Inputs& inputs, Meter& meter) {
    const Program& program = job.program();
    const Setting* input = find_heap_input(program, inputs);
    if (input == nullptr || !job.options().uses(Shortcut::Heaps) ||
        !job.options().uses(Shortcut::Periods))
        return {};
    Setup setup(program, meter);
    for (const auto& [given, value] : inputs.fixed) setup.set(given, value);
    setup.set(input, Value(0));
    setup.settle([](const ExprPtr&) { return true; });
    HeapModel model =
        find_heap_model(program, job.form().get(), setup.constants(), job.goal(), meter);
    const HeapRange allowed = allowed_heaps(program, *input, setup.constants(), meter);
    if (model.sign < 0 || allowed.last < std::max<i128>(allowed.first, 0) ||
        allowed.first > kMaxInt || !feasible_theorem(model, kForEver) ||
        (allowed.first < model.edge && !model.value_below))
        return {};
    return PeriodicHeap{std::move(model),
                        {&job.rules(), job.rules().find_input(input->name), job.options().grundy,
                         static_cast<i64>(std::max<i128>(allowed.first, kMinInt))}};
}

}  // namespace

std::optional<PeriodicHeap> periodic_heap(Job& job, const Inputs& inputs, Meter& meter) {
    try {
        return read_periodic_heap(job, inputs, meter);
    } catch (const Unproved& unproved) {
        job.note("no-period", "no period by table: " + unproved.missing);
        return {};
    }
}

std::optional<Discovery> find_periodic_law(Job& job, const Inputs& inputs, double seconds) {
    Meter meter(job.budget());
    std::optional<PeriodicHeap> heap = periodic_heap(job, inputs, meter);
    if (!heap) return {};
    HeapValues values(std::move(heap->model), kForEver, heap_settings(job.options()), meter);
    const Budget& budget = job.budget();
    const double end = budget.seconds() + seconds;
    const NarrowValues& table = values.table().values();
    // The rest of the memory is for widening the values, and for the certificate.
    const i64 max_heaps = static_cast<i64>(budget.room() / 4);
    do {
        values.reach(table.size() + kHeapsBetweenLooks);
    } while (!values.period() && budget.seconds() < end && table.size() < max_heaps);
    return word_periodic_law(values, heap->wishes, meter);
}

}  // namespace whowins::laws
