#include "rules/lang/builtins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>

#include "base/text.hpp"
#include "rules/lang/expression_checker.hpp"

namespace whowins::rules {
namespace {

using syntax::Node;

class CallChecker;
constexpr size_t kMany = ~size_t{0};

struct Builtin {
    std::string_view name;
    size_t least;
    size_t most;
    std::string_view example;
    ExprPtr (CallChecker::*check)();
    Op op = Op::Literal;
    Type type = kInt;
    std::string_view keyword = {};
    bool takes_key = false;
};

class CallChecker {
public:
    CallChecker(ExpressionChecker& checker, const Node& call, const Builtin& builtin)
        : checker_(checker), builtin_(builtin), span_(call.span) {
        for (const Node& argument : call.children) {
            if (argument.kind == Node::Kind::Key && builtin.takes_key && key_ == nullptr) {
                key_ = &argument;
            } else if (argument.kind != Node::Kind::Keyword && argument.kind != Node::Kind::Key) {
                arguments_.push_back(&argument);
            } else if (argument.text == builtin.keyword && keyword_ == nullptr) {
                keyword_ = argument.children.data();
            } else {
                fail(argument.span,
                     fmt::format("takes no argument named '{}' here", argument.text));
            }
        }
        const size_t count = arguments_.size();
        if (count < builtin.least || count > builtin.most) {
            fail(span_, fmt::format("cannot take {}", counted(count, "argument")));
        }
    }

    ExprPtr on_numbers() {
        std::vector<ExprPtr> args;
        args.reserve(arguments_.size());
        for (size_t i = 0; i < arguments_.size(); ++i) args.push_back(number(i));
        return make(builtin_.op, builtin_.type, span_, std::move(args));
    }

    ExprPtr gcd() {
        if (arguments_.size() == 1) {
            const ExprPtr list = as_list(collection());
            if (!list->type.element().is_number()) fail(list->span, "needs numbers");
            return checker_.call_prelude("gcd_of_all", {list}, span_);
        }
        ExprPtr common = number(0);
        for (size_t i = 1; i < arguments_.size(); ++i)
            common = checker_.within_limits(make(Op::Gcd, kInt, span_, {common, number(i)}));
        return common;
    }

    // ord, int and str.
    ExprPtr conversion() {
        ExprPtr value = checker_.check(*arguments_[0]);
        const bool to_number = builtin_.type == kInt;
        if (value->type == kStr) return to_number ? make(builtin_.op, kInt, span_, {value}) : value;
        if (builtin_.op == Op::ParseInt && value->type.is_number())
            return make(Op::Add, kInt, span_, {make_int(0), value});
        if (builtin_.op != Op::ShowInt || value->type != kInt)
            fail(value->span, fmt::format("cannot take {}", value->type.with_article()));
        return make(Op::ShowInt, kStr, span_, {value});
    }

    // neighbours, successors and is_tree.
    ExprPtr on_edges() {
        std::vector<ExprPtr> args = {number(0), any_collection(1)};
        const Type& list = args[1]->type;
        const Type edge = list.is_list() ? list.element() : kInt;
        const bool is_pair = edge.is_tuple() && edge.fields().size() >= 2 &&
                             edge.element(0).is_number() && edge.element(1).is_number();
        if (list == kEmptyList) {
            args[1] = make_literal({}, kIntList.list_of(), span_);
        } else if (!is_pair && edge != kIntList) {
            fail(args[1]->span,
                 fmt::format("needs a list of pairs of ints, but this is {}", list.with_article()));
        }
        if (!builtin_.keyword.empty())
            args.push_back(keyword_ != nullptr ? need_number(checker_.check(*keyword_))
                                               : make_int(1, span_));
        return checker_.call_prelude(std::string(builtin_.name), std::move(args), span_);
    }

    ExprPtr factors() { return checker_.call_prelude("factors", {number(0)}, span_); }

