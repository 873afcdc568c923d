// Answers and laws cross as the JSON of docs/cli.md, so their fields have the same names
// everywhere.
#include "asked.hpp"

namespace whowins::python {
namespace {

using Text = std::optional<std::string>;
using Texts = std::vector<std::string>;

// In the order of Language, and of Cases.
constexpr std::array<std::string_view, 2> kLanguageNames = {"cpp", "python"};
constexpr std::array<std::string_view, 3> kCasesNames = {"one", "counted", "to-end"};

Print onto(std::string& text) {
    return [&text](std::string_view piece) { text += piece; };
}

std::string solve(Asked& asked, bool moves, bool line, bool distance, bool conjecture) {
    const Wishes wishes{
        .moves = moves, .line = line, .distance = distance, .conjecture = conjecture};
    return asked.run([&](Question& question) {
        std::string json;
        print_json(question.solve(wishes), wishes, {}, onto(json));
        return json;
    });
}

py::tuple law(Asked& asked, const Text& claim) {
    const Finding finding = asked.run([&](Question& question) {
        return claim ? question.check_claim(*claim) : question.find_law();
    });
    std::string json;
    print_json(finding, onto(json));
    py::dict files;
    for (const auto& [name, text] : finding.certificate.files) files[py::str(name)] = text;
    return py::make_tuple(json, finding.certificate.words, files);
}

py::tuple value(Asked& asked, bool moves) {
    const Valuation found =
        asked.run([&](Question& question) { return question.value({.moves = moves}); });
    py::list options;
    for (const ValuedOption& one : found.moves) {
        const auto game = found.games.empty() ? std::nullopt : std::optional(one.game + 1);
        options.append(
            py::make_tuple(one.name, one.player, one.value, one.dominated, one.reversible, game));
    }
    return py::make_tuple(found.value, options);
}

// The inputs of each row that the rules allow, and its value.
auto values(Asked& asked) {
    return asked.run([](Question& question) {
        std::vector<std::pair<std::vector<std::int64_t>, GameValue>> rows;
        question.tabulate_values([&](const ValueRow& row) {
            if (row.value) rows.emplace_back(row.inputs, *row.value);
        });
        return rows;
    });
}

std::string quotient(Asked& asked) {
    return asked.run([](Question& question) {
        std::string json;
        print_json(question.quotient(), onto(json));
        return json;
    });
}

py::tuple emit(Asked& asked, const std::string& language, const std::string& signature,
               const Texts& words, bool conjecture, const Text& input, const Text& output,
               const std::string& cases, const Text& claim) {
    const EmitWishes wishes{
        .language = static_cast<Language>(choice_of("language", language, kLanguageNames)),
        .signature = signature,
        .words = words,
        .conjecture = conjecture,
        .input_template = input,
        .output_template = output,
        .cases = static_cast<Cases>(choice_of("cases", cases, kCasesNames)),
        .claim = claim};
    const Emitted program = asked.run([&](Question& question) { return question.emit(wishes); });
    return py::make_tuple(program.code, program.form);
}

// `call` returns the number of a FunctionReply::End, and the reply's text.
py::tuple stress(Asked& asked, const py::function& call, const Texts& lengths,
                 const Texts& elements, const Texts& letters, const Text& words,
                 std::optional<std::uint64_t> count, std::uint64_t seed, double run_seconds,
                 double solve_seconds) {
    const auto function = [&](const Texts& inputs) {
        const py::gil_scoped_acquire acquire;
        auto [end, text] = call(inputs).cast<std::pair<int, std::string>>();
        return FunctionReply{static_cast<FunctionReply::End>(end), std::move(text)};
    };
    const StressPlan plan{.words = words,
                          .lengths = lengths,
                          .elements = elements,
                          .letters = letters,
                          .count = count,
                          .seed = seed,
                          .run_seconds = run_seconds,
                          .solve_seconds = solve_seconds,
                          .function = function};
    std::string report;
    const bool agrees =
        asked.run([&](Question& question) { return question.stress(plan, onto(report)); });
    return py::make_tuple(agrees, text_of(report));
}

// A method of Match, as one of Asked.
template <auto Method, class... Arguments>
auto in_match(Asked& asked, Arguments... arguments) {
    return asked.play([&](Match& match) { return (match.*Method)(arguments...); });
}

std::string play(Asked& asked, const Text& move) {
    return asked.play([&](Match& match) {
        std::string name = move ? *move : match.best_move().value_or("");
        match.play(name);
        return name;
    });
}

// The thread raises that exception at its next line of Python.
void raise_in(unsigned long thread, py::handle type) {
    PyThreadState_SetAsyncExc(thread, type.ptr());
}

}  // namespace

void bind_question(py::module_& module) {
    py::class_<Asked>(module, "Question")
        .def(py::init<Sum, const py::dict&>())
        .def("solve", &solve)
        .def("table", &fill_table)
        .def("law", &law)
        .def("value", &value)
        .def("values", &values)
        .def("quotient", &quotient)
        .def("emit", &emit)
        .def("stress", &stress)
        .def("position", &in_match<&Match::position>)
        .def("player", &in_match<&Match::player>)
        .def("is_over", &in_match<&Match::is_over>)
        .def("outcome_for", &in_match<&Match::outcome_for, int>)
        .def("moves", &in_match<&Match::moves, size_t>)
        .def("best_move", &in_match<&Match::best_move>)
        .def("play", &play)
        .def("undo", &in_match<&Match::undo>);
    module.def("raise_in", &raise_in);
}

}  // namespace whowins::python
