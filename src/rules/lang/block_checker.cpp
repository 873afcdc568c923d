#include "rules/lang/block_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "base/text.hpp"
#include "rules/lang/depth.hpp"
#include "rules/lang/limits.hpp"

namespace whowins::rules {
namespace {

using syntax::Node;
using Kind = Statement::Kind;

// A longer block stays one, so that its expression cannot nest too deep.
constexpr int kMaxStatementsInExpression = 64;
// Each has the block checked again.
constexpr int kMaxWidenings = 500;

// A block of nothing but `if` and `return` as one expression; null for any other.
ExprPtr as_expression(std::span<const Statement> block, const Type& type) {
    if (block.empty()) return nullptr;
    const Statement& first = block.front();
    if (first.kind != Kind::If) return first.kind == Kind::Return ? first.value : nullptr;
    const ExprPtr then = as_expression(first.body, type);
    const ExprPtr otherwise =
        as_expression(first.otherwise.empty() ? block.subspan(1) : first.otherwise, type);
    if (!then || !otherwise) return nullptr;
    return make(Op::Choose, type, first.span, {first.value, then, otherwise});
}

// Thrown when an assignment shows that a local needs a wider type than it began with, as after
// `let xs = []`. The block is then checked again.
struct Widened {};

template <class Attempt>
auto until_settled(const Attempt& attempt) {
    for (;;) {
        try {
            return attempt();
        } catch (const Widened&) {
            continue;
        }
    }
}

class BlockChecker {
public:
    BlockChecker(ExpressionChecker& checker, Scope& scope, const Program& program)
        : checker_(checker), scope_(scope), program_(program) {}

    Move move(const syntax::Declaration& declaration) {
        const Scope::Nested nested(scope_);
        Move made{declaration.name, {}, {}};
        for (const Node& clause : declaration.variables) {
            choose(clause, made);
            need_depth(*program_.source, declaration.span, "a move's choices",
                       static_cast<int>(made.choices.size()), kMaxNesting);
        }
        if (declaration.value) {
            made.body.push_back(statement_of(Kind::Require, declaration.value->span,
                                             checker_.condition(*declaration.value)));
        }
        for (const syntax::Statement& written : declaration.body) check(written, made.body);
        return made;
    }

    Function function(const syntax::Declaration& def, const std::vector<Type>& types) {
        const Scope::Nested nested(scope_, def);
        result_ = Type{Type::Base::Unknown};
        Function made;
        for (size_t i = 0; i < types.size(); ++i)
            made.arguments.push_back(declare(Symbol::Kind::Argument, def.variables[i], types[i]));
        made.block = block(def.body);
        made.type = *result_;
        int statements = 0;
        each_statement(made.block, [&](const Statement&) { ++statements; });
        if (statements <= kMaxStatementsInExpression)
            made.body = as_expression(made.block, made.type);
        if (made.body) {
            made.block.clear();
            made.type = made.body->type;
        }
        return made;
    }

private:
    // Each name of a pattern becomes a choice with one value.
    void choose(const Node& clause, Move& move) {
        const Node& pattern = clause.children[1];
        Walk walk = checker_.walk(clause);
        // Equal elements of a bag would make one move several times.
        if (walk.source->op == Op::ToList && walk.source->arg(0).type == kBag)
            walk.source = checker_.as_set(walk.source, walk.source->span);
        move.choices.push_back({walk.variable, walk.source});
        if (pattern.kind == Node::Kind::Name) {
            scope_.declare({Symbol::Kind::Choice, pattern.text, pattern.span, walk.variable});
            return;
        }
        move.unshown.push_back(walk.variable->slot);
        const auto only = [&](const ExprPtr& value) {
            move.choices.push_back({checker_.new_local(value->type, value->span),
                                    make(Op::ListOf, value->type.list_of(), value->span, {value})});
            return move.choices.back().variable;
        };
        checker_.unpack(
            pattern, walk.element,
            [&](const ExprPtr& value) {
                ExprPtr held = only(value);
                move.unshown.push_back(held->slot);
                return held;
            },
            [&](const Node& name, const ExprPtr& value) {
                const ExprPtr chosen = only(value);
                if (name.text != "_")
                    scope_.declare({Symbol::Kind::Choice, name.text, name.span, chosen});
            });
    }