    // gaps, accumulate and runs.
    ExprPtr on_list() {
        const ExprPtr items = sequence(0);
        if (builtin_.type == kIntList && !items->type.element().is_number())
            fail(items->span, "needs numbers");
        return checker_.call_prelude(std::string(builtin_.name), {items}, span_);
    }

    // distances and diameter.
    ExprPtr on_neighbours() {
        std::vector<ExprPtr> args;
        if (arguments_.size() == 2) args.push_back(number(0));
        const ExprPtr lists = args.emplace_back(any_collection(arguments_.size() - 1));
        if (lists->type != kIntList.list_of() && lists->type != kSet.list_of())
            fail(lists->span,
                 fmt::format("needs a list with the neighbours of each vertex, but this is {}",
                             lists->type.with_article()));
        return checker_.call_prelude(std::string(builtin_.name), std::move(args), span_);
    }

    ExprPtr length() {
        const ExprPtr value = any_collection(0);
        return make(Op::Length, kInt, span_, {value->type == kBag ? checker_.plain(value) : value});
    }

    ExprPtr indices() { return range_up_to(make_int(0, span_), length()); }

    ExprPtr range() {
        if (arguments_.size() == 3) return on_numbers();
        const ExprPtr first = arguments_.size() == 2 ? number(0) : make_int(0, span_);
        return range_up_to(first, number(arguments_.size() - 1));
    }

    ExprPtr count() {
        const ExprPtr where = collection();
        const ExprPtr wanted =
            checker_.converted(checker_.check(*arguments_[1]), where->type.element());
        checker_.need_element(*where, *wanted);
        return make(Op::Count, kInt, span_, {where, wanted});
    }

    ExprPtr fold_numbers() {
        const ExprPtr loop = checker_.loop_over(*arguments_[0]);
        if (!loop->type.is_number()) {
            fail(arguments_[0]->span,
                 fmt::format("needs numbers, but each element is {}", loop->type.with_article()));
        }
        const bool plain_sum = builtin_.op == Op::Sum && loop->arg(1).op == Op::Local &&
                               loop->arg(1).slot == loop->slot && !is_lazy(loop->arg(0));
        const ExprPtr fold = plain_sum ? make(Op::Total, kInt, span_, {loop->args[0]})
                                       : make(builtin_.op, builtin_.type, span_, {loop});
        return arguments_.size() == 2 ? make(Op::Add, kInt, span_, {fold, number(1)}) : fold;
    }

    ExprPtr extreme() {
        if (key_ != nullptr) {
            if (arguments_.size() != 1 || keyword_ != nullptr)
                fail(key_->span, "takes a key only with one collection and no default");
            return checker_.call_prelude(builtin_.op == Op::Min ? "min_by" : "max_by",
                                         {as_list(collection()), keys()}, span_);
        }
        if (arguments_.size() == 1) {
            std::vector<ExprPtr> args = {checker_.loop_over(*arguments_[0])};
            if (keyword_ != nullptr) args.push_back(checker_.check(*keyword_));
            const Type type = ordered(checker_.common(args.front()->type, *args.back()));
            return make(builtin_.op, type, span_, std::move(args));
        }
        if (keyword_ != nullptr) fail(keyword_->span, "takes a default only with one collection");
        ExprPtr best = checker_.check(*arguments_[0]);
        for (size_t i = 1; i < arguments_.size(); ++i) {
            const ExprPtr next = checker_.check(*arguments_[i]);
            best = checker_.within_limits(make(builtin_.op == Op::Min ? Op::MinOfTwo : Op::MaxOfTwo,
                                               ordered(checker_.common(best->type, *next)), span_,
                                               {best, next}));
        }
        return best;
    }

