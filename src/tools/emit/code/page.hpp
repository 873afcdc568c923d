// Lines of code in nested blocks, laid out with braces or with indentation alone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "base/integers.hpp"
#include "whowins/programs.hpp"

namespace whowins::tools::emit {

class Page {
public:
    enum class Kind : u8 {
        Statement,  // C++ adds the ';'.
        Comment,
        Blank,
        If,
        Else,
        Loop,
        Block,   // Always has its braces.
        Lambda,  // And a ';' after them.
    };

    explicit Page(Language language) : language_(language) {}

    void add(Kind kind, std::string text = {}) { insert(size(), kind, std::move(text)); }
    // Lines of the innermost open block.
    size_t size() const { return open_.back().size(); }
    void insert(size_t place, Kind kind, std::string text);
    // `fill` adds the lines inside. Throws LimitError past what the language can nest.
    void add_block(Kind kind, std::string head, FunctionRef<void()> fill);
    // `conjunct` is the test as an operand of `and`, for when two of them become one.
    void add_if(std::string test, std::string conjunct, FunctionRef<void()> fill);

    // In the head of the latest block, which is a C++ function, leaves out those of the names of
    // its parameters that its body does not have.
    void drop_unused(const std::vector<std::string>& names);

    std::string text(int indent) const;

private:
    struct Line {
        Kind kind;
        std::string text;
        std::vector<Line> body;
        std::string conjunct = {};
    };

    void lay_out(const std::vector<Line>& lines, int indent, std::string& out) const;
    void lay_out_cpp(const Line& line, const std::string& prefix, bool in_chain, int indent,
                     std::string& out) const;
    Line headed(const Line& line, bool is_alone, int indent) const;
    void put(std::string_view code, int indent, std::string& out) const;

    Language language_;
    std::vector<std::vector<Line>> open_{1};
    int loops_ = 0;
};

// A user's text as comment lines that fit the page. Nothing in it can end the comment, join the
// next line to it, or be taken for a directive.
std::string as_comment(Language language, std::string_view text, int indent = 0);

// Calls `visit` on each name in the code, outside strings and comments.
void each_name(Language language, std::string_view code, FunctionRef<void(std::string_view)> visit);

}  // namespace whowins::tools::emit
