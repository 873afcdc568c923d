#include "tools/emit/frame.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "tools/emit/arguments.hpp"
#include "tools/emit/reading.hpp"
#include "tools/emit/settings.hpp"

namespace whowins::tools::emit {
namespace {

using Base = JudgeType::Base;

class Frame {
public:
    Frame(Writer& writer, const Interface& interface, const Ports& ports,
          const std::vector<ExprPtr>& also_read)
        : writer_(writer),
          script_(writer.script()),
          interface_(interface),
          format_(*interface.format),
          ports_(ports),
          settings_(writer, also_read),
          reader_(writer, interface.fields, format_.cases) {
        for (const std::string& name : interface.inputs)
            inputs_.push_back(script_.program.find_input(name)->target);
        const auto returned = interface.signature ? interface.signature->returned : std::nullopt;
        const Type* output = !script_.outputs.empty() ? &script_.outputs.front()->type : nullptr;
        returned_ = !interface.signature              ? Base::Text
                    : returned                        ? returned->base
                    : output != nullptr               ? (*output == kStr    ? Base::Text
                                                         : *output == kBool ? Base::Bool
                                                                            : Base::Number)
                    : !interface.wishes.words.empty() ? Base::Text
                    : interface.gives_number          ? Base::Number
                                                      : Base::Bool;
    }

    std::string run(FunctionRef<Solution()> write_form) {
        const std::string head = interface_.signature
                                     ? open_function()
                                     : writer_.either("int main() {\n", "def main():\n");
        if (!interface_.signature) reader_.begin();
        if (shares_cases()) {
            solve_for_all([&](bool is_first, Fill body) { each_case(is_first, body); }, write_form);
        } else {
            each_case(true, [&] { solve_case(write_form); });
        }
        const std::string code = head + writer_.page().text(interface_.signature ? 2 : 1) +
                                 (interface_.signature ? writer_.either("    }\n};\n", "")
                                                       : writer_.either("}\n", "\n\nmain()\n"));
        const std::string preamble = preamble_for(writer_.language(), code, writer_.variant());
        return as_comment(writer_.language(), comment(solution_.value())) +
               (trim(preamble).empty() ? "" : "\n") + preamble + code;
    }

private:
    // A loop over the starts. It may be run through twice, and tests their conditions the first
    // time.
    using Starts = FunctionRef<void(bool is_first, Fill body)>;

    bool shares_cases() const { return !script_.varying.empty() && format_.sweeps.empty(); }

    void solve_case(FunctionRef<Solution()> write_form) {
        const auto sweep = [&](bool is_first, Fill body) { each_sweep(0, is_first, body); };
        if (!script_.varying.empty()) return solve_for_all(sweep, write_form);
        sweep(true, [&] { solve_for_all([](bool, Fill body) { body(); }, write_form); });
    }

    void solve_for_all(Starts each_start, FunctionRef<Solution()> write_form) {
        settings_.write_those_ready();
        const bool has_hull = settings_.has_hull();
        if (has_hull) {
            settings_.declare_hull();
            each_start(true, [&] { settings_.grow_hull(); });
        }
        settings_.prepare_for_play();
        solution_ = write_form();
        each_start(!has_hull, [&] { answer(solution_.value()); });
    }

    void each_case(bool is_first, Fill body) {
        const auto with_inputs = [&] {
            settings_.within_loop(is_first, [&] {
                for (const ExprPtr& input : inputs_) settings_.give(*input);
                settings_.write_those_ready();
                body();
            });
        };
        const ExprPtr& number = ports_.for_output[judge::kCase];
        const bool is_numbered = std::ranges::any_of(
            script_.outputs, [&](const ExprPtr& one) { return mentions(*one, *number); });
        if (interface_.signature && is_numbered) writer_.bind_to(number, {"1", Level::Atom, true});
        if (interface_.signature) return with_inputs();
        if (!is_first) return reader_.each_kept_case(is_numbered ? number : nullptr, with_inputs);
        const bool keeps = shares_cases() && settings_.has_hull();
        reader_.each_case(is_numbered && !keeps ? number : nullptr, keeps, with_inputs);
    }

    void each_sweep(size_t index, bool is_first, Fill body) {
        if (index == format_.sweeps.size()) return body();
        const ExprPtr input = script_.program.find_input(format_.sweeps[index].input)->target;
        writer_.each(
            input,
            with_checks(range_of(ports_.ranges[2 * index], ports_.ranges[2 * index + 1]), kFits),
            [&] {
                settings_.within_loop(is_first, [&] {
                    settings_.give(*input);
                    settings_.write_those_ready();
                    each_sweep(index + 1, is_first, body);
                });
            });
    }

    void answer(const Solution& solution) {
        const ExprPtr value = settings_.value_of(script_.starts, make_int(script_.turn), solution);
        if (format_.output) return fill_template(value, solution.worth);
        const std::string said = answer_of(value, solution.worth);
        writer_.line(interface_.signature
                         ? "return " + said
                         : writer_.either("cout << " + said + " << '\\n'", "print(" + said + ")"));
    }