    ExprPtr sorted() {
        const ExprPtr list = as_list(collection());
        if (key_ != nullptr)
            return checker_.call_prelude("sorted_by",
                                         {list, keys(),
                                          keyword_ != nullptr ? checker_.condition(*keyword_)
                                                              : make_literal({}, kBool, span_)},
                                         span_);
        ExprPtr rising = make(Op::Sorted, ordered(list->type), span_, {list});
        if (keyword_ == nullptr) return rising;
        return make(Op::Choose, list->type, span_,
                    {checker_.condition(*keyword_), make(Op::Reversed, list->type, span_, {rising}),
                     rising});
    }

    ExprPtr reversed() {
        ExprPtr value = collection();
        if (value->type == kSet) value = as_list(value);
        return make(Op::Reversed, value->type, span_, {value});
    }

    ExprPtr list() {
        return arguments_.empty() ? make_literal({}, kEmptyList, span_) : as_list(collection());
    }

    ExprPtr set() {
        if (arguments_.empty()) return make_literal({}, kSet, span_);
        return checker_.as_set(collection(), span_);
    }

    ExprPtr bag() {
        return arguments_.empty() ? make_literal({}, kBag, span_)
                                  : checker_.as_bag(any_collection(0));
    }

    ExprPtr tuple() {
        checker_.fail(span_, "a tuple has a fixed length, so none can be made from a collection",
                      "write its parts, as in '(a, b)', or keep the list: lists can be compared "
                      "and unpacked too");
    }

    // get(xs, i, default), or with several indices, loose or in a tuple, for a grid.
    ExprPtr get() {
        if (keyword_ != nullptr) arguments_.push_back(keyword_);
        if (arguments_.size() < 3) fail(span_, "needs a default as its last argument");
        ExprPtr element = checker_.check(*arguments_[0]);
        if (element->type.is_tuple()) element = checker_.plain(element);
        std::vector<ExprPtr> path;
        for (size_t i = 1; i + 1 < arguments_.size(); ++i) {
            const ExprPtr index = checker_.check(*arguments_[i]);
            for (const ExprPtr& part :
                 index->type.is_tuple() ? fields_of(index) : std::vector{index})
                path.push_back(need_number(part));
        }
        ExprPtr inside;
        for (const ExprPtr& index : path) {
            const ExprPtr length = make(Op::Length, kInt, span_, {element});
            element = checker_.index(element, index, span_);
            for (const ExprPtr& test : {make(Op::LessEqual, kBool, span_, {make_int(0), index}),
                                        make(Op::Less, kBool, span_, {index, length})})
                inside = checker_.within_limits(inside ? make(Op::And, kBool, span_, {inside, test})
                                                       : test);
        }
        ExprPtr otherwise = checker_.converted(checker_.check(*arguments_.back()), element->type);
        // An empty list has no element type of its own.
        if (element->arg(0).type == kEmptyList && !otherwise->type.is_number()) return otherwise;
        return make(Op::Choose, checker_.common(element->type, *otherwise), span_,
                    {inside, element, otherwise});
    }

    ExprPtr enumerate() {
        std::vector<ExprPtr> values = {sequence(0)};
        if (arguments_.size() == 2 && keyword_ != nullptr) fail(keyword_->span, "takes one start");
        if (arguments_.size() == 2) values.push_back(number(1));
        if (keyword_ != nullptr) values.push_back(need_number(checker_.check(*keyword_)));
        return checker_.with_values(values, span_, [&](const std::vector<ExprPtr>& held) {
            const ExprPtr at = checker_.new_local(kInt, span_);
            const ExprPtr count = held.size() == 1 ? at : make(Op::Add, kInt, span_, {held[1], at});
            return collect(indices_of(held[0], span_), at,
                           checker_.tuple({count, checker_.index(held[0], at, span_)}, span_));
        });
    }

