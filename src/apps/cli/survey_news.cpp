#include "apps/cli/survey_news.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

constexpr double kSecondsBeforeNews = 0.5;
constexpr double kSecondsBetweenLogLines = 60;
constexpr int kToldProblems = 5;

}  // namespace

SurveyNews::SurveyNews(Console& console, const Budget& budget)
    : console_(console),
      budget_(budget),
      is_terminal_(isatty(STDERR_FILENO) != 0),
      next_line_(is_terminal_ ? kSecondsBeforeNews : kSecondsBetweenLogLines) {}

void SurveyNews::show(const survey::Advance& advance) {
    if (budget_.seconds() < next_line_) return;
    const std::string line =
        fmt::format("{:.0f} s, {} of {}", budget_.seconds(),
                    show_count(advance.settled + advance.examined), counted(advance.games, "game"));
    // It only ever grows, so it covers the one before.
    console_.tell(is_terminal_ ? "\r" + line + " (Ctrl-C stops; the same command goes on)"
                               : "whowins: " + line + "\n");
    is_shown_ = is_terminal_;
    if (!is_terminal_) next_line_ = budget_.seconds() + kSecondsBetweenLogLines;
}

void SurveyNews::hear(const survey::Row& row) {
    if (row.problem.empty() || problems_ > kToldProblems) return;
    clear();
    console_.note(++problems_ > kToldProblems
                      ? "more games have a problem; --export text shows them"
                      : row.game + ": " + row.problem);
}

void SurveyNews::clear() {
    if (std::exchange(is_shown_, false)) console_.tell(fmt::format("\r{:79}\r", ""));
}

}  // namespace whowins::apps::cli
