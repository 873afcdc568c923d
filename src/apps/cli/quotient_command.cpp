#include <fmt/format.h>

#include "apps/cli/commands.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

constexpr size_t kQuotientColumns = 100;

// The items go on as many lines as they need.
std::string wrapped_list(const std::string& heading, const std::vector<std::string>& items) {
    std::string text = heading + (items.empty() ? ": none" : ":");
    size_t line_begins = 0;
    for (const std::string& item : items) {
        if (text.size() - line_begins + item.size() + 2 > kQuotientColumns) {
            line_begins = text.size() + 1;
            text += "\n ";
        }
        text += " " + item + (&item == &items.back() ? "" : ",");
    }
    return text + "\n";
}

// Where a row has room for it, it holds whole periods.
void print_heaps(const Quotient& quotient, Console& console) {
    const auto period = static_cast<size_t>(quotient.period.value_or(10));
    const size_t count = std::min<size_t>(
        quotient.heaps.size(), quotient.period ? quotient.preperiod.value() + period : SIZE_MAX);
    size_t width = 1;
    for (const size_t element : quotient.heaps)
        width = std::max(width, quotient.elements[element].size());
    const size_t room = std::max<size_t>((kQuotientColumns - 8) / (width + 2), 1);
    const size_t across = period <= room ? period * std::max<size_t>(12 / period, 1) : room;
    console.print("\nThe element of each heap:");
    for (size_t heap = 0; heap < count; ++heap) {
        if (heap % across == 0) console.print(fmt::format("\n{:>5}:", heap));
        console.print(fmt::format("  {:>{}}", quotient.elements[quotient.heaps[heap]], width));
    }
    console.print(quotient.period ? fmt::format("\nThe last {} then repeat for ever.\n", period)
                                  : "\n");
}

void print_quotient(const Quotient& quotient, Console& console) {
    console.print(fmt::format("The misère quotient has the order {}, with {} in its P-portion.\n",
                              quotient.elements.size(), quotient.p_portion.size()));
    console.print(
        quotient.period
            ? fmt::format(
                  "Closed: the periodicity theorem proves it for all heaps, with the period "
                  "{} from the heap {} on.\n",
                  *quotient.period, quotient.preperiod.value())
            : fmt::format("Partial: it holds for sums of heaps up to {}; {}.\n", quotient.largest,
                          quotient.why_partial));
    std::vector<std::string> generators;
    std::vector<std::string> relations;
    std::vector<std::string> losses;
    generators.reserve(quotient.generators.size());
    relations.reserve(quotient.relations.size());
    losses.reserve(quotient.p_portion.size());
    for (const auto& [name, heap] : quotient.generators)
        generators.push_back(fmt::format("{} = heap {}", name, heap));
    for (const auto& [word, element] : quotient.relations)
        relations.push_back(fmt::format("{} = {}", word, element));
    for (const size_t element : quotient.p_portion) losses.push_back(quotient.elements[element]);
    console.print("\n" + wrapped_list("Generators", generators) +
                  wrapped_list("Relations", relations) + wrapped_list("P-portion", losses));
    print_heaps(quotient, console);
}

}  // namespace

ExitStatus run_quotient(const Request& request, Console& console) {
    Question question = ask(request);
    const Quotient quotient = question.quotient();
    if (request.json) {
        print_json(quotient, console.printer());
        console.print("\n");
    } else {
        print_quotient(quotient, console);
    }
    if (!quotient.falls_short) return kAnswered;
    console.flush();
    throw LimitError(
        "the quotient of all the heaps that were asked for is unknown: " + quotient.why_partial,
        fmt::format("the one above is exact for heaps up to {}", quotient.largest));
}

}  // namespace whowins::apps::cli
