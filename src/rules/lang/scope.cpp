#include "rules/lang/scope.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "rules/lang/builtins.hpp"
#include "rules/lang/habits.hpp"

namespace whowins::rules {

Scope::Nested::Nested(Scope& scope, const syntax::Declaration& def) : Nested(scope) {
    scope.first_local_ = size_;
    scope.def_ = &def;
}

Scope::Nested::~Nested() {
    for (; scope_.locals_.size() > size_; scope_.locals_.pop_back()) {
        const Symbol& local = scope_.locals_.back();
        scope_.places_[local.name].pop_back();
        if (local.kind == Symbol::Kind::Local) scope_.ended_[local.name] = local.span;
    }
    scope_.first_local_ = first_local_;
    scope_.def_ = def_;
}

void Scope::declare(Symbol symbol) {
    const Symbol* other = find(symbol.name);
    const bool may_hide = symbol.kind == Symbol::Kind::Argument && other != nullptr &&
                          other->kind < Symbol::Kind::Def;
    if (other != nullptr && !may_hide) {
        source_.fail(symbol.span,
                     fmt::format("'{}' is already declared, on line {}", symbol.name,
                                 source_.place(other->span).line),
                     "choose another name");
    }
    if (symbol.kind <= Symbol::Kind::Def) {
        const std::string name = symbol.name;
        globals_.emplace(name, std::move(symbol));
    } else {
        places_[symbol.name].push_back(locals_.size());
        locals_.push_back(std::move(symbol));
    }
}

const Symbol* Scope::find(const std::string& name) const {
    if (const auto places = places_.find(name);
        places != places_.end() && !places->second.empty() && places->second.back() >= first_local_)
        return &locals_[places->second.back()];
    const auto found = globals_.find(name);
    if (found == globals_.end()) return nullptr;
    return def_ == nullptr || found->second.span.begin < def_->span.begin ? &found->second
                                                                          : nullptr;
}

void Scope::unknown(const std::string& name, Span span, bool is_call) const {
    if (def_ != nullptr && def_->name == name) {
        source_.fail(span, fmt::format("'{}' uses itself, but a def cannot be recursive", name),
                     "write a comprehension, or list the values in a 'let'");
    }
    for (const syntax::Declaration& later : declarations_) {
        if (later.name != name || later.kind > syntax::Declaration::Kind::Def) continue;
        source_.fail(span, fmt::format("'{}' is used before it is declared", name),
                     fmt::format("its declaration, on line {}, has to come first",
                                 source_.place(later.span).line));
    }
    if (const auto ended = ended_.find(name); ended != ended_.end()) {
        source_.fail(span,
                     fmt::format("the local '{}' of line {} ended with its block", name,
                                 source_.place(ended->second).line),
                     "declare it with 'let' before that block, and assign to it there");
    }
    const std::string cause =
        fmt::format("there is no {} '{}'", is_call ? "function" : "variable", name);
    std::vector<std::string> names = is_call ? builtin_names() : std::vector<std::string>{"turn"};
    if (!is_call && is_builtin(name)) {
        source_.fail(span, fmt::format("'{}' is a function", name),
                     fmt::format("call it: '{}(...)'", name));
    }
    for (const auto& [known, symbol] : globals_) {
        if (find(known) != nullptr && (symbol.kind == Symbol::Kind::Def) == is_call)
            names.push_back(known);
    }
    std::sort(names.begin(), names.end());
    for (size_t i = first_local_; i < locals_.size() && !is_call; ++i)
        names.push_back(locals_[i].name);
    const std::string_view habit = is_call ? hint_for_function(name) : hint_for_variable(name);
    source_.fail(
        span, cause,
        !habit.empty()
            ? std::string(habit)
            : did_you_mean(name, names,
                           is_call ? "the built-in functions are " + join(builtin_names(), ", ")
                           : def_ != nullptr && !def_->value
                               ? fmt::format("declare a local first, as in 'let {} = 0'", name)
                               : "declare it first, with 'param', 'state' or 'let'"));
}

}  // namespace whowins::rules
