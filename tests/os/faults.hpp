#pragma once

#include <gmock/gmock.h>

#include <string>

#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {

// Runs whowins in a folder of its own, with a cache of its own inside.
class Faults : public ::testing::Test {
protected:
    // It always needs the compiler, or the cache.
    static constexpr const char* kNative =
        "whowins solve kayles n=27 --eager --without boards,heaps,laws";

    Finished run(const std::string& command) const {
        return shell("cd '" + scratch.path() + "'; export WHOWINS_CACHE=$PWD/cache\n" + command);
    }

    // A program that never ends, and whose child does not either. Both note their ids.
    std::string hanging() const {
        const std::string ids = "'" + scratch.path() + "/ids";
        return scratch.script("hangs", "sleep 600 &\necho $$ $! >>" + ids + "'\nwait");
    }

    // Those of them that are still there after a generous wait.
    std::string survivors() const {
        return run(R"(for id in $(cat ids); do
    for _ in $(seq 1000); do grep -qs 'State:.[RSD]' /proc/$id/status || continue 2; sleep 0.02; done
    echo $id; kill -9 $id
done)")
            .out;
    }

    Scratch scratch;
};

}  // namespace whowins::testing
