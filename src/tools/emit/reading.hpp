// How the free inputs come into a program from standard input.
#pragma once

#include "tools/emit/code/writer.hpp"
#include "tools/judge/fields.hpp"
#include "whowins/programs.hpp"

namespace whowins::tools::emit {

class Reader {
public:
    // It keeps the references.
    Reader(Writer& writer, const std::vector<judge::Field>& fields, Cases cases);

    void begin();
    // Binds the inputs for `body`, in a loop if there are several cases. `number`, unless it is
    // null, counts those from 1. With `keeps`, they are stored for each_kept_case().
    void each_case(const ExprPtr& number, bool keeps, Fill body);
    void each_kept_case(const ExprPtr& number, Fill body);

private:
    bool is_only_ints() const;
    void read_only_ints();
    void read_fields();
    void read_end();
    ExprPtr in_script(const ExprPtr& expr) const;
    std::string length_text(const judge::Field& field, size_t depth);
    void read_cpp(const std::string& place, const Type& type, const judge::Field& field,
                  size_t depth);
    void read_items(const std::string& place, const Type& type, const judge::Field& field,
                    size_t depth);
    std::string read_python(const Type& type, const judge::Field& field, size_t depth);

    Writer& writer_;
    const std::vector<judge::Field>& fields_;
    Cases cases_;
    std::vector<ExprPtr> variables_;  // For each field, and then the spare locals.
    std::vector<ExprPtr> inputs_;
    std::string words_;  // In Python.
    std::string kept_;
};

// For the opening comment, as in "n; the length of coins, then its elements".
std::string describe_reading(const std::string& name, const Type& type);

}  // namespace whowins::tools::emit