    Block block(const std::vector<syntax::Statement>& statements) {
        std::optional<ExpressionChecker::Deeper> deeper;
        if (result_ && !statements.empty()) deeper.emplace(checker_, statements[0].span);
        const Scope::Nested nested(scope_);
        Block made;
        for (const syntax::Statement& written : statements) check(written, made);
        return made;
    }

    void check(const syntax::Statement& written, Block& out) {
        using From = syntax::Statement::Kind;
        const Span span = written.span;
        switch (written.kind) {
            case From::Assign: assign(written, out); break;
            case From::For: loop(written.values[0], written.body, out); break;
            case From::Split: out.push_back(split(written)); break;
            case From::Again: out.push_back(statement_of(Kind::Again, span)); break;
            case From::Let: let(written.targets[0], checker_.check(written.values[0]), out); break;
            case From::Require:
                out.push_back(
                    statement_of(Kind::Require, span, checker_.condition(written.values[0])));
                break;
            case From::Score:
                out.push_back(
                    statement_of(Kind::Score, span, checker_.number(written.values[0], "a score")));
                break;
            case From::Finish:
                out.push_back(statement_of(Kind::Finish, span));
                out.back().result = written.result;
                break;
            case From::Return:
                out.push_back(statement_of(Kind::Return, span, checker_.check(written.values[0])));
                result_ = checker_.common(result_.value(), *out.back().value);
                break;
            case From::If:
                out.push_back(statement_of(Kind::If, span, checker_.condition(written.values[0])));
                out.back().body = block(written.body);
                out.back().otherwise = block(written.otherwise);
                break;
        }
    }

    ExprPtr declare(Symbol::Kind kind, const Node& name, Type type) {
        if (const auto wider = widened_.find(name.span.begin); wider != widened_.end())
            type = common_type(wider->second, type).value_or(type);
        return checker_.declare_local(kind, name.text, name.span, type);
    }

    // A local with no name, which keeps the value as it is now.
    ExprPtr hold(const ExprPtr& value, Block& out) {
        ExprPtr held = checker_.new_local(value->type, value->span);
        out.push_back(statement_of(Kind::Let, value->span, value, held));
        return held;
    }

    void let(const Node& pattern, const ExprPtr& whole, Block& out) {
        checker_.unpack(
            pattern, whole, [&](const ExprPtr& value) { return hold(value, out); },
            [&](const Node& name, const ExprPtr& value) {
                if (&name != &pattern && name.text == "_") {
                    hold(value, out);
                    return;
                }
                out.push_back(statement_of(Kind::Let, name.span, value,
                                           declare(Symbol::Kind::Local, name, value->type)));
            });
    }

    void loop(const Node& clause, const std::vector<syntax::Statement>& body, Block& out) {
        const Node& pattern = clause.children[1];
        const Walk walk = checker_.walk(clause);
        const Scope::Nested nested(scope_);
        Statement made = statement_of(Kind::For, clause.span, walk.source, walk.variable);
        if (pattern.kind == Node::Kind::Name) {
            scope_.declare({Symbol::Kind::LoopVariable, pattern.text, pattern.span, walk.variable});
        } else {
            // The body may change the lists that `enumerate` or `zip` walks.
            const Rule as_they_are_now = [&](const ExprPtr& node) {
                const bool may_change = node->op == Op::State || node->op == Op::Local;
                return may_change && !same(*node, *walk.variable) ? hold(node, out) : nullptr;
            };
            let(pattern, transform(walk.element, as_they_are_now), made.body);
        }
        for (Statement& statement : block(body)) made.body.push_back(std::move(statement));
        out.push_back(std::move(made));
    }

    using Stores = std::vector<std::pair<const Node*, ExprPtr>>;

