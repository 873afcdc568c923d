// The function that a judge calls, read from its declaration in C++ or in Python.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/lang/type.hpp"

namespace whowins::tools::emit {

// A type of the judge's.
struct JudgeType {
    enum class Base : u8 { Number, Bool, Letter, Text };

    Base base = Base::Number;
    int lists = 0;
    std::string cpp;  // As C++ declares it; empty if it was written in Python.

    // In bits, the size that its numbers cannot pass; nothing if they may take 64.
    std::optional<int> bits() const;
    // Whether a value of it can be given for an input of this type.
    bool suits(const Type& type) const;
};

struct Parameter {
    std::string name;
    std::optional<JudgeType> shape;
};

struct Signature {
    std::string name;
    std::vector<Parameter> parameters;
    std::optional<JudgeType> returned;
};

// Throws InputError.
Signature read_signature(const std::string& text);

}  // namespace whowins::tools::emit
