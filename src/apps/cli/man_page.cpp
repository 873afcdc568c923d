#include <fmt/format.h>

#include <algorithm>

#include "apps/cli/help.hpp"

namespace whowins::apps::cli {
namespace {

constexpr const char* kOpening = R"(.SH NAME
whowins \- find who wins a two-player game, exactly, from its rules
.SH SYNOPSIS
.B whowins
.I COMMAND
.RI [ GAME ]
.RI [ name = value ...]
.RI [ OPTION ...]
.SH DESCRIPTION
.B whowins
reads the rules of a game, picks an algorithm, and says who wins and with which move.
It makes tables, finds and proves the law that holds for every size, and writes the solution as a
C++ or Python program.
An answer is exact, or it is unknown with the reason.
Outcomes are for the player to move.
.PP
A value is a constant expression of the rules language, such as
.B n=10**18
or
.BR coins=[1,2,4] ;
.IB name =@ FILE
reads it from a file.
.SH COMMANDS
)";

constexpr const char* kClosing = R"(.SH EXIT STATUS
.TP
.B 0
Answered, whoever wins.
.TP
.B 1
A check failed: an expect line, a stress run, a claim or a certificate.
.TP
.B 2
Wrong rules, inputs or usage.
.TP
.B 3
A limit of time, memory or size was reached.
.TP
.B 70
A fault in whowins itself.
.SH ENVIRONMENT
.TP
.B WHOWINS_CACHE
The folder for compiled rules; by default, whowins in $XDG_CACHE_HOME or in \(ti/.cache.
.TP
.B WHOWINS_CXX
The compiler; by default, the first of c++, g++ and clang++.
.TP
.BR WHOWINS_Z3 ", " WHOWINS_CVC5
The provers.
.SH EXAMPLES
.EX
whowins solve can\-i\-win top=10 total=11
whowins table kayles n=0..100 \-\-grundy
whowins law divisor
whowins show coins >mine.game
.EE
.SH SEE ALSO
The whole manual is in
.I share/doc/whowins
of the prefix that whowins is installed in.
)";

// Text that roff takes for nothing else, also at the start of a line.
std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text) {
        switch (letter) {
            case '\\': escaped += "\\e"; break;
            case '-': escaped += "\\-"; break;
            case '\'': escaped += "\\(aq"; break;
            case '\n': escaped += ' '; break;
            default: escaped += letter;
        }
    }
    return escaped;
}

std::string entry_of(const OptionHelp& option) {
    const std::string value = option.value.empty() ? "" : " \\fI" + roff(option.value) + "\\fR";
    return fmt::format(".TP\n\\f{}{}\\fR{}\n{}\n", option.is_positional() ? 'I' : 'B',
                       roff(option.name), value, roff(option.help));
}

// The options that `solve` and `play` have in common, and so every command that asks about a game.
std::vector<OptionHelp> common_options(const std::vector<CommandHelp>& commands) {
    const auto options_of = [&](std::string_view name) {
        return std::ranges::find(commands, name, &CommandHelp::name)->options;
    };
    std::vector<OptionHelp> common = options_of("solve");
    const std::vector<OptionHelp> others = options_of("play");
    std::erase_if(common, [&](const OptionHelp& option) {
        return std::ranges::count(others, option.help, &OptionHelp::help) == 0;
    });
    return common;
}

std::string section_of(const CommandHelp& command, const std::vector<OptionHelp>& common) {
    std::string usage = command.name;
    std::string entries;
    std::string also;
    for (const OptionHelp& option : command.options) {
        if (option.is_positional()) {
            const std::string word = option.name + (option.repeats ? "..." : "");
            usage += option.is_required ? " " + word : " [" + word + "]";
        }
        const bool is_common = std::ranges::any_of(common, [&](const OptionHelp& other) {
            return other.name == option.name && other.help == option.help;
        });
        if (!is_common) entries += entry_of(option);
        if (is_common && !option.is_positional()) also += " " + option.name;
    }
    return fmt::format(".SS {}\n{}.\n{}{}", roff(usage), roff(command.help), entries,
                       also.empty() ? "" : ".PP\nAlso:" + roff(also) + "\n");
}

}  // namespace

std::string man_page(const std::vector<CommandHelp>& commands) {
    const std::vector<OptionHelp> common = common_options(commands);
    std::string page = ".TH WHOWINS 1 \"\" \"whowins " WHOWINS_VERSION "\"\n.nh\n.ad l\n";
    page += kOpening;
    for (const CommandHelp& command : commands) page += section_of(command, common);
    page += ".SH COMMON OPTIONS\n";
    for (const OptionHelp& option : common) page += entry_of(option);
    return page + kClosing;
}

}  // namespace whowins::apps::cli
