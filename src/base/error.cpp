#include "whowins/errors.hpp"

#include <fmt/format.h>

namespace whowins {

std::string Error::report() const {
    std::string text;
    if (place_) {
        text = fmt::format("{}:{}:{}: error: {}\n{}\n{}^{}{}\n", place_->file, place_->line,
                           place_->column, cause_, place_->excerpt, place_->indent,
                           hint_.empty() ? "" : " ", hint_);
    } else {
        text = fmt::format("whowins: error: {}\n", cause_);
    }
    for (const std::string& note : notes_) text += fmt::format("  {}\n", note);
    if (!place_ && !hint_.empty()) text += fmt::format("  {}\n", hint_);
    return text;
}

}  // namespace whowins
