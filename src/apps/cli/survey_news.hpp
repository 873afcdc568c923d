#pragma once

#include "apps/cli/console.hpp"
#include "apps/survey/survey.hpp"

namespace whowins::apps::cli {

// What a survey says on standard error: the first games that fail, and how far it is. On a terminal
// that is a line that the next replaces, and in a log a line a minute.
class SurveyNews {
public:
    SurveyNews(Console& console, const Budget& budget);
    SurveyNews(const SurveyNews&) = delete;
    SurveyNews& operator=(const SurveyNews&) = delete;
    ~SurveyNews() { clear(); }

    void show(const survey::Advance& advance);
    void hear(const survey::Row& row);
    void clear();

private:
    Console& console_;
    const Budget& budget_;
    bool is_terminal_;
    bool is_shown_ = false;
    double next_line_;
    int problems_ = 0;
};

}  // namespace whowins::apps::cli
