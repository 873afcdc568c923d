// Reads a judge's input file word by word, as an emitted program does.
#pragma once

#include "tools/judge/fields.hpp"

namespace whowins::tools::judge {

// All that reads throws InputError, with the place in the file.
class CaseReader {
public:
    // It keeps the references, and `bytes`.
    CaseReader(const Program& rules, const std::vector<Field>& fields, std::string name,
               std::string_view bytes, Meter& meter);

    bool is_at_end();
    i64 count(const std::string& of_what);
    // The inputs point into the rules.
    std::vector<FixedInput> next_case();
    void need_end();
    // Where the latest case began.
    Place place_of_case() const { return place_of(case_begin_); }

private:
    std::string_view word(const std::string& for_what);
    i64 number(const std::string& for_what);
    Value value(const Type& type, std::span<const std::optional<i64>> lengths,
                const std::string& name);
    Place place_of(size_t offset) const;
    [[noreturn]] void fail(const std::string& cause, const std::string& way_out) const;

    const Program& rules_;
    const std::vector<Field>& fields_;
    std::string name_;
    std::string decoded_;
    std::string_view text_;
    Meter& meter_;
    const Program frame_;
    const Constants no_constants_;
    Evaluator evaluator_;
    size_t at_ = 0;
    size_t word_begin_ = 0;
    size_t case_begin_ = 0;
};

}  // namespace whowins::tools::judge
