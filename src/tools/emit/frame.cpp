#include "tools/emit/frame.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "rules/lang/reads.hpp"
#include "tools/emit/reading.hpp"

namespace whowins::tools::emit {
namespace {

using Base = JudgeType::Base;

class Frame {
public:
    Frame(Writer& writer, const Interface& interface)
        : writer_(writer), script_(writer.script()), interface_(interface) {
        for (const std::string& name : interface.inputs)
            inputs_.push_back(script_.program.find_input(name)->target);
        returned_ = !interface.signature              ? Base::Text
                    : interface.signature->returned   ? interface.signature->returned->base
                    : !interface.wishes.words.empty() ? Base::Text
                    : interface.gives_number          ? Base::Number
                                                      : Base::Bool;
    }

    std::string run(const std::vector<ExprPtr>& also_read, FunctionRef<Solution()> write_form) {
        const std::string head = interface_.signature ? open_function() : open_main();
        write_settings(also_read);
        const Solution solution = write_form();
        const std::string answer = answer_of(solution);
        writer_.line(interface_.signature ? "return " + answer
                                          : writer_.either("cout << " + answer + " << '\\n'",
                                                           "print(" + answer + ")"));
        const std::string code = head + writer_.page().text(interface_.signature ? 2 : 1) +
                                 (interface_.signature ? writer_.either("    }\n};\n", "")
                                                       : writer_.either("}\n", "\n\nmain()\n"));
        const std::string preamble = preamble_for(writer_.language(), code, writer_.variant());
        return as_comment(writer_.language(), comment(solution)) +
               (trim(preamble).empty() ? "" : "\n") + preamble + code;
    }

private:
    std::string open_main() {
        write_reading(writer_, inputs_);
        return writer_.either("int main() {\n", "def main():\n");
    }

    std::string open_function() {
        const Signature& signature = *interface_.signature;
        std::vector<Parameter> arguments = signature.parameters;
        std::vector<std::string> declared;
        if (!writer_.is_cpp()) declared.emplace_back("self");
        for (size_t i = 0; i < arguments.size(); ++i) {
            Parameter& argument = arguments[i];
            argument.name = writer_.names().take(argument.name);
            const bool is_typed = argument.shape && !argument.shape->cpp.empty();
            const Type& type = inputs_[i]->type;
            const std::string own =
                type == kInt ? "long long"
                             : writer_.type_name(type) + (type == kBool ? "" : " const&");
            declared.push_back(writer_.either(
                (is_typed ? argument.shape->cpp : own) + " " + argument.name, argument.name));
        }
        write_taking(writer_, inputs_, arguments);
        const std::string type = returned_type();
        const std::string call = fmt::format("{}({})", signature.name, join(declared, ", "));
        return writer_.either(fmt::format("class Solution {{\npublic:\n    {} {} {{\n", type, call),
                              fmt::format("class Solution:\n    def {}:\n", call));
    }

    // Only those that are needed, each after the defs that it calls.
    void write_settings(const std::vector<ExprPtr>& also_read) {
        Program& program = script_.program;
        const Reads in_play = reads_in_play(program);
        Reads needed = in_play;
        for (const ExprPtr& expr : also_read) needed.add(program, *expr);
        for (const ExprPtr& expr : script_.start) needed.add(program, *expr);
        if (script_.heaps) needed.add(program, *script_.heaps);
        for (const auto& [list, sums] : script_.prefix_sums) {
            if (needed.constants.contains(sums->slot)) needed.constants.insert(list);
        }
        const auto is_needed = [&](const Setting& setting) {
            return !setting.target || needed.constants.contains(setting.target->slot);
        };
        for (auto setting = program.settings.rbegin(); setting != program.settings.rend();
             ++setting) {
            if (is_needed(*setting) && setting->value) needed.add(program, *setting->value);
        }
        for (const Setting& setting : program.settings) {
            if (is_needed(setting)) write_setting(setting, needed);
        }
        for (const ExprPtr& expr : also_read) writer_.define_defs_of(*expr);
        for (const int slot : in_play.functions)
            writer_.define_defs_of(*make(Op::Call, kInt, {}, {}, slot));
        // A function of the position may name its parameters after where they start.
        for (const ExprPtr& value : script_.start) {
            if (value->op == Op::Constant && !in_play.constants.contains(value->slot))
                writer_.names().give_up(writer_.text(value));
        }
    }

    void write_setting(const Setting& setting, const Reads& needed) {
        if (!setting.target) {
            if (setting.value->is_number(1)) return;
            writer_.define_defs_of(*setting.value);
            return writer_.insist_on(setting.value, "the input breaks a 'require' line");
        }
        if (setting.value) {
            writer_.define_defs_of(*setting.value);
            writer_.declare(setting.target, setting.value);
        }
        const auto sums = script_.prefix_sums.find(setting.target->slot);
        if (sums == script_.prefix_sums.end() || !needed.constants.contains(sums->second->slot))
            return;
        const std::string list = writer_.text(setting.target);
        writer_.declare(sums->second,
                        writer_.verbatim(writer_.either("prefix_sums(" + list + ")",
                                                        "(0, *accumulate(" + list + "))"),
                                         kIntList));
    }

