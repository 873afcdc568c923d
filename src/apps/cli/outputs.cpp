#include "apps/cli/outputs.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "base/text.hpp"
#include "os/file.hpp"

namespace whowins::apps::cli {
namespace {

// Through links too, and where neither is there yet.
bool is_same_file(const std::string& a, const std::string& b) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (fs::equivalent(a, b, error)) return true;
    return error && fs::weakly_canonical(fs::absolute(a, error), error) ==
                        fs::weakly_canonical(fs::absolute(b, error), error);
}

std::vector<std::string> files_read_by(const Request& request) {
    std::vector<std::string> paths;
    for (const auto& [game, inputs, is_negated] : request.named_games()) {
        if (std::error_code error; std::filesystem::exists(game, error)) paths.push_back(game);
        for (const std::string& word : inputs) {
            if (const size_t at = word.find("=@"); at != std::string::npos)
                paths.push_back(word.substr(at + 2));
        }
    }
    std::ranges::replace(paths, std::string("-"), std::string("/dev/stdin"));
    if (request.games.front() == "-") paths.emplace_back("/dev/stdin");
    return paths;
}

}  // namespace

std::string head_of(const std::string& path, size_t bytes) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) return {};
    std::ifstream file(path, std::ios::binary);
    if (!file) throw InputError(fmt::format("cannot read {}: {}", quote(path), system_reason()));
    std::string head(bytes, '\0');
    head.resize(file.read(head.data(), static_cast<std::streamsize>(bytes)).gcount());
    return head;
}

void need_no_input(const Request& request, const char* option, const std::string& path) {
    for (const std::string& input : files_read_by(request)) {
        if (is_same_file(path, input)) {
            throw InputError(
                fmt::format("{} would replace {}, which is an input", option, quote(path)),
                "name another file");
        }
    }
    const std::initializer_list<std::pair<std::string_view, std::string>> outputs = {
        {"--checkpoint", request.options.checkpoint},
        {"--tree", request.explain.tree_path.value_or("")},
        {"--certificate", request.certificate.path.value_or("")},
        {"--plot", request.plot.path.value_or("")}};
    for (const auto& [other, file] : outputs) {
        if (other == option || file.empty() || !is_same_file(path, file)) continue;
        throw InputError(fmt::format("{} and {} both name {}", option, other, quote(path)),
                         "give each a file of its own");
    }
}

void need_own_output(const Request& request, const char* option, const std::string& path,
                     std::string_view opening) {
    need_no_input(request, option, path);
    need_replaceable(path);
    const std::string head = head_of(path);
    if (head.empty() || head.starts_with(opening)) return;
    throw InputError(
        fmt::format("{} would replace {}, which is a file of another kind", option, quote(path)),
        "it was left as it is; name another file, or delete it first");
}

}  // namespace whowins::apps::cli
