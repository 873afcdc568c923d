#include "tools/emit/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace whowins::tools::emit {

Settings::Settings(Writer& writer, const std::vector<ExprPtr>& also_read)
    : writer_(writer), script_(writer.script()), also_read_(also_read) {
    const Program& program = script_.program;
    Program all_moves = program;
    all_moves.moves.insert(all_moves.moves.end(), script_.row_moves.begin(),
                           script_.row_moves.end());
    in_play_ = reads_in_play(all_moves);
    needed_ = in_play_;
    const auto need = [&](const ExprPtr& expr) {
        if (expr) needed_.add(program, *expr);
    };
    std::ranges::for_each(also_read, need);
    std::ranges::for_each(script_.outputs, need);
    for (const std::vector<Part>* parts : {&script_.starts, &script_.asked}) {
        for (const Part& part : *parts) {
            need(part.source);
            std::ranges::for_each(part.values, need);
        }
    }
    for (const auto& [slot, slide] : script_.slides) {
        for (const Slide::Index& index : slide.indices)
            std::ranges::for_each(std::array{index.place, index.count}, need);
    }
    for (const Setting& setting : std::views::reverse(program.settings)) {
        const auto sums = setting.target ? script_.prefix_sums.find(setting.target->slot)
                                         : script_.prefix_sums.end();
        if (sums != script_.prefix_sums.end() && needed_.constants.contains(sums->second->slot))
            need(setting.target);
        if (!setting.target || needed_.constants.contains(setting.target->slot))
            need(setting.value);
    }
}

size_t Settings::place_of(const Expr& constant) const {
    const std::vector<Setting>& all = script_.program.settings;
    return std::ranges::find_if(all,
                                [&](const Setting& one) {
                                    return one.target && one.target->slot == constant.slot;
                                }) -
           all.begin();
}

bool Settings::is_ready(const Setting& setting) const {
    if (!setting.value || (setting.target && !needed_.constants.contains(setting.target->slot)))
        return false;
    Reads reads;
    reads.add(script_.program, *setting.value);
    return std::ranges::all_of(reads.constants, [&](int slot) {
        const auto summed = std::ranges::find_if(
            script_.prefix_sums, [&](const auto& entry) { return entry.second->slot == slot; });
        return done_.contains(
            place_of(*make(Op::Constant, kInt, {}, {},
                           summed != script_.prefix_sums.end() ? summed->first : slot)));
    });
}

void Settings::write_those_ready() {
    const std::vector<Setting>& all = script_.program.settings;
    for (size_t place = 0; place < all.size(); ++place) {
        const Setting& setting = all[place];
        if (!done_.contains(place) && is_ready(setting)) {
            write(setting);
            done_.insert(place);
        }
        const auto sums = setting.target ? script_.prefix_sums.find(setting.target->slot)
                                         : script_.prefix_sums.end();
        if (!done_.contains(place) || sums == script_.prefix_sums.end() ||
            !needed_.constants.contains(sums->second->slot) ||
            !done_.insert(all.size() + 1 + place).second)
            continue;
        const std::string list = writer_.text(setting.target);
        writer_.declare(sums->second,
                        writer_.verbatim(writer_.either("prefix_sums(" + list + ")",
                                                        "(0, *accumulate(" + list + "))"),
                                         kIntList));
    }
}

void Settings::write(const Setting& setting) {
    if (!setting.target && (!tests_ || setting.value->is_number(1))) return;
    writer_.define_defs_of(*setting.value);
    if (!setting.target) {
        return writer_.insist_on(setting.value, setting.name.empty()
                                                    ? "the input breaks a 'require' line"
                                                    : "the program assumes that " + setting.name);
    }
    if (script_.indexes.contains(setting.target->slot)) return write_index(setting);
    writer_.declare(setting.target, setting.value);
}