    ExprPtr zip() {
        if (arguments_.size() == 1 && arguments_[0]->kind == Node::Kind::Spread) return transpose();
        std::vector<ExprPtr> values;
        values.reserve(arguments_.size());
        for (size_t i = 0; i < arguments_.size(); ++i) values.push_back(sequence(i));
        return checker_.with_values(values, span_, [&](const std::vector<ExprPtr>& lists) {
            const ExprPtr at = checker_.new_local(kInt, span_);
            std::vector<ExprPtr> fields;
            fields.reserve(lists.size());
            for (const ExprPtr& list : lists) fields.push_back(checker_.index(list, at, span_));
            const ExprPtr row = checker_.tuple(std::move(fields), span_);
            ExprPtr shortest;
            for (const ExprPtr& list : lists) {
                const ExprPtr length = make(Op::Length, kInt, span_, {list});
                shortest = shortest ? make(Op::MinOfTwo, kInt, span_, {shortest, length}) : length;
            }
            return collect(range_up_to(make_int(0), shortest), at, row);
        });
    }

    ExprPtr subsets() {
        ExprPtr items = any_collection(0);
        if (items->type.is_tuple()) items = checker_.plain(items);
        std::vector<ExprPtr> args = {items};
        if (arguments_.size() == 2) args.push_back(number(1));
        return make(Op::Subsets, items->type.list_of(), span_, std::move(args));
    }

    ExprPtr reachable() {
        const ExprPtr start = checker_.check(*arguments_[0]);
        const ExprPtr starts = start->type.is_number() ? gather(Op::SetOf, kSet, span_, {start})
                                                       : checker_.as_set(start, start->span);
        const ExprPtr cells = checker_.as_set(any_collection(1), arguments_[1]->span);
        return make(Op::Reachable, kSet, span_, {starts, cells, links()});
    }

    ExprPtr components() {
        const ExprPtr cells = checker_.as_set(any_collection(0), arguments_[0]->span);
        return make(Op::Components, kSet.list_of(), span_, {cells, links()});
    }

private:
    [[noreturn]] void fail(Span span, const std::string& cause) const {
        checker_.fail(span, fmt::format("'{}' {}", builtin_.name, cause),
                      fmt::format("write, for example, '{}'", builtin_.example));
    }

    static bool is_lazy(const Expr& source) {
        return source.op == Op::Range || source.op == Op::Stride;
    }

    ExprPtr number(size_t index) { return need_number(checker_.check(*arguments_[index])); }

    ExprPtr need_number(ExprPtr value) const {
        if (!value->type.is_number()) {
            fail(value->span,
                 fmt::format("needs an int, but this is {}", value->type.with_article()));
        }
        return value;
    }

    ExprPtr any_collection(size_t index) {
        ExprPtr value = checker_.check(*arguments_[index]);
        if (value->type.is_number()) {
            fail(value->span, fmt::format("needs a list, a set or a str, but this is {}",
                                          value->type.with_article()));
        }
        return value;
    }

    ExprPtr collection() { return checker_.plain(any_collection(0)); }

    // The key of each element of the first argument.
    ExprPtr keys() {
        const Node clause{Node::Kind::For, key_->span, {}, 0, {*arguments_[0], key_->children[0]}};
        ExprPtr list = checker_.check(
            {Node::Kind::Generator, key_->span, "[", 0, {clause, key_->children[1]}});
        ordered(list->type);
        return list;
    }

    // A list or a str.
    ExprPtr sequence(size_t index) {
        const ExprPtr value = any_collection(index);
        return value->type == kStr ? value : as_list(value);
    }

    ExprPtr collect(const ExprPtr& source, const ExprPtr& variable, const ExprPtr& element) const {
        return make(Op::Collect, element->type.list_of(), span_,
                    {make(Op::Each, element->type, span_, {source, element}, variable->slot)});
    }

