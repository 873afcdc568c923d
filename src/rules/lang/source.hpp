#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "base/integers.hpp"
#include "base/layers.hpp"
#include "whowins/errors.hpp"

namespace whowins::rules {

// Characters of a Source, from `begin` up to but not including `end`.
struct Span {
    u32 begin = 0;
    u32 end = 0;
};

// A slip has a meaning, but most likely not the one that was meant: an index that comes out
// negative, `10^6`, or `{2, 2}` for a bag.
enum class Slips : u8 { Refused, TakenAsWritten };

// A text that errors can point into.
class Source {
public:
    Source(std::string name, std::u32string text, Slips slips = Slips::Refused)
        : name_(std::move(name)), text_(std::move(text)), slips_(slips) {}

    // The first text, then the second. Errors past the first name the second.
    Source(const Source& first, std::shared_ptr<const Source> second)
        : name_(first.name_),
          text_(first.text_ + U'\n' + second->text_),
          appendix_(std::move(second)) {}

    const std::string& name() const { return name_; }
    const std::u32string& text() const { return text_; }
    bool refuses_slips() const { return slips_ == Slips::Refused; }
    std::string text(Span span) const;
    // Where the second text begins; past the end if there is none.
    size_t appendix_begin() const {
        return appendix_ ? text_.size() - appendix_->text_.size() : text_.size() + 1;
    }
    Place place(Span span) const;

    template <class Kind = InputError>
    [[noreturn]] void fail(Span span, std::string cause, std::string hint = {}) const {
        throw Kind(std::move(cause), std::move(hint), place(span));
    }

private:
    std::string name_;
    std::u32string text_;
    Slips slips_ = Slips::Refused;
    std::shared_ptr<const Source> appendix_;
};

}  // namespace whowins::rules
