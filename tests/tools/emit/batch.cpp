#include "tools/emit/batch.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "support/layers.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"
#include "tools/emit/draft.hpp"

namespace whowins::testing {
namespace {

// Each line of `trials` names a program and the file of its input.
constexpr const char* kPythonDriver = R"(import glob, sys
programs = {name: compile(open(name, "rb").read(), name, "exec") for name in glob.glob("[0-9]*.py")}
for line in open("trials"):
    program, given = line.split()
    sys.stdin = open(given, encoding="utf-8")
    exec(programs[program + ".py"], {})
    sys.stdout.flush()
)";

constexpr const char* kCppMain = R"(int main() {
    std::ios::sync_with_stdio(false);
    std::ifstream trials("trials");
    std::string given;
    for (int program = 0; trials >> program >> given;) {
        std::ifstream input(given);
        std::cin.rdbuf(input.rdbuf());
        programs[program]();
        std::cout.flush();
    }
}
)";

}  // namespace

Emitted emit(const std::string& rules, const Words& inputs, const EmitWishes& wishes,
             const JobOptions& options) {
    Budget budget;
    PlannedJob job(program_of(rules), options, budget);
    return emit::emit_program(job, read_inputs(job.program(), inputs, false, budget), wishes);
}

JobOptions lawless(Method method) {
    JobOptions options;
    options.method = method;
    options.without = {Shortcut::Laws};
    return options;
}

void Batch::add(std::string label, std::string code, std::vector<Trial> trials) {
    programs_.push_back({std::move(label), std::move(code), std::move(trials)});
}

// Each program is a namespace, with its includes moved to the top.
std::string Batch::cpp_driver() const {
    std::set<std::string> includes = {"#include <fstream>\n", "#include <iostream>\n"};
    std::string bodies;
    std::string names;
    for (size_t i = 0; i < programs_.size(); ++i) {
        bodies += fmt::format("namespace p{0} {{\n#line 1 \"{0}\"\n", i);
        std::istringstream lines(programs_[i].code);
        for (std::string line; std::getline(lines, line); bodies += '\n') {
            if (line.starts_with("#include")) {
                includes.insert(line + '\n');
            } else {
                bodies += line == "int main() {" ? "void run() {" : line;
            }
        }
        bodies += "}\n";
        names += fmt::format("p{}::run, ", i);
    }
    std::string driver;
    for (const std::string& line : includes) driver += line;
    return driver + bodies + "void (*programs[])() = {" + names + "};\n" + kCppMain;
}

std::string Batch::complaint() const {
    const Scratch scratch;
    std::string trials;
    for (size_t i = 0; i < programs_.size(); ++i) {
        if (language_ == Language::Python)
            scratch.write(fmt::format("{}.py", i), programs_[i].code);
        for (size_t j = 0; j < programs_[i].trials.size(); ++j) {
            scratch.write(fmt::format("{}.{}", i, j), programs_[i].trials[j].input);
            trials += fmt::format("{0} {0}.{1}\n", i, j);
        }
    }
    scratch.write("trials", trials);
    const auto run = [&](const char* command) {
        return shell(fmt::format("cd '{}' && {}", scratch.path(), command));
    };
    if (language_ == Language::Cpp) {
        scratch.write("all.cpp", cpp_driver());
        const Finished built =
            run("g++ -std=c++17 -w -fmax-errors=1 -D_GLIBCXX_ASSERTIONS all.cpp -o all");
        if (built.status != 0) {
            const size_t program = std::strtoul(built.err.c_str(), nullptr, 10) % programs_.size();
            return fmt::format("{}\n{}\n{}", programs_[program].label, programs_[program].code,
                               built.err.substr(0, 3000));
        }
    } else {
        scratch.write("all.py", kPythonDriver);
    }
    const Finished finished =
        run(language_ == Language::Cpp ? "ulimit -s 8192 -v 4000000 && timeout 300 ./all"
                                       : "ulimit -v 4000000 && timeout 300 python3 -X utf8 all.py");
    std::istringstream lines(finished.out);
    for (const auto& [label, code, its_trials] : programs_) {
        for (const auto& [input, expected] : its_trials) {
            std::string line;
            if (std::getline(lines, line) && line == expected) continue;
            return fmt::format("{}\n{}\non {}\nprinted '{}', not '{}'\n{}", label, code, input,
                               line, expected, finished.err);
        }
    }
    return programs_.empty() ? "there is no program" : finished.err;
}

}  // namespace whowins::testing
