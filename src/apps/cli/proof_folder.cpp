#include "apps/cli/proof_folder.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "apps/cli/outputs.hpp"
#include "base/file.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLongestProof = size_t{1} << 22;

// The words of a proof are known by how they tell the reader to check it, and a step by its name
// and its opening.
std::set<fs::path> older_proof_in(const fs::path& folder) {
    std::set<fs::path> files;
    const std::string words = head_of(folder / kProofFile, kLongestProof);
    const auto says = [&](const char* text) { return words.find(text) != std::string::npos; };
    const bool has_table = says("\n\nProof. The ") && says("values.txt");
    if (has_table) files.insert(folder / "values.txt");
    if (has_table || (words.starts_with("Theorem\n") && says("\"unsat\":")))
        files.insert(folder / kProofFile);
    std::error_code error;
    for (fs::directory_iterator at(folder, error); at != fs::directory_iterator();
         at.increment(error)) {
        const fs::path& path = at->path();
        if (is_digit(path.filename().string()[0]) &&
            (path.extension() == ".smt2" || path.extension() == ".mona") &&
            head_of(path).starts_with(path.extension() == ".smt2" ? "; To show: " : "# To show: "))
            files.insert(path);
    }
    return files;
}

}  // namespace

void replace_proof(const Request& request, const Certificate& proof) {
    const fs::path folder = request.law.proof_folder.value();
    std::vector<CertificateFile> files = proof.files;
    // The words come last, so that they never speak of steps that a full disk has kept out.
    if (!proof.words.empty()) files.push_back({kProofFile, proof.words});

    const std::set<fs::path> older = older_proof_in(folder);
    for (const fs::path& path : older) need_no_input(request, "--proof", path);
    for (const CertificateFile& file : files) {
        const fs::path path = folder / file.name;
        need_no_input(request, "--proof", path);
        if (older.contains(path) || head_of(path).empty()) continue;
        throw InputError(fmt::format("--proof would replace {}, which is no part of a proof",
                                     quote(path.string())),
                         "it was left as it is; give --proof another folder");
    }

    std::error_code error;
    if (!files.empty()) fs::create_directories(folder, error);
    for (auto path = older.rbegin(); path != older.rend() && !error; ++path)
        fs::remove(*path, error);
    if (error) {
        throw InputError(fmt::format("cannot make the folder {} ready: {}", quote(folder.string()),
                                     error.message()),
                         "give --proof another folder");
    }
    for (const auto& [name, text] : files) replace_file(folder / name, text);
}

}  // namespace whowins::apps::cli
