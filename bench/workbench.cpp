#include "workbench.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <sstream>

namespace whowins::bench {

namespace fs = std::filesystem;

std::vector<std::string> words_of(std::istream&& text) {
    return {std::istream_iterator<std::string>(text), std::istream_iterator<std::string>()};
}

Workbench::Workbench() : folder_(fs::temp_directory_path() / "whowins-bench-XXXXXX") {
    if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make " + folder_);
    setenv("WHOWINS_CACHE", path("cache").c_str(), 1);
}

Workbench::~Workbench() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

std::string Workbench::coins(int count) const {
    std::string name = path(std::to_string(count) + ".coins");
    if (fs::exists(name)) return name;
    std::mt19937 random(1);
    std::ofstream file(name);
    for (int i = 1; i <= count; ++i)
        file << static_cast<int>(random() % 2001) - 1000 << (i % 1000 == 0 ? '\n' : ' ');
    return name;
}

std::string Workbench::data(const std::string& kind) const {
    const size_t digits = kind.find_first_of("0123456789");
    const int size = std::stoi(kind.substr(digits));
    if (digits == 0) return coins(size);
    std::string name = path(kind + ".txt");
    if (fs::exists(name)) return name;
    std::mt19937 random(1);
    std::ofstream file(name);
    for (int row = 0; row < size; ++row) {
        if (kind.starts_with("grid")) {
            for (int column = 0; column < size; ++column) file << "+-"[random() % 2];
            file << '\n';
            continue;
        }
        for (int edge = 0; edge < 2; ++edge)
            file << row << ' ' << row + 1 + random() % std::min(30, size - row) << '\n';
    }
    return name;
}

TimedRun Workbench::ask(const std::string& text) const {
    std::vector<std::string> command = {WHOWINS_BINARY};
    for (const std::string& word : words_of(std::istringstream(text))) {
        const size_t count = word.find('@') + 1;
        const bool is_count = count > 0 && word[count] != '/';
        command.push_back(is_count ? word.substr(0, count) + data(word.substr(count))
                          : word.ends_with(".game") ? WHOWINS_ROOT "/" + word
                                                    : word);
    }
    if (command[1] != "emit")
        command.emplace_back(command[1] == "table" ? "--format=jsonl" : "--json");
    return timed_run(command, "/dev/null", path("found"));
}

nlohmann::json Workbench::answer() const {
    return nlohmann::json::parse(std::ifstream(path("found")));
}

std::vector<std::string> Workbench::values() const {
    std::vector<std::string> found;
    std::ifstream lines(path("found"));
    for (std::string line; std::getline(lines, line);) {
        const auto row = nlohmann::json::parse(line);
        found.push_back(row.contains("grundy")  ? row["grundy"].dump()
                        : row.contains("score") ? row["score"].dump()
                                                : row["outcome"].get<std::string>());
    }
    return found;
}

}  // namespace whowins::bench