    // zip(*rows): the columns, as lists.
    ExprPtr transpose() {
        const ExprPtr rows = checker_.source(arguments_[0]->children[0]);
        const Type type = rows->type.element();
        if (!type.is_list() && type != kStr)
            fail(rows->span, "can spread only a list of lists or of strs");
        return checker_.with_values({rows}, span_, [&](const std::vector<ExprPtr>& held) {
            const ExprPtr row = checker_.new_local(type, span_);
            const ExprPtr at = checker_.new_local(kInt, span_);
            const ExprPtr lengths = collect(held[0], row, make(Op::Length, kInt, span_, {row}));
            const ExprPtr width = make(Op::Min, kInt, span_, {lengths->args[0], make_int(0)});
            return collect(range_up_to(make_int(0), width), at,
                           collect(held[0], row, checker_.index(row, at, span_)));
        });
    }

    // The last argument: a def of two cells or of one, a list of neighbours, or a matrix of bools.
    ExprPtr links() {
        const Node& written = *arguments_.back();
        const Span span = written.span;
        const auto lists_cells = [](const Type& type) {
            return type == kSet || type == kIntList || type == kEmptyList;
        };
        const syntax::Declaration* def = checker_.find_def(written);
        ExprPtr lists = def == nullptr ? checker_.check(written) : nullptr;
        if (lists && lists->type.is_list() &&
            (lists->type == kEmptyList || lists_cells(lists->type.element())))
            return lists;
        const ExprPtr from = checker_.new_local(kInt, span);
        const ExprPtr to = checker_.new_local(kInt, span);
        ExprPtr test;
        if (lists && lists->type == kBool.list_of().list_of()) {
            test = checker_.index(checker_.index(lists, from, span), to, span);
        } else if (lists) {
            fail(span, fmt::format("needs the name of a def, or a list with the neighbours of each "
                                   "cell, but this is {}",
                                   lists->type.with_article()));
        } else if (def->variables.size() == 2) {
            test = checker_.call(*def, {from, to}, span);
        } else if (def->variables.size() == 1) {
            const ExprPtr neighbours = checker_.plain(checker_.call(*def, {from}, span));
            if (lists_cells(neighbours->type))
                test = make(Op::Contains, kBool, span, {neighbours, to});
        }
        if (!test || test->type != kBool)
            fail(span,
                 "needs a def that takes two cells and gives a bool, or takes one and gives its "
                 "neighbours");
        return make(Op::Link, kBool, span, {test}, from->slot);
    }

    Type ordered(Type type) const {
        if (!type.has_order()) fail(span_, "cannot put sets or bags in order");
        return type;
    }

    ExprPtr as_list(const ExprPtr& value) const { return checker_.as_list(value); }

    ExprPtr range_up_to(const ExprPtr& first, const ExprPtr& end) const {
        return make(Op::Range, kIntList, span_,
                    {first, make(Op::Subtract, kInt, span_, {end, make_int(1, span_)})});
    }