void Settings::write_index(const Setting& setting) {
    const Expr& each = setting.value->arg(0);
    const ExprPtr& list = each.args[0];
    const Expr& keys = each.arg(1);
    const std::string name = writer_.bind(setting.target);
    if (!writer_.is_cpp()) {
        writer_.set(name, "defaultdict(list)");
        const ExprPtr item = variable_of(each);
        const ExprPtr key = script_.new_local(keys.type.element(), "key");
        const auto add = [&](const ExprPtr& one) {
            writer_.line(
                fmt::format("{}[{}].append({})", name, writer_.text(one), writer_.text(item)));
        };
        return writer_.each(item, list, [&] {
            if (keys.args.size() == 1) return add(keys.args[0]);
            writer_.each(key,
                         writer_.verbatim("set(" + writer_.text(each.args[1]) + ")", keys.type),
                         [&] { add(key); });
        });
    }
    writer_.line(fmt::format("Index<{}, {}> {}{{{}}}", writer_.type_name(keys.type.element()),
                             writer_.type_name(list->type.element()), name, writer_.text(list)));
    const ExprPtr place = script_.new_local(kInt, "i");
    const ExprPtr item = with_checks(element_of(list, place), kPlain);
    writer_.each(place, indices_in(list), [&] {
        for (const ExprPtr& key : keys.args) {
            writer_.line(fmt::format("{}.add({}, {})", name,
                                     writer_.text(substituted(key, *variable_of(each), item)),
                                     writer_.text(place)));
        }
    });
}

void Settings::within_loop(bool tests, Fill fill) {
    const std::set<size_t> before = done_;
    const bool tested = std::exchange(tests_, tests_ && tests);
    fill();
    tests_ = tested;
    done_ = before;
}

void Settings::prepare_for_play() {
    for (const ExprPtr& expr : also_read_) {
        if (!script_.is_varying(*expr)) writer_.define_defs_of(*expr);
    }
    for (const int slot : in_play_.functions)
        writer_.define_defs_of(*make(Op::Call, kInt, {}, {}, slot));
    // A function of the position may name its parameters after where they start.
    for (const ExprPtr& value : script_.has_one_start() ? script_.start() : Next()) {
        if (value->op == Op::Constant && !in_play_.constants.contains(value->slot))
            writer_.names().give_up(writer_.text(value));
    }
}

bool Settings::has_hull() const {
    return std::ranges::any_of(script_.growing, [&](const auto& bound) {
        return needed_.constants.contains(bound.first);
    });
}

void Settings::declare_hull() {
    for (const auto& [slot, from] : script_.growing) {
        const ExprPtr bound = make(Op::Constant, kInt, {}, {}, slot);
        if (needed_.constants.contains(slot))
            writer_.bind_to(
                bound, {writer_.let(script_.name_of(*bound), "long long", writer_.text(from))});
    }
}

void Settings::grow_hull() {
    each_part(script_.starts, [&](const Next& values) {
        for (size_t slot = 0; slot < values.size(); ++slot) {
            const auto grow = [&](const ExprPtr& bound, Op extreme) {
                if (bound && bound->op == Op::Constant && script_.growing.contains(bound->slot) &&
                    needed_.constants.contains(bound->slot))
                    writer_.set(writer_.text(bound),
                                writer_.text(apply(extreme, bound, values[slot])));
            };
            grow(script_.hull[slot].low, Op::MinOfTwo);
            grow(script_.hull[slot].high, Op::MaxOfTwo);
        }
    });
}

void Settings::each_part(const std::vector<Part>& parts, FunctionRef<void(const Next&)> visit) {
    for (const Part& part : parts) {
        for (const ExprPtr& value : part.values) writer_.define_defs_of(*value);
        if (!part.source) {
            visit(part.values);
            continue;
        }
        writer_.define_defs_of(*part.source);
        writer_.each(variable_of(part), part.source, [&] { visit(part.values); });
    }
}

ExprPtr Settings::value_of(const std::vector<Part>& parts, const ExprPtr& turn,
                           const Solution& solution) {
    const auto of_part = [&](Next position) {
        if (script_.program.partizan) position.push_back(turn);
        if (solution.covers && !script_.asked.empty())
            writer_.when(negated(solution.covers(position)), [&] { writer_.line("return false"); });
        return solution.value_of(position);
    };
    if (!script_.is_sum) {
        for (const ExprPtr& value : parts.front().values) writer_.define_defs_of(*value);
        return of_part(parts.front().values);
    }
    const std::string sum = writer_.let("nim_sum", "long long", "0");
    each_part(parts, [&](const Next& position) {
        const std::string value = writer_.text(of_part(position));
        writer_.line(script_.has_sudden_wins ? fmt::format("{0} = nim_add({0}, {1})", sum, value)
                                             : sum + " ^= " + value);
    });
    return writer_.verbatim(sum, kInt);
}

}  // namespace whowins::tools::emit