    // Several values are all worked out before any is stored.
    void assign(const syntax::Statement& written, Block& out) {
        const Node& target = written.targets[0];
        if (!is_pattern(target)) {
            store(written, target, checker_.check(written.values[0]), out);
            return;
        }
        // `(x,) = e` is `x = e` wherever that makes sense.
        if (target.kind == Node::Kind::Tuple && target.children.size() == 1 &&
            !is_pattern(target.children[0]) && target.children[0].text != "_" &&
            written.values[0].kind != Node::Kind::Tuple) {
            const ExprPtr value = checker_.check(written.values[0]);
            if (!written.name.empty() ||
                common_type(value->type, checker_.check(target.children[0])->type)) {
                store(written, target.children[0], value, out);
                return;
            }
        }
        if (!written.name.empty() && target.children.size() != 1) {
            checker_.fail(written.span, fmt::format("'{}=' takes one place", written.name),
                          "write, for example, 'a, b = a + 1, b + 1'");
        }
        Stores stores;
        pair_up(target, written.values[0], stores, out);
        for (const auto& [place, value] : stores) {
            const bool dropped = place->kind == Node::Kind::Name && place->text == "_" &&
                                 scope_.find("_") == nullptr;
            if (!dropped) store(written, *place, value, out);
        }
    }

    void pair_up(const Node& target, const Node& value, Stores& stores, Block& out) {
        if (is_pattern(target) && value.kind == Node::Kind::Tuple &&
            value.children.size() == target.children.size()) {
            for (size_t i = 0; i < value.children.size(); ++i)
                pair_up(target.children[i], value.children[i], stores, out);
            return;
        }
        const auto held = [&](const ExprPtr& part) { return hold(part, out); };
        checker_.unpack(target, checker_.check(value), held,
                        [&](const Node& place, const ExprPtr& part) {
                            stores.emplace_back(&place, held(part));
                        });
    }

    void store(const syntax::Statement& written, const Node& target, ExprPtr value, Block& out) {
        const bool is_slice = target.kind == Node::Kind::Slice;
        const Node& whole = is_slice ? target.children[0] : target;
        const Node* root = &whole;
        while (root->kind == Node::Kind::Index) root = root->children.data();
        const Symbol symbol = assignable(*root);
        for (const Node* part = &target; part != root;) {
            part = part->children.data();
            if (!checker_.check(*part)->type.is_tuple()) continue;
            checker_.fail(target.span, "a part of a tuple cannot be assigned",
                          "assign a new tuple, as in 'p = (x, p[1])', or use a list");
        }
        const ExprPtr place = checker_.check(target);
        if (!written.name.empty()) {
            value =
                checker_.within_limits(checker_.binary(written.name, place, value, written.span));
        }
        if (is_slice) {
            store_slice(written, symbol, place, value, out);
            return;
        }
        // A comma after a lone value makes no tuple where none is wanted.
        if (value->type.is_tuple() && !place->type.is_tuple() && value->type.fields().size() == 1)
            value = field_of(value, 0, value->span);
        out.push_back(store(written, symbol, place, checker_.converted(value, place->type)));
    }

    void store_slice(const syntax::Statement& written, const Symbol& symbol, const ExprPtr& slice,
                     ExprPtr value, Block& out) {
        const ExprPtr& whole = slice->args[0];
        const Span span = slice->span;
        if (whole->type.is_list() && !value->type.is_number()) value = checker_.as_list(value);
        const std::optional<Type> type = common_type(whole->type, value->type);
        if (!type) {
            checker_.fail(written.span,
                          fmt::format("cannot assign {} to a slice of {}",
                                      value->type.with_article(), whole->type.with_article()),
                          whole->type == kStr ? "give it a str" : "give it a list, as in '[x]'");
        }
        const auto length = [&](const ExprPtr& list) {
            return make(Op::Length, kInt, span, {list});
        };
        if (slice->arg(3).op != Op::Omitted && !slice->arg(3).is_number(1)) {
            // With a step, each element takes the place of one.
            const ExprPtr places =
                hold(make(Op::Slice, kIntList, span,
                          {indices_of(whole, span), slice->args[1], slice->args[2], slice->args[3]},
                          slice->slot),
                     out);
            const ExprPtr values =
                hold(make(Op::Sized, value->type, span, {value, length(places)}), out);
            const ExprPtr held = with_indices_held(whole, out);
            const ExprPtr at = checker_.new_local(kInt, span);
            out.push_back(statement_of(Kind::For, span, indices_of(places, span), at));
            out.back().body.push_back(
                store(written, symbol, checker_.index(held, checker_.index(places, at, span), span),
                      checker_.index(values, at, span)));
            return;
        }
        const ExprPtr omitted = make(Op::Omitted, kInt, span);
        ExprPtr cut_end = length(slice);
        if (slice->arg(1).op != Op::Omitted) {
            const ExprPtr head =
                make(Op::Slice, whole->type, span, {whole, omitted, slice->args[1], omitted},
                     from_end(2, slice->counts_from_end(1)));
            value = make(Op::Concat, *type, span, {head, value});
            cut_end = make(Op::Add, kInt, span, {length(head), cut_end});
        }
        if (slice->arg(2).op != Op::Omitted) {
            value = make(Op::Concat, *type, span,
                         {value, make(Op::Slice, whole->type, span,
                                      {whole, cut_end, omitted, omitted}, from_end(1))});
        }
        out.push_back(store(written, symbol, whole, checker_.within_limits(value)));
    }

