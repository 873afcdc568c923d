#pragma once

#include <string>

#include "solve/native/generate.hpp"

namespace whowins::solve {

// The C++ type of a value, and the tag by which the runtime's templates know its type.
std::string value_type(Type type);
std::string type_tag(Type type);
// The C++ type of a collection's cells.
std::string cell_type(Type type);

// Writes expressions. In the text, `r` is the runtime and `s` the state.
class ExpressionWriter {
public:
    explicit ExpressionWriter(const Program& program) { imports_.onces.resize(program.onces); }

    // What the body of a walk allows.
    enum class Body : u8 {
        Keeps,   // It may store a collection that is used later.
        Drops,   // Nothing that it puts into the arena outlasts it.
        Copied,  // The same, and it may be written out several times.
    };

    std::string write(const Expr& expr);
    // A call that binds the local `slot` to each element of `source` and runs `body`: statements
    // that return false to stop. It is false if it was stopped.
    std::string walk(const Expr& source, int slot, const std::string& body, Body kind);

    const Imports& imports() const { return imports_; }

private:
    std::string operation(const Expr& expr);
    std::string literal(const Expr& expr);
    std::string comparison(const Expr& expr);
    std::string search(const Expr& expr);
    std::string slice(const Expr& expr);
    std::string fold(const Expr& expr);
    std::string loop(const Expr& clauses, const std::string& use, Body kind);
    std::string list(const Expr& expr);
    std::string subsets(const Expr& source, bool kept);
    std::string links(const Expr& expr);
    std::string elements(const Expr& source);
    std::string arguments(const Expr& expr, const char* first = nullptr);

    Imports imports_;
    int link_tables_ = 0;
};

}  // namespace whowins::solve
