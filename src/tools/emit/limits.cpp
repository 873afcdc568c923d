#include "tools/emit/limits.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <random>

#include "base/text.hpp"
#include "rules/eval/interpreter.hpp"
#include "rules/samples/required.hpp"
#include "tools/judge/format.hpp"

namespace whowins::tools::emit {
namespace {

// No judge allows this many steps, or this much memory.
constexpr double kHopelessSteps = 1e11;
constexpr double kHopelessBytes = 8e9;
constexpr double kSlowSteps = 3e9;
constexpr double kQuickSteps = 1e8;
constexpr i64 kLongestList = 200'000;
constexpr int kHugeStarts = 12;
constexpr int kTriesForHugeStarts = 400;
constexpr i64 kHuge = i64{1} << 59;
constexpr u64 kWorkForPositions = 200'000;

// Throws what the Meter throws, and PlayError.
void walk_all_positions(const Program& rules, const Setup& setup, Meter& meter) {
    Interpreter interpreter(rules, setup.constants(), meter);
    std::set<Position> seen = {setup.start()};
    for (std::vector<Position> open = {setup.start()}; !open.empty();) {
        const Position position = std::move(open.back());
        open.pop_back();
        if (interpreter.ending(position) != Result::Continue) continue;
        interpreter.each_move(position, [&](const Step& step) {
            for (const Position& part : step.parts) {
                if (seen.insert(part).second) open.push_back(part);
            }
            return true;
        });
    }
}

// In the whole game, or in one heap of a sum.
bool has_few_positions(const Draft& draft) {
    const Job& job = *draft.job;
    const Program& rules =
        job.heap_list().if_any() != nullptr ? job.one_heap().rules() : job.rules();
    Meter meter(draft.job->budget());
    Setup setup(rules, meter);
    // NOLINTNEXTLINE(bugprone-random-generator-seed): every run is to write the same program.
    std::mt19937_64 random;
    int walked = 0;
    try {
        std::vector<std::pair<const Setting*, i64>> limits;
        for (const Setting& setting : rules.settings) {
            const auto is_it = [&](const FixedInput& given) {
                return given.input != nullptr && given.input->name == setting.name;
            };
            const bool is_read =
                std::ranges::count(draft.interface.open_inputs(), setting.name) > 0;
            if (setting.kind != Setting::Kind::Input ||
                (!is_read && (setting.value || std::ranges::any_of(draft.inputs.fixed, is_it))))
                continue;
            if (setting.target->type != kInt) return false;
            const auto bounds = samples::required_of(setting, rules, {}, meter).numbers;
            limits.emplace_back(&setting,
                                bounds.empty() ? kHuge : bounds[0].greatest.value_or(kHuge));
        }
        for (int tries = 0; tries < kTriesForHugeStarts && walked < kHugeStarts; ++tries) {
            std::vector<FixedInput> inputs = draft.inputs.fixed;
            for (const auto& [input, most] : limits) {
                const i64 spread = std::max<i64>(most / 2, 1);
                inputs.push_back({input, Value(most - static_cast<i64>(random() % spread))});
            }
            const Meter::Ration ration(meter, kWorkForPositions);
            if (judge::settle_by_name(setup, rules, inputs) != nullptr) continue;
            walk_all_positions(rules, setup, meter);
            ++walked;
        }
    } catch (const TrialOver&) {
        return false;
    } catch (const InputError&) {
        return false;
    } catch (const LengthError&) {
        return false;
    }
    return walked == kHugeStarts;
}

}  // namespace

bool has_quick_exact_program(const Draft& draft) {
    Draft exact = draft;
    exact.longest_list = kLongestList;
    ++exact.next_strategy;
    try {
        exact.finish();
    } catch (const LimitError&) {
        draft.job->budget().check();
        return false;
    }
    return exact.result.form == "walk" || exact.steps.value_or(kSlowSteps) <= kQuickSteps ||
           has_few_positions(draft);
}

void need_within_reach(Draft& draft, const char* method, double steps, double bytes) {
    const JobOptions& options = draft.job->options();
    if (draft.hosting != nullptr) {
        draft.job->budget().need_room(
            static_cast<u64>(std::min(bytes, kHopelessBytes * kHopelessBytes / 8)));
        return;
    }
    if (options.method != Method::Auto || draft.longest_list) return;
    const bool has_limits = !draft.interface.open_inputs().empty();
    const std::string cost =
        bytes > kHopelessBytes ? show_about(bytes) + " bytes" : show_about(steps) + " steps";
    if (steps <= kHopelessSteps && bytes <= kHopelessBytes) {
        if (has_limits && steps > kSlowSteps && options.notify)
            options.notify(fmt::format(
                "at the limits the program takes about {}, which may be too slow", cost));
        return;
    }
    if (!has_limits) throw Unproved{fmt::format("it would take about {}", cost)};
    throw LimitError(fmt::format("no program meets the limits of the 'require' lines: {} would "
                                 "take about {}, and no law is proved",
                                 method, cost),
                     "lower the limits, try --conjecture or a longer --time, or take --method memo "
                     "for small inputs");
}

}  // namespace whowins::tools::emit
