// Gives the variables of an emitted program their names: the game's own wherever the target
// language can take them, and never one that hides another.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "whowins/programs.hpp"

namespace whowins::tools::emit {

class Names {
public:
    explicit Names(Language language);

    // Whether it is a keyword, a known macro, or a name that emitted code uses.
    bool is_needed(std::string_view name) const;
    // The name, or one like it that is free. It is taken until the scope that is open ends.
    // `may_hide` lets it be one that has been given up.
    std::string take(const std::string& wanted, bool may_hide = false);
    // The variable of this name is not read in the blocks that follow.
    void give_up(const std::string& name) { given_up_.insert(name); }

    size_t open_scope() const { return taken_.size(); }
    void close_scope(size_t scope);

private:
    bool is_reserved(std::string_view name) const;
    Language language_;
    std::set<std::string, std::less<>> helpers_;
    std::vector<std::string> taken_;
    std::multiset<std::string> in_use_;
    std::set<std::string> given_up_;
};

}  // namespace whowins::tools::emit
