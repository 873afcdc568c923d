#include "rules/lang/example.hpp"

#include "base/text.hpp"

namespace whowins::rules {
namespace {

std::string written_example(const Type& type) {
    if (type.is_number()) return type == kInt ? "1" : "true";
    if (type == kStr) return "'a'";
    if (!type.is_tuple()) return "[" + written_example(type.element()) + "]";
    std::vector<std::string> fields;
    for (const Type& field : type.fields()) fields.push_back(written_example(field));
    return "(" + join(fields, ",") + ")";
}

}  // namespace

std::string typed_example(const Type& type) {
    if (type.is_number()) return type == kInt ? "10" : "true";
    if (type == kStr) return "abc";
    if (type == kBool.list_of()) return "true,false";
    if (type == kStr.list_of()) return "abc,de";
    if (type == kStr.list_of().list_of()) return "\"xo.|..x\"";
    if (type == kBool.list_of().list_of()) return "\"110|011\"";
    return type.holds_numbers() && !type.is_tuple() ? "1,2,4" : '"' + written_example(type) + '"';
}

}  // namespace whowins::rules
