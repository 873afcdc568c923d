#include "laws/find/inquiry.hpp"

#include "laws/guess/large_numbers.hpp"
#include "laws/guess/starts.hpp"

namespace whowins::laws {
namespace {

// A value up to this fits in a table many times over.
constexpr i64 kSmallValue = 40;

std::set<std::string> must_be_free(const Inquiry& inquiry) {
    std::set<std::string> names = inquiry.varied;
    for (const auto& [name, value] : inquiry.given) {
        const Setting* input = inquiry.rules->find_input(name);
        if (input != nullptr && input->target->op == Op::State &&
            (inquiry.is_for_solving() || size_of({value}) > kSmallValue))
            names.insert(name);
    }
    return names;
}

}  // namespace

std::shared_ptr<const Family> narrow_family(const Inquiry& inquiry) {
    return std::make_shared<const Family>(*inquiry.rules, inquiry.given, must_be_free(inquiry));
}

std::vector<Attempt> attempts_for(const Inquiry& inquiry,
                                  const std::shared_ptr<const Family>& narrow) {
    std::set<std::string> freed = must_be_free(inquiry);
    Attempt wide;
    bool has_large = false;
    for (const Setting& input : narrow->rules().settings) {
        if (input.kind != Setting::Kind::Input || input.target->type != kInt) continue;
        const auto held = narrow->held().find(input.name);
        if (held == narrow->held().end()) continue;
        freed.insert(input.name);
        if (input.target->op == Op::Constant)
            wide.values[key_of(*input.target)] = make_int(held->second.number());
        has_large = has_large || size_of({held->second}) > kSmallValue;
    }
    std::vector<Attempt> attempts = {{narrow}};
    wide.family = std::make_shared<const Family>(*inquiry.rules, inquiry.given, freed);
    if (wide.family->free().size() > narrow->free().size())
        attempts.insert(has_large ? attempts.begin() : attempts.end(), wide);
    if (std::optional<Shrunk> shrunk = with_large_numbers_free(*narrow)) {
        attempts.push_back(
            {std::make_shared<const Family>(shrunk->rules, narrow->held(), must_be_free(inquiry)),
             std::move(shrunk->values), false});
    }
    return attempts;
}

}  // namespace whowins::laws