    ExpressionChecker& checker_;
    const Builtin& builtin_;
    Span span_;
    std::vector<const Node*> arguments_;
    const Node* keyword_ = nullptr;
    const Node* key_ = nullptr;
};

using C = CallChecker;
constexpr std::array<Builtin, 44> kBuiltins = {{
    {"abs", 1, 1, "abs(a - b)", &C::on_numbers, Op::Abs},
    {"accumulate", 1, 1, "accumulate(xs)", &C::on_list, Op::Call, kIntList},
    {"all", 1, 1, "all(x > 0 for x in xs)", &C::fold_numbers, Op::All, kBool},
    {"any", 1, 1, "any(x > 0 for x in xs)", &C::fold_numbers, Op::Any, kBool},
    {"bag", 0, 1, "bag([1, 2, 2])", &C::bag},
    {"bit_length", 1, 1, "bit_length(n)", &C::on_numbers, Op::BitLength},
    {"chr", 1, 1, "chr(97)", &C::on_numbers, Op::Chr, kStr},
    {"components", 2, 2, "components(cells, touch)", &C::components},
    {"count", 2, 2, "count(xs, x)", &C::count},
    {"diameter", 1, 1, "diameter(neighbours(n, edges))", &C::on_neighbours},
    {"digits", 1, 1, "digits(n)", &C::on_numbers, Op::Digits, kIntList},
    {"distances", 2, 2, "distances(1, neighbours(n, edges))", &C::on_neighbours},
    {"divisors", 1, 1, "divisors(n)", &C::on_numbers, Op::Divisors, kIntList},
    {"enumerate", 1, 2, "enumerate(xs)", &C::enumerate, Op::Collect, kInt, "start"},
    {"factors", 1, 1, "factors(n)", &C::factors},
    {"gaps", 1, 1, "gaps(xs)", &C::on_list, Op::Call, kIntList},
    {"gcd", 1, kMany, "gcd(a, b)", &C::gcd},
    {"get", 2, kMany, "get(xs, i, 0)", &C::get, Op::Choose, kInt, "default"},
    {"indices", 1, 1, "indices(xs)", &C::indices},
    {"int", 1, 1, "int(\"12\")", &C::conversion, Op::ParseInt},
    {"is_prime", 1, 1, "is_prime(n)", &C::on_numbers, Op::IsPrime, kBool},
    {"is_tree", 2, 2, "is_tree(n, edges)", &C::on_edges, Op::Call, kBool, "first"},
    {"isqrt", 1, 1, "isqrt(n)", &C::on_numbers, Op::Isqrt},
    {"len", 1, 1, "len(xs)", &C::length},
    {"list", 0, 1, "list(xs)", &C::list},
    {"max", 1, kMany, "max(a, b)", &C::extreme, Op::Max, kInt, "default", true},
    {"min", 1, kMany, "min(a, b)", &C::extreme, Op::Min, kInt, "default", true},
    {"neighbours", 2, 2, "neighbours(n, edges)", &C::on_edges},
    {"ord", 1, 1, "ord(\"a\")", &C::conversion, Op::Ord},
    {"popcount", 1, 1, "popcount(n)", &C::on_numbers, Op::Popcount},
    {"primes", 1, 1, "primes(n)", &C::on_numbers, Op::Primes, kIntList},
    {"range", 1, 3, "range(0, n, 2)", &C::range, Op::Stride, kIntList},
    {"reachable", 3, 3, "reachable(start, cells, touch)", &C::reachable},
    {"reversed", 1, 1, "reversed(xs)", &C::reversed},
    {"runs", 1, 1, "runs(xs)", &C::on_list},
    {"set", 0, 1, "set(xs)", &C::set},
    {"sorted", 1, 1, "sorted(xs)", &C::sorted, Op::Sorted, kInt, "reverse", true},
    {"str", 1, 1, "str(12)", &C::conversion, Op::ShowInt, kStr},
    {"subsets", 1, 2, "subsets(xs, 2)", &C::subsets},
    {"successors", 2, 2, "successors(n, edges)", &C::on_edges},
    {"sum", 1, 2, "sum(xs)", &C::fold_numbers, Op::Sum},
    {"tuple", 0, kMany, "", &C::tuple},
    {"xor", 1, 1, "xor(xs)", &C::fold_numbers, Op::Xor},
    {"zip", 1, kMany, "zip(xs, ys)", &C::zip},
}};

const Builtin* find_builtin(std::string_view name) {
    for (const Builtin& builtin : kBuiltins) {
        if (builtin.name == name) return &builtin;
    }
    return nullptr;
}

}  // namespace

std::vector<std::string> builtin_names() {
    std::vector<std::string> names;
    names.reserve(kBuiltins.size());
    for (const Builtin& builtin : kBuiltins) {
        if (!builtin.example.empty()) names.emplace_back(builtin.name);
    }
    return names;
}

bool is_builtin(std::string_view name) { return find_builtin(name) != nullptr; }

ExprPtr check_builtin(ExpressionChecker& checker, const Node& call) {
    assert(is_builtin(call.text));
    const Builtin& builtin = *find_builtin(call.text);
    return (CallChecker(checker, call, builtin).*builtin.check)();
}

}  // namespace whowins::rules
