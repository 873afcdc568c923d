// A driver reads each argument as a tag and a number: "N 5", "B 1", "S" and a count of bytes that
// follow as numbers, or "L" and a count of elements.
#include "tools/stress/function_driver.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "base/text.hpp"
#include "os/machine.hpp"
#include "os/process.hpp"

namespace whowins::tools::stress {
namespace {

constexpr double kMostCompileSeconds = 120;

// Judges put such lines in front of a solution.
constexpr std::string_view kCppPrelude = "#include <bits/stdc++.h>\nusing namespace std;\n";

constexpr std::string_view kCppDriver = R"(namespace whowins_driver {
long long head() { char tag; long long number; std::cin >> tag >> number; return number; }
template <class T> void take(T& value) { value = static_cast<T>(head()); }
void take(std::string& text) { text.resize(head()); for (char& c : text) { int byte; std::cin >> byte; c = byte; } }
void take(char& letter) { std::string text; take(text); letter = text[0]; }
template <class T> void take(std::vector<T>& list) {
    for (long long left = head(); left > 0; --left) { T item{}; take(item); list.push_back(item); }
}
template <class Result, class... Parameters> std::tuple<std::decay_t<Parameters>...> blank(Result (Solution::*)(Parameters...));
template <class Result, class... Parameters> std::tuple<std::decay_t<Parameters>...> blank(Result (Solution::*)(Parameters...) const);
}
int main() {
    decltype(whowins_driver::blank(&Solution::WHOWINS_FUNCTION)) arguments;
    std::apply([](auto&... each) {
        (whowins_driver::take(each), ...);
        std::cout << std::boolalpha << std::make_unique<Solution>()->WHOWINS_FUNCTION(each...) << '\n';
    }, arguments);
}
)";

constexpr const char* kPythonDriver = R"(import runpy, sys
known = {}
for module in "typing collections functools itertools heapq bisect".split():
    exec(f"import {module}\nfrom {module} import *", known)
exec("import math, sys\nfrom math import gcd, inf, isqrt, sqrt", known)
words = iter(sys.stdin.read().split())
def take():
    tag, number = next(words), int(next(words))
    if tag == "S":
        return bytes(int(next(words)) for _ in range(number)).decode()
    return [take() for _ in range(number)] if tag == "L" else bool(number) if tag == "B" else number
solution = runpy.run_path(sys.argv[1], known)["Solution"]()
print(getattr(solution, sys.argv[2])(*take()))
)";

// With `lists` left over, a str is a list of letters.
void write_argument(const Value& value, const Type& type, int lists, std::string& text) {
    if (type.is_number()) {
        text += fmt::format("{} {} ", type == kBool ? 'B' : 'N', value.number());
    } else if (type == kStr && lists <= 0) {
        const std::string bytes = value.text();
        text += fmt::format("S {} ", bytes.size());
        for (const char byte : bytes) text += fmt::format("{} ", static_cast<unsigned char>(byte));
    } else {
        text += fmt::format("L {} ", value.size());
        for (i64 i = 0; i < value.size(); ++i)
            write_argument(value.element(i, type), type.element(i), lists - 1, text);
    }
}

}  // namespace

FunctionDriver::FunctionDriver(Job& job, const Inputs& fixed, const StressPlan& plan)
    : rules_(job.rules()) {
    EmitWishes wishes{.signature = plan.signature,
                      .input_template = plan.input_template,
                      .output_template = plan.output_template,
                      .cases = plan.cases};
    if (plan.words) wishes.words = between_commas(*plan.words);
    interface_ = emit::interface_for(rules_, fixed, {}, job.options().grundy, wishes);
    const std::filesystem::path file = std::filesystem::absolute(plan.command[0]);
    const bool is_python = file.extension() == ".py";
    if (plan.command.size() > 1 ||
        (!is_python && file.extension() != ".cpp" && file.extension() != ".cc"))
        throw InputError("with --signature, the program is one .cpp or .py file",
                         "write, for example, -- solution.py");
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored))
        throw InputError("there is no file " + quote(plan.command[0]), "check its name");
    if (is_python) {
        command_ = {"python3", "-c", kPythonDriver, file, interface_.signature->name};
        return;
    }
    try {
        compile(file, job);
    } catch (const NativeUnavailable& reason) {
        throw InputError(
            fmt::format("{} cannot be compiled: {}", quote(plan.command[0]), reason.what()),
            "it has to hold a 'class Solution' with the function of --signature, and no 'main'");
    }
}

void FunctionDriver::compile(const std::string& file, Job& job) {
    const Toolchain& toolchain = job.options().toolchain;
    const std::string compiler = find_compiler(toolchain.compiler);
    workshop_.emplace(cache_.emplace(toolchain.cache));
    workshop_->write("prelude.hpp", kCppPrelude);
    workshop_->write("driver.cpp", kCppDriver);
    const ProcessResult result = run_process(
        {compiler, "-std=c++20", "-O2", "-w", "-DWHOWINS_FUNCTION=" + interface_.signature->name,
         "-include", "prelude.hpp", "-include", file, "driver.cpp", "-o", "solution"},
        workshop_->path(), kMostCompileSeconds, job.budget());
    if (!result.succeeded) throw NativeUnavailable(result.complaint);
    command_ = {workshop_->path() + "/solution"};
}

std::string FunctionDriver::arguments(const judge::Settled& settled) const {
    std::string text = workshop_ ? "" : fmt::format("L {} ", interface_.inputs.size());
    for (size_t i = 0; i < interface_.inputs.size(); ++i) {
        const Expr& input = *rules_.find_input(interface_.inputs[i])->target;
        const auto& shape = interface_.signature->parameters[i].shape;
        write_argument(
            (input.op == Op::State ? settled.start.state : settled.constants)[input.slot],
            input.type, shape ? shape->lists : 0, text);
    }
    return text;
}

}  // namespace whowins::tools::stress
