// The folder of compiled rules.
//
// An entry is a shared object with a trailer, which the loader ignores:
//
//   | shared object | key | checksum of the object: 8 bytes |
//
// The key is everything that the object depends on, in full, so an entry is never taken for
// another, and a damaged one is never loaded. Entries appear by rename. The folder's name carries
// the version of this format.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "base/budget.hpp"
#include "os/file.hpp"

namespace whowins::os {

// WHOWINS_CACHE, or else whowins under XDG_CACHE_HOME or ~/.cache. Empty if none is set.
std::string default_cache_folder();

class Cache {
public:
    static constexpr u64 kMaxBytes = u64{64} << 20;

    // Creates the folder if need be. Throws NativeUnavailable unless it is ours alone to write.
    explicit Cache(const std::string& root, u64 max_bytes = kMaxBytes);

    // The entry, open, if there is a sound one.
    File find(const std::string& key, Budget& budget) const;
    // Moves a shared object of the Workshop in, and drops the entries used least recently until
    // the rest fit.
    void store(const std::string& key, const std::string& object, Budget& budget) const;

    // A folder inside the cache for one compilation. It is removed with all that it holds.
    class Workshop {
    public:
        explicit Workshop(const Cache& cache);
        Workshop(const Workshop&) = delete;
        Workshop& operator=(const Workshop&) = delete;
        ~Workshop();

        const std::string& path() const { return path_; }
        void write(const std::string& name, std::string_view bytes) const;

    private:
        std::string path_;
    };

private:
    void prune(const std::string& kept) const;

    std::string path_;
    File folder_;
    u64 max_bytes_;
};

}  // namespace whowins::os
