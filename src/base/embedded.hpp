#pragma once

#include <span>
#include <string_view>

namespace whowins {

// A file that cmake/embed.cmake has built into the program.
struct EmbeddedFile {
    std::string_view path;
    std::string_view text;
};

// The files of games/.
std::span<const EmbeddedFile> catalog_files();
// The headers of src/solve/runtime, each after those that it includes.
std::span<const EmbeddedFile> runtime_headers();
// The bundle of web/, which only the playground's server has.
std::span<const EmbeddedFile> page_files();

}  // namespace whowins
