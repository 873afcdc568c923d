// A heap's table in a file. Format 1, with numbers in little-endian order:
//
//   whowins checkpoint 1\n
//   the game, as lines of text, and an empty line
//   | bytes of a value: 1 byte | values: 8 bytes | the values | CRC-32 of all before: 4 bytes |
//
// The text describes the model, not the rules' wording, so comments and names may change. A test
// with a stored file fails if a change to the analysis alters it.
#pragma once

#include <memory>
#include <string>

#include "analysis/shapes/heap_model.hpp"
#include "base/file.hpp"
#include "solve/heap/narrow_values.hpp"

namespace whowins::solve {

class Checkpoint {
public:
    // Throws InputError if the file cannot be written, or another run is using it.
    Checkpoint(std::string path, const HeapModel& model);

    // No values if the file is missing or empty. Throws InputError if it is
    // damaged, or was made for another game or by a later release.
    NarrowValues load(Budget& budget) const;
    // Throws InputError, and then leaves the file as it was.
    void save(const NarrowValues& values) const;

private:
    [[noreturn]] void refuse(const char* cause, const char* hint) const;

    std::string path_;
    std::string game_;
    std::shared_ptr<void> lock_;
};

}  // namespace whowins::solve
