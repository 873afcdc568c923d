#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "rules/lang/expr.hpp"
#include "rules/lang/syntax.hpp"

namespace whowins::rules {

struct Symbol {
    enum class Kind : u8 { Param, State, Let, Def, Choice, Local, LoopVariable, Argument };

    Kind kind;
    std::string name;
    Span span;
    ExprPtr value;                             // What reading it gives; null for a Def.
    const syntax::Declaration* def = nullptr;  // For a Def.
};

// The names that can be used at some point of the rules.
class Scope {
public:
    // `declarations` are those of the whole file, so that a name used too early is recognised.
    Scope(const Source& source, const std::vector<syntax::Declaration>& declarations)
        : source_(source), declarations_(declarations) {}

    // Refuses a name that would hide another, but an argument of a def may hide a global variable.
    void declare(Symbol symbol);
    const Symbol* find(const std::string& name) const;
    const std::unordered_map<std::string, Symbol>& globals() const { return globals_; }
    [[noreturn]] void unknown(const std::string& name, Span span, bool is_call) const;

    // Until it ends, locals are declared; then they are gone.
    class Nested {
    public:
        explicit Nested(Scope& scope) : scope_(scope), size_(scope.locals_.size()) {}
        // The body of a def: it sees no local, and nothing that was declared after the def.
        Nested(Scope& scope, const syntax::Declaration& def);
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;
        ~Nested();

    private:
        Scope& scope_;
        size_t size_;
        size_t first_local_ = scope_.first_local_;
        const syntax::Declaration* def_ = scope_.def_;
    };

private:
    const Source& source_;
    const std::vector<syntax::Declaration>& declarations_;
    std::unordered_map<std::string, Symbol> globals_;
    std::vector<Symbol> locals_;
    std::unordered_map<std::string, std::vector<size_t>> places_;  // Of each name in `locals_`.
    size_t first_local_ = 0;
    const syntax::Declaration* def_ = nullptr;
    std::unordered_map<std::string, Span> ended_;  // Locals whose block is over.
};

}  // namespace whowins::rules
