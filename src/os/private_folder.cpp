#include "os/private_folder.hpp"

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <vector>

namespace whowins::os {
namespace {

constexpr int kMaxLinks = 40;  // As in the kernel.

// Many systems give each user a group of the same name, and let it write to all new folders.
bool is_group_of_us_alone(gid_t id) {
    std::array<char, 4096> user_text;
    std::array<char, 4096> group_text;
    passwd user{};
    group found{};
    passwd* has_user = nullptr;
    group* has_group = nullptr;
    getpwuid_r(geteuid(), &user, user_text.data(), user_text.size(), &has_user);
    getgrgid_r(id, &found, group_text.data(), group_text.size(), &has_group);
    return has_user != nullptr && has_group != nullptr && user.pw_gid == id &&
           std::string_view(user.pw_name) == found.gr_name && found.gr_mem[0] == nullptr;
}

// In a user namespace the system's files have another owner than 0, whom "/" shows.
bool is_safe_step(const struct stat& status) {
    struct stat root{};
    const bool has_safe_owner = status.st_uid == geteuid() || status.st_uid == 0 ||
                                (stat("/", &root) == 0 && status.st_uid == root.st_uid);
    // In a sticky folder such as /tmp, others cannot replace what is not theirs.
    if (!has_safe_owner || !S_ISDIR(status.st_mode) || (status.st_mode & S_ISVTX) != 0)
        return has_safe_owner;
    return (status.st_mode & S_IWOTH) == 0 &&
           ((status.st_mode & S_IWGRP) == 0 || is_group_of_us_alone(status.st_gid));
}

void push_steps(const std::filesystem::path& path, std::vector<std::filesystem::path>& stack) {
    const std::vector<std::filesystem::path> steps(path.begin(), path.end());
    stack.insert(stack.end(), steps.rbegin(), steps.rend());
}

}  // namespace

bool is_ours_alone(const File& file) {
    struct stat status{};
    return fstat(file.descriptor(), &status) == 0 && status.st_uid == geteuid() &&
           (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

// From the root down. No one else can change what has been passed, so its path stays good.
PrivateFolder make_private_folder(const std::string& path) {
    std::error_code error;
    std::vector<std::filesystem::path> steps;
    push_steps(std::filesystem::absolute(path, error), steps);
    std::filesystem::path passed;
    for (int links = 0; !steps.empty();) {
        const std::filesystem::path next = (passed / steps.back()).lexically_normal();
        steps.pop_back();
        struct stat status{};
        if (lstat(next.c_str(), &status) != 0 &&
            ((mkdir(next.c_str(), S_IRWXU) != 0 && errno != EEXIST) ||
             lstat(next.c_str(), &status) != 0))
            return {File(), {}, {}};
        if (!is_safe_step(status)) return {File(), {}, next};
        if (!S_ISLNK(status.st_mode)) {
            passed = next;
        } else if (++links <= kMaxLinks) {
            push_steps(std::filesystem::read_symlink(next, error), steps);
        } else {
            errno = ELOOP;
            return {File(), {}, {}};
        }
    }
    File file(open(passed.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (file && !is_ours_alone(file)) return {File(), {}, passed};
    return {std::move(file), passed, {}};
}

}  // namespace whowins::os
