#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/function_ref.hpp"
#include "lang/program.hpp"
#include "lang/scope.hpp"

namespace whowins {

// Gives expressions their types, and adds the locals and defs that they need to a Program.
class ExpressionChecker {
public:
    ExpressionChecker(Program& program, Scope& scope) : program_(program), scope_(scope) {}

    ExprPtr check(const syntax::Node& node);
    ExprPtr condition(const syntax::Node& node);
    ExprPtr number(const syntax::Node& node, std::string_view role);
    // Something to walk over.
    ExprPtr source(const syntax::Node& node);
    // A loop whose elements are those of a comprehension or of a collection.
    ExprPtr loop_over(const syntax::Node& node);

    // `at` is where the operator stands.
    ExprPtr binary(std::string_view symbol, const ExprPtr& left, const ExprPtr& right, Span at);
    ExprPtr index(const ExprPtr& collection, const ExprPtr& position, Span span) const;
    ExprPtr as_set(const ExprPtr& collection, Span span) const;
    Type common(Type so_far, const Expr& next) const;
    void need_element(const Expr& collection, const Expr& element) const;
    ExprPtr within_limits(ExprPtr expr) const;

    ExprPtr new_local(Type type, Span span);
    ExprPtr declare_local(Symbol::Kind kind, const std::string& name, Span span, Type type);

    // A def gets its types from each call, but its names are checked even if there is none.
    void check_names(const syntax::Declaration& def);

    // Where `turn` was first read.
    std::optional<Span> turn_read() const { return turn_read_; }
    // Runs `work` so that its reads of `turn`, through defs too, do not count.
    void outside_play(FunctionRef<void()> work);

    [[noreturn]] void fail(Span span, std::string cause, std::string hint = {}) const {
        program_.source->fail(span, std::move(cause), std::move(hint));
    }

private:
    ExprPtr check_by_kind(const syntax::Node& node);
    ExprPtr name(const syntax::Node& node);
    ExprPtr unary(const syntax::Node& node);
    ExprPtr chain(const syntax::Node& node);
    ExprPtr compare(const syntax::Node& link, const ExprPtr& left, const ExprPtr& right) const;
    ExprPtr slice(const syntax::Node& node);
    ExprPtr display(const syntax::Node& node);
    ExprPtr clauses(const syntax::Node& generator, size_t first);
    ExprPtr call(const syntax::Node& node);
    int instantiate(const syntax::Declaration& def, const std::vector<Type>& types, Span at);
    void check_names(const syntax::Node& node);
    void need_sequence(const Expr& value) const;

    Program& program_;
    Scope& scope_;
    std::map<std::pair<const syntax::Declaration*, std::vector<Type>>, int> instances_;
    std::optional<Span> turn_read_;
    int depth_ = 0;
};

}  // namespace whowins