    // For a win, a loss and a draw. With two words, all that is not a win gets the second.
    std::vector<std::string> words() const {
        std::vector<std::string> all = interface_.wishes.words;
        if (all.empty())
            all = returned_ == Base::Number ? std::vector<std::string>{"1", "-1", "0"}
                                            : std::vector<std::string>{"win", "loss", "draw"};
        return all;
    }

    ExprPtr word(size_t index) {
        const std::string plain = words().at(index);
        if (returned_ == Base::Bool) return truth(truth_in(plain).value());
        if (returned_ == Base::Number && writer_.is_cpp() && plain.size() > 4)
            return writer_.verbatim(
                fmt::format("narrowed<{}>({}LL)", returned_type(), std::stoll(plain)), kInt);
        if (returned_ == Base::Number) return make_int(std::stoll(plain));
        const std::string text = writer_.quoted(plain);
        return writer_.verbatim(returned_ == Base::Letter && writer_.is_cpp() ? text + "[0]" : text,
                                kInt);
    }

    // In C++.
    std::string returned_type() const {
        const bool is_typed = interface_.signature && interface_.signature->returned &&
                              !interface_.signature->returned->cpp.empty();
        std::string type = is_typed                    ? interface_.signature->returned->cpp
                           : returned_ == Base::Bool   ? "bool"
                           : returned_ == Base::Number ? "long long"
                                                       : "string";
        if (type.ends_with('&')) type.pop_back();
        return type;
    }

    bool gives_plain_bool() const {
        return returned_ == Base::Bool && interface_.wishes.words.empty();
    }

    std::string answer_of(const Solution& solution) {
        ExprPtr value = solution.value;
        const bool is_wide = writer_.variant().tags.contains("wide");
        if (interface_.gives_number) {
            const std::string type = interface_.signature ? returned_type() : "long long";
            if (!writer_.is_cpp() || (type == "long long" && !is_wide))
                return writer_.piece(value).within(writer_.is_cpp() ? Level::Sum : Level::Choice);
            return fmt::format("narrowed<{}>({})", type, writer_.text(value));
        }
        const bool has_draws =
            (solution.worth == Worth::Outcome || solution.worth == Worth::Score) &&
            !gives_plain_bool() && words().size() == 3;
        if (has_draws) {
            value = script_.new_local(kInt, "result");
            writer_.declare(value, solution.value);
        }
        const auto has = [&](Result result) {
            const ExprPtr zero = make_int(0);
            if (solution.worth == Worth::Outcome)
                return apply(Op::Equal, value, writer_.verbatim(name_of(result), kInt));
            return result == Result::Win ? apply(Op::Less, zero, value)
                                         : apply(Op::Less, value, zero);
        };
        const ExprPtr wins = solution.worth == Worth::Wins ? value
                             : solution.worth == Worth::Grundy
                                 ? apply(Op::NotEqual, value, make_int(0))
                                 : has(Result::Win);
        if (gives_plain_bool()) return writer_.text(wins);
        const ExprPtr said =
            has_draws ? choose(wins, word(0), choose(has(Result::Loss), word(1), word(2)))
            : wins->op == Op::Not ? choose(wins->args[0], word(1), word(0))
                                  : choose(wins, word(0), word(1));
        return writer_.piece(said).within(
            writer_.is_cpp() && !interface_.signature ? Level::Atom : Level::Choice);
    }

    std::string describe_answer(const Solution& solution) const {
        if (interface_.gives_number) {
            return solution.worth == Worth::Score
                       ? "the points of the player to move less the other's, with best play"
                       : "the Grundy value of the start";
        }
        if (gives_plain_bool()) return "whether the player to move wins";
        const std::vector<std::string> all = words();
        const bool has_draws =
            all.size() == 3 && (solution.worth == Worth::Outcome || solution.worth == Worth::Score);
        return has_draws
                   ? fmt::format("{} if the player to move wins, {} if the other does, or else {}",
                                 all[0], all[1], all[2])
                   : fmt::format("{} if the player to move wins, or else {}", all[0], all[1]);
    }

    std::string comment(const Solution& solution) const {
        const Program& program = script_.program;
        std::string text = program.description.empty() ? "" : program.description + "\n\n";
        std::vector<std::string> read;
        read.reserve(inputs_.size());
        for (const ExprPtr& input : inputs_)
            read.push_back(describe_reading(interface_.inputs[read.size()], input->type));
        if (!interface_.signature && !read.empty()) text += "Input: " + join(read, "; ") + ".\n";
        if (!interface_.assumptions.empty())
            text += "Assumes: " + join(interface_.assumptions, "; ") + ".\n";
        text +=
            (interface_.signature ? "Returns: " : "Output: ") + describe_answer(solution) + ".\n";
        return text + "Why: " + solution.why + "\nCost: " + solution.cost;
    }

    Writer& writer_;
    Script& script_;
    const Interface& interface_;
    std::vector<ExprPtr> inputs_;
    Base returned_;  // Text, for what is printed.
};

}  // namespace

std::string write_program(Writer& writer, const Interface& interface,
                          const std::vector<ExprPtr>& also_read,
                          FunctionRef<Solution()> write_form) {
    return Frame(writer, interface).run(also_read, write_form);
}

}  // namespace whowins::tools::emit
