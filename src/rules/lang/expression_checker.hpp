#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/function_ref.hpp"
#include "rules/lang/program.hpp"
#include "rules/lang/scope.hpp"

namespace whowins::rules {

// Names in a tuple or a list, as in `for i, x in`.
bool is_pattern(const syntax::Node& node);
// Throws if the fields are none or past the limit.
Type tuple_type(const Source& source, const std::vector<Type>& fields, Span span);
ExprPtr field_of(const ExprPtr& tuple, i64 index, Span span);
std::vector<ExprPtr> fields_of(const ExprPtr& tuple);
ExprPtr indices_of(const ExprPtr& list, Span span);
// Whether working it out twice costs no more than keeping it.
bool is_cheap(const ExprPtr& expr);
// Another call of the same def.
ExprPtr with_arguments(const ExprPtr& call, Span span, std::vector<ExprPtr> args);

// How a For clause runs: the local `variable` walks `source`, and gives the pattern `element`.
struct Walk {
    ExprPtr source;
    ExprPtr variable;
    ExprPtr element;
};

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
    ExprPtr index(const ExprPtr& collection, const ExprPtr& position, Span span,
                  bool counts_from_end = false) const;
    ExprPtr as_set(const ExprPtr& value, Span span);
    ExprPtr as_list(const ExprPtr& collection);
    ExprPtr as_bag(const ExprPtr& collection);
    // A tuple, a bag or a set of letters as a list, and anything else as it is.
    ExprPtr plain(const ExprPtr& value);
    // A list or a set as a bag if that is wanted, and anything else as it is.
    ExprPtr converted(const ExprPtr& value, const Type& wanted);
    ExprPtr tuple(std::vector<ExprPtr> fields, Span span) const;
    Type common(Type so_far, const Expr& next) const;
    void need_element(const Expr& collection, const Expr& element) const;
    ExprPtr within_limits(ExprPtr expr) const;

    Walk walk(const syntax::Node& clause);
    // Calls `bind` for each place of the pattern, with its part of the value. `hold` is given what
    // should be worked out only once, and returns how to read it.
    void unpack(const syntax::Node& pattern, const ExprPtr& value,
                FunctionRef<ExprPtr(const ExprPtr&)> hold,
                FunctionRef<void(const syntax::Node&, const ExprPtr&)> bind);
    // What `build` makes of the values, each of which is worked out once. It may read nothing else.
    ExprPtr with_values(std::vector<ExprPtr> values, Span span,
                        FunctionRef<ExprPtr(const std::vector<ExprPtr>&)> build);

    // The def that the node names, or null.
    const syntax::Declaration* find_def(const syntax::Node& node) const;
    ExprPtr call(const syntax::Declaration& def, std::vector<ExprPtr> args, Span at);

    struct Prelude;
    // A call of a def of the prelude.
    ExprPtr call_prelude(const std::string& name, std::vector<ExprPtr> args, Span at);

    // Counts one level of the checker's own recursion.
    class Deeper {
    public:
        Deeper(ExpressionChecker& checker, Span at);
        Deeper(const Deeper&) = delete;
        Deeper& operator=(const Deeper&) = delete;
        ~Deeper() { --checker_.depth_; }

    private:
        ExpressionChecker& checker_;
    };

    ExprPtr new_local(Type type, Span span);
    ExprPtr declare_local(Symbol::Kind kind, const std::string& name, Span span, Type type);

    // A def gets its types from each call, but even if there is none its names are checked, and
    // that it returns a value.
    void check_names(const syntax::Declaration& def);

    // Where `turn` was first read.
    std::optional<Span> turn_read() const { return turn_read_; }
    // Runs `work` so that its reads of `turn`, through defs too, do not count.
    void outside_play(FunctionRef<void()> work);

    [[noreturn]] void fail(Span span, std::string cause, std::string hint = {}) const {
        program_.source->fail(span, std::move(cause), std::move(hint));
    }

private:
    ExprPtr converted_each(Op conversion, const ExprPtr& collection);
    ExprPtr check_by_kind(const syntax::Node& node);
    ExprPtr name(const syntax::Node& node);
    ExprPtr unary(const syntax::Node& node);
    ExprPtr chain(const syntax::Node& node);
    ExprPtr compare(const syntax::Node& link, ExprPtr left, ExprPtr right);
    ExprPtr field(const ExprPtr& tuple, const ExprPtr& position, Span span) const;
    ExprPtr slice(const syntax::Node& node);
    ExprPtr display(const syntax::Node& node);
    ExprPtr clauses(const syntax::Node& generator, size_t first);
    ExprPtr call(const syntax::Node& node);
    Function instantiate(const syntax::Declaration& def, const std::vector<Type>& types, Span at);
    // Returns a call of it that lacks its arguments.
    ExprPtr add_function(Function function);
    void declare_names(Symbol::Kind kind, const syntax::Node& pattern);
    void check_names(const std::vector<syntax::Statement>& block);
    void check_names(const syntax::Node& node);
    void need_sequence(const Expr& value) const;

    Program& program_;
    Scope& scope_;
    using Instances = std::map<std::pair<const syntax::Declaration*, std::vector<Type>>, ExprPtr>;
    Instances instances_;
    std::vector<Instances::iterator> instances_in_order_;
    std::shared_ptr<Prelude> prelude_;
    std::optional<Span> turn_read_;
    int depth_ = 0;
};

}  // namespace whowins::rules