    void fill_template(ExprPtr value, Worth worth) {
        const auto is_read = [&](judge::OutputName name) {
            return std::ranges::any_of(script_.outputs, [&](const ExprPtr& one) {
                return mentions(*one, *ports_.for_output[name]);
            });
        };
        if (is_read(judge::kNumber))
            writer_.declare(ports_.for_output[judge::kNumber],
                            std::exchange(value, ports_.for_output[judge::kNumber]));
        if (is_read(judge::kOutcome)) {
            std::vector<ExprPtr> all;
            for (const std::string& one : format_.outcome_words())
                all.push_back(make_literal(Value::of_text(from_utf8(one)), kStr));
            writer_.declare(ports_.for_output[judge::kOutcome], one_of(all, value, worth));
        }
        for (const ExprPtr& output : script_.outputs) writer_.define_defs_of(*output);
        if (interface_.signature) return writer_.line("return " + shown(script_.outputs[0]));
        std::vector<std::string> texts = format_.output->texts;
        if (!texts.back().ends_with('\n')) texts.back() += '\n';
        std::vector<std::string> pieces;
        for (size_t i = 0; i < texts.size(); ++i) {
            if (!texts[i].empty()) pieces.push_back(writer_.quoted(texts[i]));
            if (i < script_.outputs.size()) pieces.push_back(shown(script_.outputs[i]));
        }
        writer_.line(writer_.either("cout << " + join(pieces, " << "),
                                    "print(" + join(pieces, ", ") + R"(, sep="", end=""))"));
    }

    // Code for a value of the rules as it is printed or returned. A bool is printed as 0 or 1.
    std::string shown(const ExprPtr& value) {
        const Variant& variant = writer_.variant();
        if (value->type == kInt) return number_text(value);
        if (value->type == kStr && variant.tags.contains("unicode"))
            return "to_utf8(" + writer_.text(value) + ")";
        if (value->type == kBool && !writer_.is_cpp() && !interface_.signature)
            return "int(" + writer_.text(value) + ")";
        return writer_.piece(value).within(writer_.is_cpp() ? Level::Sum : Level::Choice);
    }

    std::string number_text(const ExprPtr& value) {
        const std::string type = interface_.signature ? returned_type() : "long long";
        if (!writer_.is_cpp() || (type == "long long" && !writer_.variant().tags.contains("wide")))
            return writer_.piece(value).within(writer_.is_cpp() ? Level::Sum : Level::Choice);
        return fmt::format("narrowed<{}>({})", type, writer_.text(value));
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

    static ExprPtr has_result(Writer& writer, const ExprPtr& value, Worth worth, Result result) {
        const ExprPtr zero = make_int(0);
        if (worth == Worth::Outcome)
            return apply(Op::Equal, value, writer.verbatim(name_of(result), kInt));
        if (worth == Worth::Score)
            return result == Result::Win ? apply(Op::Less, zero, value)
                                         : apply(Op::Less, value, zero);
        return worth == Worth::Wins ? value : apply(Op::NotEqual, value, zero);
    }

    // The word for a win, a loss or, if there is a third, a draw.
    ExprPtr one_of(const std::vector<ExprPtr>& said, ExprPtr value, Worth worth) {
        const bool has_draws =
            (worth == Worth::Outcome || worth == Worth::Score) && said.size() == 3;
        if (has_draws && value->op != Op::Constant) {
            const ExprPtr kept = script_.new_local(kInt, "result");
            writer_.declare(kept, std::exchange(value, kept));
        }
        const ExprPtr wins = has_result(writer_, value, worth, Result::Win);
        if (has_draws)
            return choose(
                wins, said[0],
                choose(has_result(writer_, value, worth, Result::Loss), said[1], said[2]));
        return wins->op == Op::Not ? choose(wins->args[0], said[1], said[0])
                                   : choose(wins, said[0], said[1]);
    }

    std::string answer_of(const ExprPtr& value, Worth worth) {
        if (interface_.gives_number) return number_text(value);
        if (gives_plain_bool()) return writer_.text(has_result(writer_, value, worth, Result::Win));
        std::vector<ExprPtr> said;
        while (said.size() < words().size()) said.push_back(word(said.size()));
        return writer_.piece(one_of(said, value, worth))
            .within(writer_.is_cpp() && !interface_.signature ? Level::Atom : Level::Choice);
    }

    std::string describe_answer(const Solution& solution) const {
        if (format_.output) return interface_.wishes.output_template.value();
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
        if (format_.input) read = {interface_.wishes.input_template.value()};
        const char* cases = format_.cases == Cases::Counted
                                ? "the number of cases, and then for each: "
                            : format_.cases == Cases::ToEnd ? "cases until it ends, each with: "
                                                            : "";
        if (!interface_.signature && !read.empty())
            text += "Input: " + (cases + join(read, "; ")) + ".\n";
        std::vector<std::string> assumed = interface_.assumptions;
        for (const Setting& setting : program.settings) {
            if (!setting.target && !setting.name.empty()) assumed.push_back(setting.name);
        }
        if (!assumed.empty()) text += "Assumes: " + join(assumed, "; ") + ".\n";
        text += (interface_.signature ? "Returns: " : "Output: ") + describe_answer(solution);
        for (const judge::Sweep& sweep : format_.sweeps)
            text += ", for each " + sweep.input + " in its range";
        text += ".\n";
        return text + "Why: " + solution.why + "\nCost: " + solution.cost;
    }

    Writer& writer_;
    Script& script_;
    const Interface& interface_;
    const judge::Format& format_;
    const Ports& ports_;
    Settings settings_;
    Reader reader_;
    std::optional<Solution> solution_;
    std::vector<ExprPtr> inputs_;
    Base returned_;  // Text, for what is printed.
};

}  // namespace

std::string write_program(Writer& writer, const Interface& interface, const Ports& ports,
                          std::vector<ExprPtr> also_read, FunctionRef<Solution()> write_form) {
    also_read.insert(also_read.end(), ports.ranges.begin(), ports.ranges.end());
    return Frame(writer, interface, ports, also_read).run(write_form);
}

}  // namespace whowins::tools::emit
