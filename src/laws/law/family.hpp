// The games that a law is about: rules, with some inputs held at a value and the others free.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "laws/law/phrases.hpp"
#include "rules/eval/setup.hpp"
#include "rules/input/inputs.hpp"
#include "rules/lang/rules.hpp"

namespace whowins::laws {

// The values of inputs by name, which unlike slots are the same in every version of the rules.
using Given = std::map<std::string, Value>;

Given given_by(const Inputs& inputs);
Inputs inputs_for(const Program& rules, const Given& given);

// Something that a law may mention.
struct Variable {
    std::string name;
    Type type;
    const Setting* input = nullptr;  // Null for `turn`.

    bool is_state() const { return input == nullptr || input->target->op == Op::State; }
    ExprPtr expr() const { return input != nullptr ? input->target : make(Op::Turn, kInt, {}); }
    Value in(const Constants& constants, const Position& position) const;
};

// A list of tuples that begin with two ints.
bool may_be_edges(const Type& type);

class Family {
public:
    // The inputs named in `freed` are free, even if they are given or have a default.
    Family(const Program& rules, Given given, const std::set<std::string>& freed = {});
    Family(const Family&) = delete;
    Family& operator=(const Family&) = delete;

    // Without the defaults of the freed inputs. Slots are as in the rules it was made from.
    const Program& rules() const { return rules_; }
    const Given& held() const { return held_; }
    const std::vector<Variable>& free() const { return free_; }
    // The free params, all of the state, and `turn`.
    const std::vector<Variable>& in_play() const { return in_play_; }
    // Whether the free inputs make up the whole position.
    bool is_closed() const { return free_.size() == in_play_.size(); }

    // Whether some free input is no number.
    bool is_shaped() const;
    // A call of a built-in function of the prelude, of those that laws use. The rules have them
    // after their own defs, if they have an input that can be an argument.
    ExprPtr call(std::string_view name, std::vector<ExprPtr> args) const;
    size_t own_defs() const { return own_defs_; }

    Formula formula(const ExprPtr& law) const { return formula_over(rules_, law); }
    // A law of all positions, as it reads at the starts.
    ExprPtr at_start(const ExprPtr& law) const;
    // A law that is the first at the starts, and the second elsewhere.
    ExprPtr joined(const ExprPtr& at_starts, const ExprPtr& in_play) const;
    // Such as "a=1 b=2", for the values of the free inputs.
    std::string show(const std::vector<Value>& start) const;

private:
    void add_calls();

    Program rules_;
    size_t own_defs_;
    std::map<std::pair<std::string, Type>, ExprPtr> calls_;  // By the type of the last argument.
    Given held_;
    std::vector<Variable> free_;
    std::vector<Variable> in_play_;
};

// Turns values of the free inputs into a game. It keeps the references.
class Starter {
public:
    Starter(const Family& family, Meter& meter);

    // False if they break a `require` line. Throws PlayError.
    bool settle(const std::vector<Value>& start);
    // Whether the position is a start of the game with these constants.
    bool starts_at(const Constants& constants, const Position& position);
    const Constants& constants() const { return setup_.constants(); }
    const Position& position() const { return setup_.start(); }

private:
    const Family& family_;
    Setup setup_;
};

std::vector<Value> values_of(const std::vector<Variable>& variables, const Constants& constants,
                             const Position& position);

}  // namespace whowins::laws
