#include "laws/find/statements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace whowins::laws {

std::string statement_of(const Inquiry& inquiry, const std::string& law) {
    if (inquiry.grundy) return fmt::format("The Grundy value is {}.", law);
    if (inquiry.rules->scoring) return fmt::format("The score is {}.", law);
    const auto turn = inquiry.given.find("turn");
    const char* mover = !inquiry.rules->partizan ? "The player to move"
                        : turn == inquiry.given.end() || turn->second.number() == 0
                            ? "With the move (turn=0), the first player"
                            : "With the move (turn=1), the second player";
    if (law == "true") return fmt::format("{} always loses.", mover);
    if (law == "false") return fmt::format("{} never loses.", mover);
    return fmt::format("{} loses exactly when {}.", mover, law);
}

std::string basis_of_too_few(const Evidence& evidence) {
    if (evidence.samples().empty() && evidence.trouble().empty()) {
        return "None of the small inputs that were tried meets the 'require' lines. An 'expect' "
               "line would give it a start.";
    }
    return std::string(
        trim(fmt::format("Search valued only {}. {}", evidence.extent(), evidence.trouble())));
}

std::string basis_of_proof(const Family& family) {
    std::vector<std::string> names;
    for (const Variable& variable : family.free()) names.push_back(variable.name);
    return fmt::format("It holds for every {} that the rules allow, over unbounded integers.",
                       join(names, " and "));
}

std::string basis_of_conjecture(const Evidence& evidence, size_t fitted_to, i64 beyond,
                                const std::string& missing) {
    std::string basis = fmt::format("It agrees with search at {}.", evidence.extent());
    const auto later = std::span(evidence.samples()).subspan(fitted_to);
    if (fitted_to > 0)
        basis += fmt::format(" It was not fitted to {} of them.",
                             show_count(std::ranges::count_if(later, &Sample::is_start)));
    if (beyond > 0)
        basis += fmt::format(" It agrees with the moves at {}.", counted(beyond, "larger start"));
    if (!evidence.trouble().empty()) basis += " " + evidence.trouble();
    if (!missing.empty()) basis += kNoProof + missing + (missing.ends_with('.') ? "" : ".");
    return basis;
}

}  // namespace whowins::laws