    ExprPtr with_indices_held(const ExprPtr& place, Block& out) {
        if (place->op != Op::Index) return place;
        const ExprPtr outer = with_indices_held(place->args[0], out);
        return checker_.index(outer, hold(place->args[1], out), place->span,
                              place->counts_from_end(1));
    }

    // `place` is the variable or one of its elements.
    Statement store(const syntax::Statement& written, const Symbol& symbol, const ExprPtr& place,
                    const ExprPtr& value) {
        Statement made = statement_of(Kind::Assign, place->span, value, symbol.value);
        for (const Expr* part = place.get(); part->op == Op::Index; part = &part->arg(0)) {
            if (part->arg(0).type == kStr && part != place.get()) {
                checker_.fail(place->span, "a character has no parts to assign to",
                              "use one index fewer");
            }
            made.indices.insert(made.indices.begin(), part->args[1]);
        }
        size_t depth = made.indices.size();
        for (const Expr* part = place.get(); depth-- > 0; part = &part->arg(0)) {
            if (part->counts_from_end(1)) made.from_end.insert(depth);
        }
        const bool character = place->op == Op::Index && place->arg(0).type == kStr;
        Type whole = value->type;
        whole.lists += static_cast<int>(made.indices.size()) - (character ? 1 : 0);
        const std::optional<Type> needed = common_type(whole, symbol.value->type);
        if (needed == symbol.value->type) return made;
        if (needed && needed->lists <= kMaxNesting &&
            (symbol.kind == Symbol::Kind::Local || symbol.kind == Symbol::Kind::Argument)) {
            widen(symbol, *needed);
        }
        checker_.fail(written.span,
                      fmt::format("cannot assign {} to {}", value->type.with_article(),
                                  place->type.with_article()),
                      type_hint(place->type, value->type));
    }

    [[noreturn]] void widen(const Symbol& local, const Type& type) {
        if (++widenings_ > kMaxWidenings) {
            program_.source->fail<LimitError>(
                local.span,
                fmt::format("more locals of this block take their types from later assignments "
                            "than the limit of {}",
                            kMaxWidenings),
                "start them with a value of their type, or keep them in one list");
        }
        widened_[local.span.begin] = type;
        throw Widened();
    }

    static std::string type_hint(Type place, Type value) {
        if (place == kSet && (value.is_list() || value == kBag))
            return "make a set of it with 'set(...)'";
        if (place.is_list() && (value == kSet || value == kBag))
            return "make a list of it with 'sorted(...)'";
        if (place.is_list() && value.is_tuple()) return "write a list, as in '[a, b]'";
        return fmt::format("give it {}, or change the variable's type", place.with_article());
    }

