// Only the words and signs that are understood here reach the program.
#include "tools/emit/signature.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "tools/emit/code/library.hpp"
#include "whowins/errors.hpp"

namespace whowins::tools::emit {
namespace {

constexpr int kMaxLists = 8;
constexpr std::string_view kNumberWords = " int long short signed unsigned int32_t int64_t size_t ";

bool is_in_word(char c) { return c == '_' || is_digit(c) || (c > 0 && is_letter(c)); }

class SignatureReader {
public:
    explicit SignatureReader(std::string_view text) : rest_(trim(text)) {}

    Signature run() {
        is_python_ = take("def");
        Signature signature;
        if (!is_python_) signature.returned = cpp_type(0);
        signature.name = name("the name of the function");
        need("(");
        if (is_python_ && take("self")) take(",");
        while (!take(")")) {
            signature.parameters.push_back(parameter());
            if (next() != ")") need(",");
        }
        if (is_python_ && take("-")) {
            need(">");
            signature.returned = python_type(0);
        }
        for (const char* ending : {":", ";", "{", "}"}) take(ending);
        if (!rest_.empty()) refuse("its end");
        if (signature.returned && signature.returned->lists > 0)
            throw InputError("--signature returns a list",
                             "let it return a bool, an int or a string");
        return signature;
    }

private:
    std::string_view next() const {
        const size_t word =
            std::find_if_not(rest_.begin(), rest_.end(), is_in_word) - rest_.begin();
        return rest_.substr(0, std::max<size_t>(word, 1));
    }

    bool take(std::string_view token) {
        if (next() != token) return false;
        rest_ = trim(rest_.substr(token.size()));
        return true;
    }

    [[noreturn]] void refuse(const std::string& wanted) const {
        throw InputError(
            fmt::format("cannot read --signature: expected {} {}", wanted,
                        rest_.empty() ? "at its end" : "before " + quote(rest_)),
            "write it as the judge does, such as 'bool firstWillWin(vector<int> &values)' "
            "or 'def firstWillWin(self, values: List[int]) -> bool'");
    }

    void need(std::string_view token) {
        if (!take(token)) refuse(quote(token));
    }

    std::string name(const char* what) {
        std::string word(next());
        if (word.empty() || !is_in_word(word[0]) || is_digit(word[0])) refuse(what);
        take(word);
        return word;
    }

    Parameter parameter() {
        Parameter made;
        if (!is_python_) made.shape = cpp_type(0);
        made.name = name("the name of a parameter");
        if (is_python_ && take(":")) made.shape = python_type(0);
        return made;
    }

    JudgeType cpp_type(int depth) {
        const bool is_const = take("const");
        if (take("std")) {
            need(":");
            need(":");
        }
        JudgeType shape;
        const std::string word(next());
        if (depth < kMaxLists && take("vector")) {
            need("<");
            shape = cpp_type(depth + 1);
            need(">");
            shape = {shape.base, shape.lists + 1, "vector<" + shape.cpp + ">"};
        } else if (take("bool") || take("char") || take("string")) {
            shape = {word == "bool"   ? JudgeType::Base::Bool
                     : word == "char" ? JudgeType::Base::Letter
                                      : JudgeType::Base::Text,
                     0, word};
        } else {
            for (; is_among(next(), kNumberWords); take(next()))
                shape.cpp.append(shape.cpp.empty() ? "" : " ").append(next());
            if (shape.cpp.empty()) refuse("a type: bool, char, string, a kind of int, or a vector");
        }
        if (take("const") || is_const) shape.cpp.insert(0, "const ");
        if (depth == 0 && take("&")) shape.cpp += '&';
        return shape;
    }

    JudgeType python_type(int depth) {
        if (depth < kMaxLists && (take("List") || take("list"))) {
            need("[");
            const JudgeType element = python_type(depth + 1);
            need("]");
            return {element.base, element.lists + 1, {}};
        }
        if (take("int")) return {};
        if (take("bool")) return {JudgeType::Base::Bool, 0, {}};
        if (!take("str")) refuse("a type: int, bool, str or a List");
        return {JudgeType::Base::Text, 0, {}};
    }

    std::string_view rest_;
    bool is_python_ = false;
};

}  // namespace

std::optional<int> JudgeType::bits() const {
    const auto has = [&](const char* word) { return cpp.find(word) != std::string::npos; };
    if (base == Base::Bool) return 0;
    if (base != Base::Number || cpp.empty() || has("long") || has("64") || has("size_t")) return {};
    return has("unsigned") ? 32 : 31;
}

bool JudgeType::suits(const Type& type) const {
    const bool is_numeric = base == Base::Number || base == Base::Bool;
    switch (type.base) {
        case Type::Base::Tuple: return false;
        case Type::Base::Set: return is_numeric && lists == type.lists + 1;
        case Type::Base::Bag: return is_numeric && lists == 1 && type.lists == 0;
        // A str may come as a list of its characters.
        case Type::Base::Str:
            return !is_numeric && (lists == type.lists || (lists == type.lists + 1 &&
                                                           (base == Base::Letter || cpp.empty())));
        default: return is_numeric && lists == type.lists;
    }
}

Signature read_signature(const std::string& text) { return SignatureReader(text).run(); }

}  // namespace whowins::tools::emit