    const Symbol& assignable(const Node& root) const {
        if (root.kind != Node::Kind::Name) {
            checker_.fail(root.span,
                          "only a variable, one of its elements or a slice can be assigned",
                          "write, for example, 'n -= k', 'xs[i] = 0' or 'xs[i:j] = ys'");
        }
        if (root.text == "turn") {
            checker_.fail(root.span, "'turn' cannot be assigned",
                          "it changes by itself; 'again' keeps it");
        }
        const Symbol* symbol = scope_.find(root.text);
        if (symbol == nullptr) scope_.unknown(root.text, root.span, false);
        const auto refuse = [&](const char* what, const char* hint) {
            checker_.fail(root.span,
                          fmt::format("'{}' is {}, so it cannot be assigned", root.text, what),
                          result_ ? "copy it with 'let', and return the result" : hint);
        };
        constexpr const char* kDeclareState = "declare it with 'state' if play changes it";
        switch (symbol->kind) {
            case Symbol::Kind::Param: refuse("a param", kDeclareState); break;
            case Symbol::Kind::Let: refuse("a constant", kDeclareState); break;
            case Symbol::Kind::Def: refuse("a def", kDeclareState); break;
            case Symbol::Kind::Choice: refuse("a choice of the move", "copy it with 'let'"); break;
            case Symbol::Kind::State:
                if (result_) refuse("state and this is a def", "");
                break;
            default: break;
        }
        return *symbol;
    }

    Statement split(const syntax::Statement& written) {
        Statement made = statement_of(Kind::Split, written.span);
        const std::vector<Type>& state = program_.state;
        const bool state_is_tuple = state.size() == 1 && state[0].is_tuple();
        for (const Node& node : written.values) {
            Part part;
            if (node.kind == Node::Kind::Spread) {
                part.source = checker_.source(node.children[0]);
                part.values = {checker_.new_local(part.source->type.element(), node.span)};
                part.slot = part.values[0]->slot;
            } else if (node.kind == Node::Kind::Tuple && !state_is_tuple) {
                for (const Node& child : node.children)
                    part.values.push_back(checker_.check(child));
            } else {
                part.values = {checker_.check(node)};
            }
            if (state.size() > 1 && part.values.size() == 1 && part.values[0]->type.is_tuple())
                part.values = fields_of(part.values[0]);
            check_part(part, node.span);
            made.parts.push_back(std::move(part));
        }
        return made;
    }

    void check_part(Part& part, Span span) {
        if (part.values.size() != program_.state.size()) {
            checker_.fail(span,
                          fmt::format("a part of a split needs {}, one for each state variable",
                                      counted(program_.state.size(), "value")),
                          program_.state.size() == 1
                              ? "write, for example, 'split a, b'"
                              : "write, for example, 'split (a, h), (b, h)'");
        }
        for (size_t slot = 0; slot < part.values.size(); ++slot) {
            part.values[slot] = checker_.converted(part.values[slot], program_.state[slot]);
            const Expr& value = *part.values[slot];
            if (fits(value.type, program_.state[slot])) continue;
            checker_.fail(
                value.span,
                fmt::format("this part of the split is {}, but the state is {}",
                            value.type.with_article(), program_.state[slot].with_article()),
                value.type.is_list() ? "write 'split *xs' for a part from each element"
                                     : "give it the state's type");
        }
    }

    ExpressionChecker& checker_;
    Scope& scope_;
    const Program& program_;
    std::map<u32, Type> widened_;  // By where the local is declared.
    int widenings_ = 0;
    std::optional<Type> result_;  // In a def, the type of the returns so far.
};

}  // namespace

Statement statement_of(Kind kind, Span span, ExprPtr value, ExprPtr target) {
    Statement made;
    made.kind = kind;
    made.span = span;
    made.value = std::move(value);
    made.target = std::move(target);
    return made;
}

Move check_move(const syntax::Declaration& move, ExpressionChecker& checker, Scope& scope,
                const Program& program) {
    BlockChecker blocks(checker, scope, program);
    return until_settled([&] { return blocks.move(move); });
}

Function check_function(const syntax::Declaration& def, const std::vector<Type>& types,
                        ExpressionChecker& checker, Scope& scope, const Program& program) {
    BlockChecker blocks(checker, scope, program);
    return until_settled([&] { return blocks.function(def, types); });
}

}  // namespace whowins::rules
